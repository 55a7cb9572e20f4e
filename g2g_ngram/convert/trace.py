"""Turns what the kernel recorded of a search into a Result."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from g2g_ngram.convert.result import (
    Candidate,
    Language,
    Ngram,
    Operation,
    Result,
    Source,
    Step,
    Token,
)
from g2g_ngram.core import drafts
from g2g_ngram.core.engine import Engine, Stretch
from g2g_ngram.core.options import KernelOptions
from g2g_ngram.core.spans import Reason
from g2g_ngram.core.write import Touch
from g2g_ngram.model.layout import SPACE
from g2g_ngram.model.tables import FEATURES, weights_of

if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents

# In the order of the kernel's Tongue, Source and Operation.
LANGUAGES: tuple[Language, ...] = ("typed", "standard", "foreign", "other")
SOURCES: tuple[Source, ...] = (
    *("lexicon", "listed", "unknown", "laughter", "word rule"),
    *("listed", "foreign", "listed", "copied"),
)
OPERATIONS: tuple[Operation, ...] = (
    *("rule", "extra letter", "missing letter", "wrong letter", "swap", "uncovered letter"),
    *("stretch", "stretch", "split", "split", "join", "number", "quote"),
)
TOUCHES = {touch.value: touch.name.lower().replace("_", " ") for touch in Touch}
NEIGHBOURS = "neighbours"
"""The part that holds what a candidate costs or gains the rest of the line, beside the winner."""


def trace_line(
    engine: Engine,
    line: str,
    options: KernelOptions,
    styles: list[str],
    tracer: "Tracer | None" = None,
) -> Result:
    """The line's tokens; with a `tracer`, their candidates too."""
    result = Result(line, "", [])

    def read(stretch: Stretch) -> str:
        if not result.tokens:
            result.styles = dict(zip(styles, stretch.styles(), strict=False))
        for start, end, output, confidence, tongue, touches, rivals, _ in stretch.tokens(
            tracer is not None
        ):
            token = Token(start, end, line[start:end], output, confidence, LANGUAGES[tongue])
            if tracer and rivals:
                token.candidates = tracer.candidates(line, output, rivals)
                token.writing = tuple(name for bit, name in TOUCHES.items() if touches & bit)
            result.tokens.append(token)
        return stretch.output

    result.output = "".join(engine.stretches(line, options, read))
    return result


@cache
def _reasons() -> dict[int, str]:
    from g2g_ngram.spans.compiler import read_reasons

    own = {
        Reason.PROTECTED: "protected text",
        Reason.OTHER_LANGUAGE: "a sentence in another language",
    }
    return dict(enumerate(read_reasons(), Reason.FIRST_PATTERN)) | own


class Tracer:
    """Puts names to the numbers in the kernel's record of a token's candidates."""

    def __init__(self, contents: "Contents") -> None:
        self.contents = contents
        self.weights = weights_of(contents.folder.manifest)

    def candidates(
        self, line: str, output: str, rivals: list[dict[str, Any]]
    ) -> tuple[Candidate, ...]:
        """The winner, which is `rivals[0]`, and then the best reading with each other text."""
        winner = rivals[0]
        own_score = sum(self._parts(winner).values())
        found = {(output, winner["end"]): self._candidate(line, winner | {"text": output}, None)}
        for rival in sorted(rivals[1:], key=lambda rival: -rival["line_score"]):
            if (rival["text"], rival["end"]) not in found:
                score = own_score - max(winner["line_score"] - rival["line_score"], 0)
                found[rival["text"], rival["end"]] = self._candidate(line, rival, score)
        shares = dict.fromkeys(found, 0.0)
        for rival in rivals:
            text = output if rival is winner else rival["text"]
            shares[text, rival["end"]] += rival["probability"]
        for key, candidate in found.items():
            candidate.probability = min(shares[key], 1)
        return tuple(found.values())

    def _parts(self, rival: dict[str, Any]) -> dict[str, float]:
        terms = zip(FEATURES, self.weights, rival["features"], strict=True)
        return {name: weight * value for name, weight, value in terms if value and weight}

    def _candidate(self, line: str, rival: dict[str, Any], score: float | None) -> Candidate:
        parts = self._parts(rival)
        if score is not None and abs(rest := score - sum(parts.values())) > 1e-9:
            parts[NEIGHBOURS] = rest
        typed = line[rival["start"] : rival["end"]]
        steps, origin = self._explained(typed, rival)
        return Candidate(
            rival["text"],
            sum(parts.values()),
            0,
            parts,
            SOURCES[rival["source"]],
            steps,
            tuple(self._ngrams(rival)),
            rival["start"],
            rival["end"],
            origin,
            _reasons()[rival["reason"]] if rival["reason"] else "",
        )

    def _explained(self, typed: str, rival: dict[str, Any]) -> tuple[tuple[Step, ...], str]:
        """A candidate's steps, and the line of the user's list that it came from, if any."""
        contents, source = self.contents, rival["source"]
        fold = contents.alphabet.fold
        if source in (drafts.Source.FROM_LISTED_RULE, drafts.Source.KEPT_LISTED):
            listed = contents.listed_rule(typed)
            origin = listed.origin if listed else ""
            return (Step(typed, rival["text"], "rule", 1, "^", "$", origin=origin),), origin
        if source == drafts.Source.FROM_WORD_RULE:
            text = fold(rival["text"])
            rules = contents.word_rules.get(fold(typed), [])
            return tuple(
                Step(typed, rule.standard, "rule", rule.probability, "^", "$", rule.times)
                for rule in rules
                if text in (fold(rule.standard), fold(rule.literal))
            )[:1], ""
        origin = ""
        if source == drafts.Source.FROM_LISTED:
            key = contents.alphabet.decode(rival["letters"]).split(" ")[0]
            origins = contents.listed_origins
            origin = origins.get(rival["text"].lower()) or origins.get(key, "")
        return tuple(self._steps(fold(typed), rival)), origin

    def _steps(self, typed: str, rival: dict[str, Any]) -> Iterator[Step]:
        alphabet, rulebook = self.contents.alphabet, self.contents.rulebook
        edge = bytes([SPACE, SPACE])
        letters = edge + rival["letters"] + edge
        read, written = 0, len(edge)
        for operation, typed_length, standard_length, window, _ in rival["steps"]:
            end = written + standard_length
            chunk = typed[read : read + typed_length]
            standard = alphabet.decode(letters[written:end])
            if operation == drafts.Operation.APPLY_RULE:
                around = [letters[at] for at in (end, written - 1, written - 2, end + 1)]
                rule = rulebook.fired(chunk, standard, bytes(around[:window]))
                yield Step.of_rule(rule) if rule else Step(chunk, standard, "rule")
            elif operation == drafts.Operation.SWAP_NEXT:
                swapped = typed[read : read + 2][::-1]
                yield Step(swapped[::-1], swapped, "swap")
                typed = typed[:read] + swapped + typed[read + 2 :]
            else:
                kept = operation == drafts.Operation.TAKE_NUMBER or standard == "\ufffd"
                yield Step(chunk, chunk if kept else standard, OPERATIONS[operation])
            read += typed_length
            written = end

    def _ngrams(self, rival: dict[str, Any]) -> Iterator[Ngram]:
        vocabulary = self.contents.vocabulary
        longest = self.contents.folder.manifest["language_model"]["order"]
        history = list(rival["history"])
        for word, order in rival["words"]:
            history.append(word)
            if order:
                words = (vocabulary[x if x < len(vocabulary) else 0] for x in history[-order:])
                yield Ngram(tuple(words), min(longest, len(history)) - order)
