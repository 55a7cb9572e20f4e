"""Says where a wanted word lost, and which line of a word list would bring it out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Unpack

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.convert.result import Candidate, Result, Step, Token
from g2g_ngram.explain.queries.alignment import Alignment, align_words, describe_gaps
from g2g_ngram.explain.queries.remedies import Remedy, find_remedy
from g2g_ngram.explain.queries.wanted import Place, Spellings, cleaned, find_place, in_capitals
from g2g_ngram.labels import WRITING, part_label, window_label

Verdict = Literal[
    "chosen",
    "case",
    "second accent",
    "outranked",
    "fixed",
    "copied",
    "no rule",
    "not in lexicon",
    "pruned",
    "no close word",
]
DEAR_RULE = -2.0
CAPITALS = ("typed capitals", "typed capital", "usual case", "sentence capital")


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
    """A line for a `--words` file, which was tried and changes only the wanted word; or ""."""
    caution: str = ""
    """What the remedy may spoil in other texts, if the line is too short for a safe one."""


class Cause(NamedTuple):
    verdict: Verdict
    message: str
    steps: Sequence[Step] = ()
    loser: Candidate | None = None
    winner: Candidate | None = None


def why_not(
    model: Model,
    line: str,
    wanted: str,
    *,
    at: int | None = None,
    **options: Unpack[OptionKeywords],
) -> WhyNot:
    """Why `line` does not have `wanted` at offset `at`, or else at the tokens most like it.

    If none is close to it, the verdict says so, and `typed` and `output` are empty.

    >>> from g2g_ngram import load
    >>> why_not(load(), "kalimera", "καλησπέρα").verdict
    'no rule'
    """
    wanted, asked = cleaned(wanted), Options.of(**options)
    result = model.explain(line, options=asked)
    place = find_place(model, result, wanted, at)
    if place is None:
        message = (
            f"No typed word is close to {wanted}. "
            "Say which one you mean with --at OFFSET, counting characters from 0."
        )
        return WhyNot(wanted, "", "", 0, 0, "no close word", message, None, {}, [], "")
    cause = Inquiry(model, result, asked).cause(place)
    margin: float | None = None
    parts: dict[str, float] = {}
    if cause.loser and cause.winner:
        margin, parts = _differences(cause.loser, cause.winner)
    remedy = Remedy() if cause.verdict == "chosen" else find_remedy(model, result, place, asked)
    return WhyNot(
        *(place.wanted, place.typed, place.output, place.start, place.end),
        *(cause.verdict, cause.message, margin, parts, list(cause.steps)),
        *remedy,
    )


class Inquiry:
    """Finds the first thing that stands between a line's trace and a wanted word."""

    def __init__(self, model: Model, result: Result, options: Options) -> None:
        self._model, self._result, self._options = model, result, options
        self._spellings = Spellings(model)

    def cause(self, place: Place) -> Cause:
        tokens, typed, output, wanted = place
        winner = tokens[0].candidates[0]
        own_steps = [step for token in tokens for step in token.candidates[0].rules]
        if output == wanted:
            return Cause("chosen", f"{wanted} is what {typed} became.", own_steps)
        if 1 < len(tokens) == len(words := wanted.split()):
            parts = [
                Place.of(self._result.typed, [x], y) for x, y in zip(tokens, words, strict=True)
            ]
            # A wrong word matters more than a capital.
            parts.sort(
                key=lambda x: (self._spellings.alike(x.output, x.wanted), x.output == x.wanted)
            )
            if parts[0].output != parts[0].wanted:
                return self.cause(parts[0])
        if self._spellings.alike(output, wanted):
            return Cause("case", self._case(place), own_steps)
        if blocked := self._blocked(place):
            return blocked
        by_enclitic = "second stress" in tokens[-1].writing
        if self._spellings.same_word(output, wanted) and (
            by_enclitic or self._spellings.single_stress(wanted) != wanted
        ):
            return Cause("second accent", self._second_accent(place), own_steps)
        found = self._spellings.candidate(tokens[0], place.end, wanted)
        if found and not found.pruned:
            message = f"{wanted} was outranked by {output}, by {_loss(found, winner)}."
            if found.source == "unknown":
                message += f" {self._not_in_lexicon(wanted)}".rstrip()
            return Cause("outranked", message, found.rules, found, winner)
        return self._absent(place, (found, winner) if found else self._in_wide_search(place))

    def _case(self, place: Place) -> str:
        writing = place.tokens[0].writing
        why = next((WRITING[name] for name in CAPITALS if name in writing), "")
        message = f"The word won, and only its case differs: it is written {place.output}"
        if in_capitals(place.wanted) and not in_capitals(place.output):
            return f"{message}. A word comes out in capitals where it is typed in capitals."
        if not why and place.output[:1].islower():
            why = "it was typed with no capital, and none is added here"
        return f"{message} ({why})." if why else f"{message}."

    def _second_accent(self, place: Place) -> str:
        after = next((x for x in self._result.tokens if x.start >= place.end), None)
        message = f"The word won, and only a second accent differs: it is written {place.output}"
        if after and "second stress" in place.tokens[-1].writing:
            return f"{message}, because {after.output} was read as an enclitic that leans on it."
        message += ". That accent is written only where an enclitic leans on the word, and "
        if not after or after.language == "other":
            return message + "no word follows it."
        return message + f"{after.output} was not read as one."

    def _blocked(self, place: Place) -> Cause | None:
        """For a token that the search never had a say in."""
        for token in place.tokens:
            winner = token.candidates[0]
            if fixed := self._model.contents.listed_rule(token.typed):
                origin = fixed.origin or "your list"
                return Cause("fixed", f"{token.typed} is always {winner.text}, by {origin}.")
            has_choice = self._spellings.candidate(token, place.end, place.wanted)
            if winner.source == "copied" and not has_choice:
                return Cause("copied", _why_copied(token))
        return None

    def _absent(self, place: Place, scored: tuple[Candidate, Candidate] | None) -> Cause:
        """For a word that converting did not keep. `scored` is it and the winner, if known."""
        _, typed, output, wanted = place
        is_as_typed = wanted.lower() == typed.lower()
        by_rule = self._has_word_rule(place)
        unknown = "" if is_as_typed or by_rule else self._not_in_lexicon(wanted)
        if scored and not unknown:
            found, winner = scored
            message = f"{wanted} was pruned from the search. In a wider one it " + (
                f"loses by {_loss(found, winner)}."
                if found.score < winner.score
                else f"beats {output}."
            )
            return Cause("pruned", message, found.rules, found, winner)
        if is_as_typed:
            return Cause(
                "pruned", f"Keeping {typed} as typed scored too low to stay in the search."
            )
        if by_rule and self._options.keep_abbreviations:
            message = f"{typed} can stand for {wanted}, but you asked to keep abbreviations."
            return Cause("fixed", message)
        if by_rule:
            return Cause("pruned", f"{typed} can stand for {wanted}, but that scored too low here.")
        alignment = align_words(self._model, typed, wanted)
        # Digits and punctuation between the words are copied, and need no rule.
        spelt = [x for x in alignment.steps if x.typed != x.standard or x.typed.isalpha()]
        if gaps := describe_gaps(spelt):
            return Cause("no rule", f"{gaps} {unknown}".strip(), alignment.steps)
        if any(step.operation == "stretch" for step in spelt):
            message = "A letter that is typed repeatedly, for emphasis, is written as often."
            return Cause("no rule", f"{message} {unknown}".strip(), alignment.steps)
        if unknown:
            return Cause("not in lexicon", unknown, alignment.steps, *(scored or (None, None)))
        return Cause("pruned", _pruned_early(place, alignment), alignment.steps)

    def _has_word_rule(self, place: Place) -> bool:
        rules = self._model.contents.word_rules.get(self._model.fold(place.typed), [])
        return any(self._spellings.same_word(rule.standard, place.wanted) for rule in rules)

    def _in_wide_search(self, place: Place) -> tuple[Candidate, Candidate] | None:
        """The wanted word and the one that was chosen, if a search that prunes little has both."""
        first, candidate = place.tokens[0], self._spellings.candidate
        for wide in self._model.widened().explain(self._result.typed, options=self._options).tokens:
            if wide.start == place.start:
                found = candidate(wide, place.end, place.wanted)
                chosen = candidate(wide, first.end, first.output)
                return (found, chosen) if found and chosen else None
        return None

    def _not_in_lexicon(self, wanted: str) -> str:
        for word in wanted.split():
            if any(map(str.isalpha, word)) and not self._spellings.known(word):
                alike = ", ".join(self._spellings.with_any_marks(word))
                return f"{word} is not in the lexicon" + (f", which has {alike}." if alike else ".")
        return ""


def _differences(loser: Candidate, winner: Candidate) -> tuple[float, dict[str, float]]:
    names = loser.parts | winner.parts
    gaps = {name: loser.parts.get(name, 0) - winner.parts.get(name, 0) for name in names}
    worst_first = {name: gaps[name] for name in sorted(gaps, key=gaps.__getitem__) if gaps[name]}
    return winner.score - loser.score, worst_first


def _loss(loser: Candidate, winner: Candidate) -> str:
    margin, parts = _differences(loser, winner)
    # Two readings of different lengths or kinds are priced by different parts, so the largest
    # difference says nothing.
    kinds = {loser.source, winner.source}
    if loser.end != winner.end or (len(kinds) > 1 and kinds != {"lexicon", "listed"}):
        return f"{margin:.2f}"
    return f"{margin:.2f}" + "".join(f" (above all: {part_label(x)})" for x in list(parts)[:1])


def _why_copied(token: Token) -> str:
    if "question sign" in token.writing:
        return f"{token.typed} is written {token.output} unless you ask to keep punctuation."
    if token.language == "standard":
        return f"{token.typed} is in standard letters already, so it is copied."
    taken_for = token.candidates[0].reason or "no word to convert"
    return f"{token.typed} is taken for {taken_for}, so it is copied."


def _pruned_early(place: Place, alignment: Alignment) -> str:
    spaces = {x.operation for x in alignment.steps if x.typed != x.standard}
    for operation, change in (("join", "taking out"), ("split", "putting in")):
        if operation in spaces:
            return (
                f"The rules can spell {place.wanted} only by {change} a space, and that scored "
                f"too low beside {place.output} to stay in the search."
            )
    message = f"The rules can spell {place.wanted}, but it scored too low to stay in the search."
    rules = [step for step in alignment.steps if step.probability]
    step = min(rules, key=lambda step: step.score, default=None)
    if step and step.score < DEAR_RULE:
        edges = (step.before, step.after) if step.window else ()
        rule = window_label(step.window or [(step.typed, step.standard)], *edges)
        message += f" Its dearest rule is {rule} ({step.probability:.2g})."
    return message
