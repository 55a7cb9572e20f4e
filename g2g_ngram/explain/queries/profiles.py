"""How a corpus, and each writer in it, spells the standard letters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Result
from g2g_ngram.explain.queries.alignment import MAX_LETTERS, WordAligner
from g2g_ngram.explain.queries.rule_search import NO_CONTEXT, find_rules
from g2g_ngram.files.text import split_lines

# A letter whose commonest spelling has less than this share in the model leaves writers a choice.
VARIABLE_BELOW = 0.95


class Profile(NamedTuple):
    writer: str | None
    """None for the whole corpus."""
    lines: int
    words: int
    languages: dict[str, float]
    """The shares of words that are `typed` (romanized), `standard` and `foreign`."""
    styles: dict[str, float]
    consistency: float | None
    """Where a letter leaves a choice, how often it has this writer's commonest spelling."""
    spellings: dict[str, dict[str, int]]
    """For each standard letter or digraph, its typed forms with their counts, commonest first."""


@dataclass
class _Tally:
    lines: int = 0
    languages: Counter[str] = field(default_factory=Counter)
    styles: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        pairs = [
            (x.typed.lower(), x.output.lower()) for x in result.tokens if x.language == "typed"
        ]
        self.lines += 1
        self.languages.update(token.language for token in result.tokens)
        self.pairs.update(pairs)
        for name, share in result.styles.items():
            self.styles[name] += share * len(pairs)


def profile(model: Model, texts: Iterable[str | tuple[str, str]]) -> list[Profile]:
    """Profiles texts, or (writer, text) pairs: the whole corpus, then writers by their words.

    The standard side is the model's own reading, so its errors are counted too. Words with a
    typo, and abbreviations, add no spellings.

    >>> from g2g_ngram import load
    >>> profile(load(), ["8elw na er8w"])[0].spellings["θ"]
    {'8': 2}
    """
    if isinstance(texts, str):
        raise TypeError("profile takes a list of texts, or of (writer, text) pairs")
    tallies: dict[str | None, _Tally] = defaultdict(_Tally, {None: _Tally()})
    for entry in texts:
        writer, text = (None, entry) if isinstance(entry, str) else entry
        for line in filter(str.strip, split_lines(text)):
            result = model.analyse(line, literal=True)
            for name in {None, writer}:
                tallies[name].add(result)
    aligner = WordAligner(model)
    units = {pair: _units(aligner, *pair) for pair in tallies[None].pairs}
    variable = variable_letters(model)
    profiles = [_profile(name, tally, units, variable) for name, tally in tallies.items()]
    return sorted(profiles, key=lambda x: (x.writer is not None, -x.words, x.writer))


def variable_letters(model: Model) -> set[str]:
    """The standard letters and digraphs that people type in more than one way."""
    rules = [rule for rule in find_rules(model, context=NO_CONTEXT) if rule.typed]
    settled = {rule.standard for rule in rules if rule.probability >= VARIABLE_BELOW}
    return {rule.standard for rule in rules if rule.standard.isalpha()} - settled


def _units(aligner: WordAligner, typed: str, standard: str) -> list[tuple[str, str]]:
    if max(len(typed), len(standard)) > MAX_LETTERS:
        return []
    alignment = aligner.align(typed, standard)
    steps = [] if alignment.gaps else alignment.steps
    return [(x.typed, x.standard) for x in steps if x.operation == "rule" and x.standard.isalpha()]


def _profile(
    writer: str | None,
    tally: _Tally,
    units: Mapping[tuple[str, str], list[tuple[str, str]]],
    variable: set[str],
) -> Profile:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for pair, times in tally.pairs.items():
        for typed, standard in units[pair]:
            spellings[standard][typed] += times
    # A letter's first use cannot disagree with anything, so it is no evidence.
    choices = [forms for standard, forms in spellings.items() if standard in variable]
    repeats = sum(forms.total() - 1 for forms in choices)
    agreeing = sum(max(forms.values()) - 1 for forms in choices)
    counts = {name: tally.languages[name] for name in ("typed", "standard", "foreign")}
    words = sum(counts.values())
    return Profile(
        writer,
        tally.lines,
        words,
        {name: count / (words or 1) for name, count in counts.items()},
        {name: mass / counts["typed"] for name, mass in tally.styles.items() if counts["typed"]},
        agreeing / repeats if repeats else None,
        {standard: dict(spellings[standard].most_common()) for standard in sorted(spellings)},
    )
