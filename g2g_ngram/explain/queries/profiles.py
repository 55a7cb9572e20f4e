"""How a corpus, and each writer in it, spells the standard letters."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, get_args

import numpy as np

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.letter_counts import ANYWHERE, LetterCounter, is_letters
from g2g_ngram.explain.queries.variation import (
    Cells,
    Cluster,
    Compared,
    Difference,
    Ledger,
    Share,
    adjusted,
    difference,
    shares,
)
from g2g_ngram.files.corpora import Message

# A letter whose commonest spelling has less than this share in the model leaves writers a choice.
VARIABLE_BELOW = 0.95
MESSAGES_AT_ONCE = 8192


class Profile(NamedTuple):
    writer: str | None
    """The name of the writer, file or group. None for the whole corpus."""
    lines: int
    words: int
    languages: dict[str, float]
    """The shares of words that are `typed` (romanized), `standard` and `foreign`."""
    styles: dict[str, float]
    consistency: float | None
    """Where a letter leaves a choice, how often it has this writer's commonest spelling."""
    spellings: dict[str, dict[str, int]]
    """For each standard letter or digraph, its typed forms with their counts, commonest first."""
    shares: Sequence[Share] = ()
    """The same by context, with intervals."""
    grouped_by: Cluster = "message"
    """What the intervals take for one observation."""
    compared: Compared | None = None
    differences: Sequence[Difference] = ()
    """The tests, which only the whole corpus has."""
    contexts: Sequence[str] = ()
    reference_lines: int = 0
    """The lines whose standard side is a reference, and not the model's reading."""
    unaligned_words: int = 0
    """The romanized words that no rules spell, such as abbreviations. They add no spellings."""


def profile(
    model: Model,
    texts: Iterable[str | tuple[str, str] | Message],
    *,
    letters: Sequence[str] = (),
    contexts: Sequence[str] = (),
    compare: Compared | None = None,
) -> list[Profile]:
    """Profiles texts, (writer, text) pairs or messages: the corpus, then writers by their words.

    The standard side is a message's reference, or else the model's own reading, with its errors.
    `letters` and `contexts` narrow what is counted. By default groups are compared if messages
    have them, or else writers, or else contexts.

    >>> from g2g_ngram import load
    >>> profile(load(), ["8elw na er8w"])[0].spellings["θ"]
    {'8': 2}
    >>> pairs = [Message("8elw na erthw", "θέλω να έρθω")]
    >>> profile(load(), pairs, contexts=["C_"])[0].spellings["θ"]
    {'th': 1}
    """
    if isinstance(texts, str):
        raise TypeError("profile takes a list of texts, or of (writer, text) pairs")
    if isinstance(contexts, str) or isinstance(letters, str):
        raise TypeError("letters and contexts are lists, such as ['θ'] and ['_V']")
    if compare not in (None, *get_args(Compared)):
        raise InputError(f"compare is one of {', '.join(get_args(Compared))}, not {compare!r}")
    contexts = list(dict.fromkeys(contexts))
    if compare == "contexts" and len(contexts) < 2:
        raise InputError("comparing contexts needs at least two, such as _V and _C")
    messages = map(_as_message, texts)
    first = list(islice(messages, 1))
    census = _Census(model, letters, contexts, compare or _default_comparison(first, contexts))
    filled = (message for message in chain(first, messages) if message.typed.strip())
    while batch := list(islice(filled, MESSAGES_AT_ONCE)):
        census.add(batch)
    return census.profiles()


def variable_letters(model: Model) -> set[str]:
    """The standard letters and digraphs that people type in more than one way."""
    rules = [x for x in model.contents.unit_rules if x.typed and not x.has_context]
    settled = {rule.standard for rule in rules if rule.probability >= VARIABLE_BELOW}
    return {rule.standard for rule in rules if is_letters(rule.standard)} - settled


def _as_message(entry: str | tuple[str, str] | Message) -> Message:
    if isinstance(entry, Message):
        return entry
    return Message(entry) if isinstance(entry, str) else Message(entry[1], writer=entry[0])


def _default_comparison(first: Sequence[Message], contexts: Sequence[str]) -> Compared:
    if any(message.group is not None for message in first):
        return "groups"
    has_writers = any(message.writer is not None for message in first)
    return "contexts" if len(contexts) > 1 and not has_writers else "writers"


def known_letter(model: Model, letter: str) -> str:
    """A standard letter or digraph as profiles name it: without case, accents or final forms."""
    folded = model.fold(unicodedata.normalize("NFC", letter.strip()))
    known = sorted({x.standard for x in model.contents.unit_rules if is_letters(x.standard)})
    if folded not in known:
        cause = f"{letter!r} is no standard letter or digraph of the model"
        raise InputError(f"{cause}, which has: {' '.join(known)}")
    return folded


@dataclass
class _Tally:
    number: int
    spellings: dict[str, dict[str, int]] = field(default_factory=dict)
    shares: list[Share] = field(default_factory=list)

    def consistency(self, variable: set[str]) -> float | None:
        # A letter's first use cannot disagree with anything, so it is no evidence.
        choices = [forms.values() for x, forms in self.spellings.items() if x in variable]
        repeats = sum(sum(counts) - 1 for counts in choices)
        return sum(max(counts) - 1 for counts in choices) / repeats if repeats else None


class _Census:
    """Takes messages in batches, and keeps only numbers."""

    def __init__(
        self, model: Model, letters: Sequence[str], contexts: Sequence[str], compared: Compared
    ) -> None:
        wanted = {known_letter(model, letter) for letter in letters}
        self._contexts = {x: model.contents.letter_classes.parse(x) for x in contexts}
        self._compared: Compared = compared
        self._styles, self._variable = model.contents.styles, variable_letters(model)
        self._ledger = Ledger()
        self._counter = LetterCounter(model, wanted, self._contexts, self._ledger)
        self._tallies: dict[str | None, _Tally] = {None: _Tally(0)}
        self._writers: dict[str | None, int] = {}
        # By message.
        self._group_of, self._writer_of, self._times = array("q"), array("q"), array("d")

    def add(self, messages: Sequence[Message]) -> None:
        for message in messages:
            names = {"writers": message.writer, "files": message.file, "groups": message.group}
            name = names.get(self._compared)
            if name not in self._tallies:
                self._tallies[name] = _Tally(len(self._tallies))
            self._group_of.append(self._tallies[name].number)
            self._writer_of.append(self._writers.setdefault(message.writer, len(self._writers)))
            self._times.append(message.times)
        self._counter.add(messages)

    def profiles(self) -> list[Profile]:
        has_writers = any(name is not None for name in self._writers)
        whole: Cluster = "writer" if has_writers else "message"
        within: Cluster = "message" if self._compared == "writers" else whole
        differences = adjusted(
            [x for letter in self._ledger.letters() for x in self._measure(letter, whole, within)]
        )
        is_comparison = len(self._tallies) > 1 or self._compared == "contexts"
        found = []
        by_group = self._counter.totals(
            np.asarray(self._group_of), np.asarray(self._times), len(self._tallies)
        )
        for (name, tally), totals in zip(self._tallies.items(), by_group, strict=True):
            counts = totals.languages
            words, styled = sum(counts.values()), sum(totals.styles)
            masses = zip(self._styles, totals.styles, strict=True)
            found.append(
                Profile(
                    name,
                    totals.lines,
                    words,
                    {x: count / (words or 1) for x, count in counts.items()},
                    {style: mass / styled for style, mass in masses if styled},
                    tally.consistency(self._variable),
                    tally.spellings,
                    tally.shares,
                    whole if name is None else within,
                    self._compared if is_comparison else None,
                    differences if name is None else (),
                    list(self._contexts),
                    totals.reference_lines,
                    totals.unaligned_words,
                )
            )
        return sorted(found, key=lambda x: (x.writer is not None, -x.words, x.writer))

    def _measure(self, letter: str, whole: Cluster, within: Cluster) -> list[Difference]:
        """Gives the tallies their counts and shares of one letter, and tests it."""
        tallies, names = list(self._tallies.values()), [x or "" for x in self._tallies]
        group_of = np.asarray(self._group_of)
        cluster_of = {"writer": np.asarray(self._writer_of), "message": np.arange(len(group_of))}
        differences, by_context = [], {}
        for uses in self._ledger.uses(letter, [ANYWHERE, *self._contexts], np.asarray(self._times)):
            corpus = Cells.of(uses, np.zeros_like(group_of), cluster_of[whole])
            groups = Cells.of(uses, group_of, cluster_of[within])
            is_shown = uses.context != ANYWHERE or not self._contexts
            # Number 0 among the groups is the messages that have no name.
            for number, counts in (dict(groups.by_group()) | {0: corpus.counts}).items():
                if uses.context == ANYWHERE:
                    totals = zip(uses.spellings, map(round, counts.sum(axis=0)), strict=True)
                    tallies[number].spellings[letter] = dict((+Counter(dict(totals))).most_common())
                if is_shown:
                    tallies[number].shares += shares(uses, counts)
            if is_shown and len(uses.spellings) > 1:
                by_context[uses.context] = corpus
                if len(tallies) > 2:
                    named = Cells._make(column[groups.groups > 0] for column in groups)
                    place = letter, uses.context
                    differences.append(difference(place, named, names, self._compared, within))
        if self._compared == "contexts" and by_context:
            stacked = Cells.stacked(list(by_context.values()))
            return [difference((letter, ANYWHERE), stacked, list(by_context), "contexts", whole)]
        return differences
