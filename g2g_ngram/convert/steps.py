"""Names the rule behind each step of a candidate, and what that rule charged."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from g2g_ngram.convert.result import Step
from g2g_ngram.core.tables.ngrams import symbol_scores
from g2g_ngram.model.rules import END, START, Rule, Units
from g2g_ngram.schema.layout import SPACE
from g2g_ngram.schema.trace import Operation, Source, TracedCandidate

if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents

OPERATIONS = [operation.public for operation in Operation]
ENDS_WORD = (Operation.SPLIT_WORDS, Operation.SPLIT_ELIDED, Operation.SPLIT_CLITIC)
EDGE = bytes([SPACE, SPACE])
COMBINING_ACCENTS = "\u0301\u0308"
REMEMBERED = 1 << 14


class StepNamer:
    def __init__(self, contents: "Contents") -> None:
        self._contents = contents
        self._book, self._windows = contents.rulebook, contents.windows
        self._apart = {x: math.log(share) for x, share in self._book.apart_shares().items()}
        self._has_sequence = bool(contents.folder.manifest["weights"].get("sequence"))
        keys = contents.folder.manifest.get("dead_keys", "") + COMBINING_ACCENTS
        self._accent_keys = dict.fromkeys(map(ord, keys))
        self._charged = lru_cache(REMEMBERED)(self._charge)

    def rule_step(self, window: Units, context: bytes, last_letter: str) -> Step:
        """For the last unit of a stored window, or for a unit with this much of its context."""
        rule, score, apart = self._charged(window, context, last_letter)
        typed, standard = ("", "") if window[-1] == END else window[-1]
        step = Step(typed, standard, "word end" if window[-1] == END else "rule")
        step.score, step.apart = score, apart
        if rule:
            step.probability, step.before, step.after = rule.probability, rule.before, rule.after
            step.count, step.examples, step.origin = rule.times, rule.examples, rule.origin
            step.window, step.words = rule.units, rule.words
        return step

    def steps(self, typed: str, traced: TracedCandidate) -> Iterator[Step]:
        """`typed` is folded."""
        if traced.steps and len(typed) > sum(step.typed_length for step in traced.steps):
            typed = typed.translate(self._accent_keys)
        decode = self._contents.alphabet.decode
        letters = EDGE + traced.letters + EDGE
        read, written = 0, len(EDGE)
        units: Units = (START,)
        word: list[Step] = []
        for operation, typed_length, standard_length, window, context in traced.steps:
            end = written + standard_length
            chunk, standard = typed[read : read + typed_length], decode(letters[written:end])
            if operation == Operation.APPLY_RULE:
                units += ((chunk, standard),)
                around = bytes([letters[x] for x in (end, written - 1, written - 2, end + 1)])
                last = decode(letters[written - 1 : written])
                word.append(self.rule_step(units[-(window or 1) :], around[:context], last))
            elif operation == Operation.SWAP_NEXT:
                swapped = typed[read : read + 2][::-1]
                word.append(Step(swapped[::-1], swapped, "swap"))
                typed = typed[:read] + swapped + typed[read + 2 :]
            else:
                if operation in ENDS_WORD:
                    yield from self.ended(word, units, window)
                    units, word = (START,), []
                kept = operation == Operation.TAKE_NUMBER or standard == "\ufffd"
                word.append(Step(chunk, chunk if kept else standard, OPERATIONS[operation]))
            read += typed_length
            written = end
        if traced.source == Source.FROM_LAUGHTER:  # which has one price, however it is spelt
            yield from (replace(step, score=0, apart="") for step in word)
        else:
            yield from self.ended(word, units, traced.last_window)

    def ended(self, steps: list[Step], units: Units, window: int) -> Sequence[Step]:
        """A word's steps with that of its end, and with their shares of the part `sequence`."""
        if not window:  # a candidate with no steps
            return steps
        end = self.rule_step((*units, END)[-window:], b"", "")
        if self._has_sequence:
            arrays, symbols = self._contents.arrays, self._book.symbols
            scores = symbol_scores(
                arrays["sequence-entries"],
                arrays["sequence-links"],
                [symbols.get(unit, 0) for unit in units[1:]],
            )
            charged = [step for step in steps if step.operation == "rule"]
            for step, score in zip([*charged, end], scores, strict=True):
                step.sequence = score
        return [*steps, end] if end.score or end.sequence else steps

    def _charge(
        self, window: Units, context: bytes, last_letter: str
    ) -> tuple[Rule | None, float, str]:
        if len(window) > 1 and (rule := self._windows.fired(window)):
            return rule, self._windows.charge(rule, self._book), ""
        if not (rule := self._book.fired(*window[-1], context)):
            return None, 0, ""
        own = math.log(rule.probability) if rule.probability else -math.inf
        pair = last_letter + rule.standard[:1]
        return (rule, own + self._apart[pair], pair) if pair in self._apart else (rule, own, "")
