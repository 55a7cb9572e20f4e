"""Slides a window of one to k units over the aligned pairs, and counts what it sees."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints, numbered, sums_by
from g2g_ngram.learn.lm import kneser_ney
from g2g_ngram.learn.rules.alignment import Chunks, Paths
from g2g_ngram.schema.layout import FIRST_SYMBOL

# Each side of a window is hashed as a number in this base, so that the same letters give the same
# number however they are cut into units.
BASE = 0x9E3779B97F4A7C15
EDGES = (b"\xfd", b"\xfe")  # stand-ins for a word's start and end, on both sides


class Sightings(NamedTuple):
    """The windows of one length. A window is a context, one shorter, and then a symbol."""

    context: Ints
    symbol: Ints
    suffix: Ints
    """The window less its first symbol."""
    typed: Ints
    standard: Ints
    """The hashes of the two sides."""
    window_at: Ints
    pair_at: Ints
    """For each sighting, its window and its pair."""

    def totals(self, by_pair: Floats) -> Floats:
        return sums_by(self.window_at, by_pair[self.pair_at], len(self.symbol))

    def distinct(self, group_of_pair: Ints) -> tuple[Ints, Ints]:
        """Each (window, group of pairs) that was seen, sorted."""
        keys = np.sort(self.window_at.astype(np.int64) << 32 | group_of_pair[self.pair_at])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        return keys >> 32, keys & 0xFFFFFFFF

    def support(self, word_of_pair: Ints) -> Ints:
        """In how many different words each window was seen."""
        return np.bincount(self.distinct(word_of_pair)[0], minlength=len(self.symbol))


def slide(units: Sequence[Chunks], paths: Paths, longest: int) -> list[Sightings]:
    """The windows by length. A word's start and end count as units."""
    aligned = np.flatnonzero(paths.lengths)
    stream = kneser_ney.sentences(paths.units + FIRST_SYMBOL, paths.lengths[aligned])
    pair_at = np.repeat(aligned, paths.lengths[aligned] + 2).astype(np.int32)
    sides = [[b"", *EDGES, *(unit[side] for unit in units)] for side in (0, 1)]
    own = [np.array([_hash(letters) for letters in side], np.uint64) for side in sides]
    shifts = [np.array([pow(BASE, len(x), 1 << 64) for x in side], np.uint64) for side in sides]
    levels: list[Sightings] = []
    for context, symbol, suffix, ids in kneser_ney.ngrams(stream, len(sides[0]), longest):
        typed, standard = own
        if levels:
            typed = levels[-1].typed[context] * shifts[0][symbol] + typed[symbol]
            standard = levels[-1].standard[context] * shifts[1][symbol] + standard[symbol]
        is_seen = ids >= 0
        levels.append(
            Sightings(context, symbol, suffix, typed, standard, ids[is_seen], pair_at[is_seen])
        )
    return levels


class SameLetters:
    """Groups the windows of all lengths by the letters on one side: their competitors."""

    def __init__(self, hashes: Sequence[Ints]) -> None:
        self._group = numbered(np.concatenate(hashes))[1]
        self._cuts = np.cumsum([len(level) for level in hashes])[:-1]

    def totals(self, counts: Sequence[Floats]) -> list[Floats]:
        """For each window, the sum of `counts` over all with its letters."""
        sums = sums_by(self._group, np.concatenate(counts))
        return np.split(sums[self._group], self._cuts)


def first_pairs(
    level: Sightings, chosen: Ints, word_of_pair: Ints, most: int
) -> Iterator[list[int]]:
    """For each chosen window, its first pairs that are of different words."""
    is_chosen = np.zeros(len(level.symbol), bool)
    is_chosen[chosen] = True
    inside = is_chosen[level.window_at]
    window, pair = level.window_at[inside].astype(np.int64), level.pair_at[inside]
    # Sightings come in the order of their pairs, so the first of each word is kept.
    firsts = np.unique(window << 32 | word_of_pair[pair], return_index=True)[1]
    keys = np.sort(window[firsts] << 32 | pair[firsts])
    starts, stops = (np.searchsorted(keys, chosen.astype(np.int64) + x << 32) for x in (0, 1))
    found = np.append(keys & 0xFFFFFFFF, [0] * most)[starts[:, None] + np.arange(most)]
    for some, count in zip(found.tolist(), (stops - starts).tolist(), strict=True):
        yield some[:count]


def _hash(letters: bytes) -> int:
    value = 0
    for letter in letters:
        value = (value * BASE + letter) % (1 << 64)
    return value
