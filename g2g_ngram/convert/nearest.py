"""The words of a list that are nearest to a text, by Damerau-Levenshtein distance."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein


class NearestWords:
    """An edit adds at most one letter and drops at most one, which rules most words out cheaply."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = np.array(words, object)
        self._letters = np.array([_letter_bits(word) for word in words], np.uint64)

    def find(self, text: str, count: int) -> list[tuple[int, int]]:
        """The distance and place of the nearest words. Of equally near ones, the first."""
        own = np.uint64(_letter_bits(text))
        added, dropped = self._letters & ~own, own & ~self._letters
        least = np.maximum(np.bitwise_count(added), np.bitwise_count(dropped))
        found: list[tuple[int, int]] = []
        for bound in range(int(least.max(initial=0)) + 1):
            limit = found[-1][0] if len(found) == count else None
            if limit is not None and limit < bound:
                break
            places = np.flatnonzero(least == bound)
            near = process.extract(
                text,
                self._words[places].tolist(),
                scorer=DamerauLevenshtein.distance,
                limit=count,
                score_cutoff=limit,
            )
            found = sorted(found + [(int(x), int(places[at])) for _, x, at in near])[:count]
        return found


def _letter_bits(word: str) -> int:
    """A bit for each letter, and another if it is there twice. Letters may share bits."""
    bits = 0
    for letter in word:
        bit = 1 << ord(letter) % 32
        bits |= bit | (bits & bit) << 32
    return bits
