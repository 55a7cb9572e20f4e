"""Error rates as jiwer pools them, with bootstrap intervals, and BLEU and chrF."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from g2g_ngram.core.measure.cutting import cut_words
from g2g_ngram.errors import InputError
from g2g_ngram.evaluate.pieces import WORDS_REMEMBERED

RESAMPLES = 1000
DRAWS_AT_ONCE = 1 << 17
# For jiwer, a lone TAB or no-break space parts no words.
BETWEEN_WORDS = re.compile(r"\s\s+| ")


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
        return intervals([self], seed)[0]


def intervals(measures: Sequence[Edits], seed: int = 0) -> list[Interval]:
    """`Edits.interval` for several measures of the same lines, from the same draws."""
    import numpy as np

    counts = np.array([column for edits in measures for column in edits], float)
    lines = counts.shape[1]
    generator = np.random.default_rng(seed)
    step = max(DRAWS_AT_ONCE // lines, 1)
    sums = [
        counts @ np.bincount(drawn, minlength=lines)
        for done in range(0, RESAMPLES, step)
        for drawn in generator.integers(lines, size=(min(step, RESAMPLES - done), lines))
    ]
    needed, lengths = np.reshape(sums, (RESAMPLES, -1, 2)).T
    limits = np.percentile(100 * needed / np.maximum(lengths, 1), [2.5, 97.5], axis=1)
    return list(map(Interval._make, limits.T.tolist()))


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
        return self._edits(lambda text: cut_words(split_words(text.lower()), _bare_words))

    @cached_property
    def bleu(self) -> float:
        from g2g_ngram.evaluate.overlap import bleu

        return bleu(self._outputs, self._references)

    @cached_property
    def chrf(self) -> float:
        from g2g_ngram.evaluate.overlap import chrf

        return chrf(self._outputs, self._references)

    def _edits(self, split: Callable[[str], Sequence[str]]) -> Edits:
        edits = Edits([], [])
        for output, references in zip(self._outputs, self._references, strict=True):
            found = split(output)
            needed = length = 0
            for reference in references:
                wanted = found if reference == output else split(reference)
                needed += 0 if wanted is found else Levenshtein.distance(found, wanted)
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
    if text.isprintable():
        return text.split()
    return list(filter(None, BETWEEN_WORDS.split(text.strip())))


@lru_cache(WORDS_REMEMBERED)
def _bare_words(word: str) -> list[str]:
    return split_words(word.translate(_WITHOUT_PUNCTUATION))


class _PunctuationDropper(dict[int, int | None]):
    """A table for `str.translate`. jiwer's own transform makes a pass for every known mark."""

    def __missing__(self, code: int) -> int | None:
        self[code] = None if unicodedata.category(chr(code)).startswith("P") else code
        return self[code]


_WITHOUT_PUNCTUATION = _PunctuationDropper()
