"""Says where a wanted word lost, and which line of a word list would bring it out."""

import unicodedata
from typing import Literal, NamedTuple, Unpack

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.convert.result import Candidate, Step, Token
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.alignment import MAX_LETTERS, Alignment, WordAligner
from g2g_ngram.labels import part_label, side_label
from g2g_ngram.model.edits import ListedWord

Verdict = Literal[
    "chosen", "case", "outranked", "fixed", "copied", "no rule", "not in lexicon", "pruned"
]
TOKENS_ALIGNED = 500


class WhyNot(NamedTuple):
    wanted: str
    typed: str
    output: str
    start: int
    end: int
    verdict: Verdict
    message: str
    margin: float | None
    """How far the wanted word's score is below the winner's, if a search could score it."""
    parts: dict[str, float]
    """The wanted word's parts minus the winner's, worst first. They sum to minus `margin`."""
    steps: list[Step]
    remedy: str
    """A line for a `--words` file, which was tried and gives the wanted word; or ""."""


def why_not(
    model: Model,
    line: str,
    wanted: str,
    *,
    at: int | None = None,
    **options: Unpack[OptionKeywords],
) -> WhyNot:
    """Why `line` does not have `wanted` at offset `at`, or else at the token most like it.

    >>> from g2g_ngram import load
    >>> why_not(load(), "kalimera", "καλησπέρα").verdict
    'no rule'
    """
    wanted = unicodedata.normalize("NFC", " ".join(wanted.split()))
    if not 0 < len(wanted) <= MAX_LETTERS:
        raise InputError(f"the wanted word has from 1 to {MAX_LETTERS} letters")
    asked = Options.of(**options)
    tokens = model.explain(line, options=asked).tokens
    token, alignment = _meant(model, tokens, wanted, at)
    found = _candidate(token, wanted)
    margin = None
    parts: dict[str, float] = {}
    if token.output == wanted:
        verdict: Verdict = "chosen"
        message = f"{wanted} is what {token.typed} became."
    elif found is token.candidates[0]:
        verdict = "case"
        message = f"The word won, and only its case differs: it is written {token.output}."
    elif found:
        verdict = "outranked"
        margin, parts = _differences(found, token.candidates[0])
        message = f"{wanted} was outranked by {token.output}, by {_loss(margin, parts)}."
    else:
        verdict, message = _why_absent(model, token, wanted, alignment)
        if verdict == "pruned" and (both := _in_wide_search(model, line, token, wanted, asked)):
            found = both[0]
            margin, parts = _differences(*both)
            message = f"{wanted} was pruned from the search. In a wider one it " + (
                f"loses by {_loss(margin, parts)}." if margin > 0 else f"beats {token.output}."
            )
    return WhyNot(
        *(wanted, token.typed, token.output, token.start, token.end),
        *(verdict, message, margin, parts),
        list(found.rules) if found else alignment.steps,
        "" if verdict == "chosen" else _remedy(model, line, token, wanted, asked),
    )


def _meant(
    model: Model, tokens: list[Token], wanted: str, at: int | None
) -> tuple[Token, Alignment]:
    """Of the tokens that could spell the word, one that did not; otherwise the nearest."""
    tokens = [
        token
        for token in tokens
        if token.candidates and len(token.typed) <= MAX_LETTERS and "\0" not in token.typed
        if at is None or token.start <= at < token.end
    ]
    if not tokens:
        raise InputError("the text has no word" + ("" if at is None else f" at offset {at}"))
    words = {token.typed for token in tokens}
    if len(words) > TOKENS_ALIGNED:
        raise InputError(f"give a line of at most {TOKENS_ALIGNED} different words")
    aligner = WordAligner(model)
    alignments = {typed: aligner.align(typed, wanted) for typed in words}

    def distance(token: Token) -> tuple[int, bool, float]:
        alignment = alignments[token.typed]
        is_possible = _candidate(token, wanted) or token.typed.lower() == wanted.lower()
        gaps = 0 if is_possible else len(alignment.gaps)
        return gaps, token.output.lower() == wanted.lower(), alignment.cost

    token = min(tokens, key=distance)
    return token, alignments[token.typed]


def _candidate(token: Token, wanted: str) -> Candidate | None:
    return next((x for x in token.candidates if x.text.lower() == wanted.lower()), None)


def _differences(loser: Candidate, winner: Candidate) -> tuple[float, dict[str, float]]:
    names = loser.parts | winner.parts
    gaps = {name: loser.parts.get(name, 0) - winner.parts.get(name, 0) for name in names}
    worst_first = {name: gaps[name] for name in sorted(gaps, key=gaps.__getitem__) if gaps[name]}
    return winner.score - loser.score, worst_first


def _loss(margin: float, parts: dict[str, float]) -> str:
    return f"{margin:.2f}" + "".join(f" (above all: {part_label(x)})" for x in list(parts)[:1])


def _in_wide_search(
    model: Model, line: str, token: Token, wanted: str, options: Options
) -> tuple[Candidate, Candidate] | None:
    """The wanted word and the one that was chosen, if a search that prunes little has both."""
    for wide in model.widened().explain(line, options=options).tokens:
        found, chosen = _candidate(wide, wanted), _candidate(wide, token.output)
        if wide.start == token.start and found and chosen:
            return found, chosen
    return None


def _why_absent(
    model: Model, token: Token, wanted: str, alignment: Alignment
) -> tuple[Verdict, str]:
    winner = token.candidates[0]
    if fixed := model.contents.listed_rule(token.typed):
        return "fixed", f"{token.typed} is always {winner.text}, by {fixed.origin or 'your list'}."
    if winner.source == "copied":
        taken_for = winner.reason or "no word to convert"
        return "copied", f"{token.typed} is taken for {taken_for}, so it is copied."
    if wanted.lower() == token.typed.lower():
        return "pruned", f"Keeping {token.typed} as typed scored too low to stay in the search."
    lacking = [word for word in wanted.split() if not model.knows(word)]
    unknown = _not_in_lexicon(model, lacking[0]) if lacking else ""
    if alignment.gaps:
        return "no rule", " ".join([*map(_gap, alignment.gaps[:3]), unknown]).strip()
    if unknown:
        return "not in lexicon", unknown
    rules = [step for step in alignment.steps if step.probability]
    message = f"The rules can spell {wanted}, but it scored too low to stay in the search."
    for step in sorted(rules, key=lambda step: step.probability or 0)[:1]:
        message += f" Its least likely rule is {_unit(step)} ({step.probability:.2g})."
    return "pruned", message


def _not_in_lexicon(model: Model, word: str) -> str:
    entries = model.contents.lexicon.starting_with(word)
    alike = [entry.word for entry in entries if model.fold(entry.word) == model.fold(word)]
    return f"{word} is not in the lexicon" + (f", which has {', '.join(alike)}." if alike else ".")


def _gap(step: Step) -> str:
    if step.origin:
        return f"{_unit(step)} is forbidden by {step.origin}."
    return f"No rule allows {_unit(step)}" + (" here." if step.operation == "rule" else ".")


def _unit(step: Step) -> str:
    return f"{side_label(step.typed)} → {side_label(step.standard)}"


def _remedy(model: Model, line: str, token: Token, wanted: str, options: Options) -> str:
    """The mildest line that works: the word alone, before a fixed spelling."""
    for listed in (ListedWord(wanted), ListedWord(wanted, token.typed)):
        try:
            tokens = model.edited([listed]).analyse(line, options=options).tokens
        except InputError:
            continue
        output = next((new.output for new in tokens if new.start == token.start), "")
        if output != token.output and output.lower() == wanted.lower():
            return f"{listed.typed}\t{wanted}".lstrip()
    return ""
