"""Cuts many pairs of words into units, in one crossing into the kernel."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, pairwise

from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.convert.model import Model
from g2g_ngram.core.training.align import Aligner
from g2g_ngram.explain.queries.alignment import MAX_LETTERS, WordAligner
from g2g_ngram.model.rules import Unit

Path = Sequence[int]
"""The steps through a pair of words, as places in `UnitPaths.steps`. Empty if no rules spell it."""


class UnitPaths(WordAligner):
    def __init__(self, model: Model) -> None:
        super().__init__(model, windows=False)
        self._digraphs = Digraphs(self._book)
        decode = self._book.alphabet.decode
        units = [(decode(typed), decode(standard)) for typed, standard in self._units]
        self.steps: list[tuple[str, str, bool]] = [(*x, x in self._book.units) for x in units]
        """Typed letters, standard letters, and whether a rule joins them. It grows."""
        self._numbers = {step: number for number, step in enumerate(self.steps)}
        self._depend_on_context = {n for n, x in enumerate(units) if not self._holds_anywhere(x)}

    def find(self, pairs: Sequence[tuple[str, str]]) -> list[Path]:
        """The pairs are typed and standard text, in lower case and NFC, with single spaces.

        Nearly all are spelt by rules that hold anywhere. The others are aligned one by one.
        """
        alphabet, aligner = self._book.alphabet, Aligner(self._units, ())
        keys = (alphabet.key("\0".join(side)).split(b"\0") for side in zip(*pairs, strict=True))
        for typed, standard in zip(*keys, strict=True):
            aligner.add(typed, standard)
        units, lengths = (array("i", x) for x in aligner.best_paths(self._costs))
        paths: list[Path] = [units[x:y] for x, y in pairwise(accumulate(lengths, initial=0))]
        is_plain, breaks = self._depend_on_context.isdisjoint, self._digraphs.breaks
        return [
            path if path and is_plain(path) and not breaks(pair[1]) else self._find_one(*pair)
            for path, pair in zip(paths, pairs, strict=True)
        ]

    @staticmethod
    def can_align(typed: str, standard: str) -> bool:
        fits = 0 < len(typed) <= MAX_LETTERS and 0 < len(standard) <= MAX_LETTERS
        return fits and "\0" not in typed + standard

    def _holds_anywhere(self, unit: Unit) -> bool:
        rules = self._book.units.get(unit, {})
        return b"" in rules and all(rule.probability for rule in rules.values())

    def _find_one(self, typed: str, standard: str) -> Path:
        alignment = self.align(typed, standard, self._digraphs.breaks(standard))
        steps = [(x.typed, x.standard, x.operation == "rule") for x in alignment.steps]
        if alignment.gaps or not any(is_rule for _, _, is_rule in steps):
            return ()
        for step in steps:
            if self._numbers.setdefault(step, len(self.steps)) == len(self.steps):
                self.steps.append(step)
        return [self._numbers[step] for step in steps]
