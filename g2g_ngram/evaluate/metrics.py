"""Error rates as jiwer pools them, with bootstrap intervals, and BLEU and chrF."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import jiwer
from rapidfuzz.distance import Levenshtein

from g2g_ngram.errors import InputError

RESAMPLES = 1000
DRAWS_AT_ONCE = 1 << 21


class Interval(NamedTuple):
    low: float
    high: float


class Edits(NamedTuple):
    """For each line, summed over its references: the edits needed, and the references' length."""

    needed: list[int]
    lengths: list[int]

    @property
    def rate(self) -> float:
        return 100 * sum(self.needed) / max(sum(self.lengths), 1)

    def interval(self, seed: int = 0) -> Interval:
        """The 95% percentile bootstrap interval of `rate`. Lines are resampled whole."""
        import numpy as np

        needed, lengths = np.array(self.needed), np.array(self.lengths)
        lines = len(needed)
        generator = np.random.default_rng(seed)
        step = max(DRAWS_AT_ONCE // lines, 1)
        rates = []
        for done in range(0, RESAMPLES, step):
            drawn = generator.integers(lines, size=(min(step, RESAMPLES - done), lines))
            rates.append(100 * needed[drawn].sum(1) / np.maximum(lengths[drawn].sum(1), 1))
        low, high = np.percentile(np.concatenate(rates), [2.5, 97.5])
        return Interval(float(low), float(high))


class Scores:
    """Figures from 0 to 100. Each is computed when it is first asked for."""

    def __init__(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> None:
        self._outputs = outputs
        self._references = references

    @property
    def cer(self) -> float:
        return self.character_edits.rate

    @property
    def wer(self) -> float:
        return self.word_edits.rate

    @property
    def words_only_wer(self) -> float:
        """The word error rate after lower-casing and dropping punctuation."""
        return self.bare_word_edits.rate

    @cached_property
    def character_edits(self) -> Edits:
        return self._edits(str.strip)

    @cached_property
    def word_edits(self) -> Edits:
        return self._edits(split_words)

    @cached_property
    def bare_word_edits(self) -> Edits:
        return self._edits(lambda text: split_words(text.lower().translate(_WITHOUT_PUNCTUATION)))

    @cached_property
    def bleu(self) -> float:
        from sacrebleu.metrics.bleu import BLEU

        # `force` silences a warning about text that looks tokenized.
        return float(BLEU(force=True).corpus_score(self._outputs, self._reference_columns()).score)

    @cached_property
    def chrf(self) -> float:
        from sacrebleu.metrics.chrf import CHRF

        return float(CHRF().corpus_score(self._outputs, self._reference_columns()).score)

    def _reference_columns(self) -> list[Sequence[str]]:
        # sacrebleu takes None where a line has fewer references than others.
        return list(zip_longest(*self._references))

    def _edits(self, split: Callable[[str], Sequence[str]]) -> Edits:
        edits = Edits([], [])
        for output, references in zip(self._outputs, self._references, strict=True):
            found = split(output)
            needed = length = 0
            for wanted in map(split, references):
                needed += Levenshtein.distance(found, wanted)
                length += len(wanted)
            edits.needed.append(needed)
            edits.lengths.append(length)
        return edits


def score(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Scores:
    """Score each output against each of its references, and pool the edits.

    >>> score(["a b c d"], [["a b c x", "a b c d"]]).wer
    12.5
    """
    if len(outputs) != len(references):
        raise InputError(f"{len(outputs)} outputs cannot be scored on {len(references)} lines")
    if not references or any(not line or isinstance(line, str) for line in references):
        raise InputError("scoring needs at least one line, and a list of references for each")
    return Scores(outputs, references)


def split_words(text: str) -> list[str]:
    """The words that the word error rate counts."""
    words: list[str] = jiwer.wer_default(text)[0]
    return words


class _PunctuationDropper(dict[int, int | None]):
    """A table for `str.translate`. jiwer's own transform makes a pass for every known mark."""

    def __missing__(self, code: int) -> int | None:
        self[code] = None if unicodedata.category(chr(code)).startswith("P") else code
        return self[code]


_WITHOUT_PUNCTUATION = _PunctuationDropper()
