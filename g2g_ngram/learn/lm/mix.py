"""Mixes a text's counts into a finished back-off model, whose own texts are gone.

The model counts as so many sightings, of which each context has its share (Bacchiani and Roark's
count merging). So a text changes what follows the contexts that it has, the more the commoner they
are in it, and leaves the others as they were.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints, numbered, sums_by
from g2g_ngram.learn.lm.kneser_ney import END, START, BackoffModel, Level, ngrams

DISCOUNT = 0.75
LEAST_SIGHTINGS = 1.0  # what the model's word on a context is worth, however rare that is
ROUNDING = 0.01  # a sum of stored probabilities may be off by this much


class Counted(NamedTuple):
    """A text's n-grams of one order, laid out as a Level is. The unigrams are all the symbols."""

    context: Ints
    symbol: Ints
    suffix: Ints
    times: Ints


def count_ngrams(text: Ints, symbols: int, order: int, most: int | None = None) -> list[Counted]:
    """The rarest are left out, until at most `most` are above the unigrams."""
    levels = [
        Counted(context, symbol, suffix, np.bincount(ids[ids >= 0], minlength=len(symbol)))
        for context, symbol, suffix, ids in ngrams(text, symbols, order)
    ]
    least = 1
    while most is not None and sum(np.count_nonzero(x.times >= least) for x in levels[1:]) > most:
        least += 1
    kept, place = levels[:1], np.arange(symbols)
    for level in levels[1:]:
        if (is_kept := level.times >= least).any():
            context, symbol, suffix, times = (column[is_kept] for column in level)
            kept.append(Counted(place[context], symbol, place[suffix], times))
            place = np.cumsum(is_kept) - 1
    return kept


class Mixture:
    """The n-grams of a model and of a text, ready to be mixed at any weight."""

    def __init__(
        self,
        model: BackoffModel,
        counted: Sequence[Counted],
        unigrams: Floats | None = None,
        frequencies: Floats | None = None,
    ) -> None:
        """`unigrams` replace the model's, and may add symbols. `frequencies` are by symbol."""
        unigrams = model.levels[0].probability if unigrams is None else unigrams
        if frequencies is None:
            frequencies = unigrams.copy()
            frequencies[START] = frequencies[END]
        first = counted[0]
        self._levels = [Level(first.context, first.symbol, first.suffix, unigrams)]
        self._times: list[Floats] = [first.times.astype(float)]
        self._frequencies = [frequencies]
        self._backoffs: list[Floats] = []
        # Where the level below has the model's n-grams, and where the text's.
        old: Ints = np.arange(len(model.levels[0].symbol))
        new: Ints = first.symbol
        nothing = np.zeros(0, int)
        for depth in range(1, max(len(model.levels), len(counted))):
            below = self._levels[-1]
            backoff = np.ones(len(below.symbol))
            stored = Level(nothing, nothing, nothing, np.zeros(0))
            if depth < len(model.levels):
                stored, backoff[old] = model.levels[depth], model.backoffs[depth - 1]
            seen = counted[depth] if depth < len(counted) else Counted(*[nothing] * 4)
            contexts = np.append(old[stored.context], new[seen.context]).astype(np.int64)
            keys, places = numbered(contexts << 32 | np.append(stored.symbol, seen.symbol))
            suffix = np.zeros(len(keys), np.int32)
            suffix[places] = np.append(old[stored.suffix], new[seen.suffix])
            old, new = np.split(places, [len(stored.symbol)])
            context, symbol = (keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32)
            probability = backoff[context] * below.probability[suffix]
            probability[old] = stored.probability
            self._levels.append(Level(context, symbol, suffix, probability))
            self._times.append(sums_by(new, seen.times, len(keys)))
            self._frequencies.append(self._frequencies[-1][context] * probability)
            self._backoffs.append(backoff)
        # As in Kneser-Ney, a unigram counts the different symbols before it.
        self._spread = self._times[0].copy()
        if len(counted) > 1:
            before = np.bincount(counted[1].symbol, minlength=len(unigrams))
            self._spread = np.maximum(before, self._spread > 0).astype(float)
        self._spread[START] = 0

    def at(self, weight: float) -> BackoffModel:
        """`weight` is the text's share of all sightings, from 0 to below 1."""
        first = self._levels[0]
        if not (weight and self._spread.any()):
            return BackoffModel(self._levels, self._backoffs)
        sightings = self._times[0].sum() * (1 - weight) / weight
        mixed = (1 - weight) * first.probability + weight * self._spread / self._spread.sum()
        levels, backoffs = [first._replace(probability=mixed)], []
        for depth, level in enumerate(self._levels[1:]):
            context, size = level.context, len(self._times[depth])
            trust = sightings * self._frequencies[depth] + LEAST_SIGHTINGS
            own = np.maximum(self._times[depth + 1] - DISCOUNT, 0)
            spent = sums_by(context, own, size)
            seen = np.maximum(self._times[depth], spent)
            kept, freed = trust / (trust + seen), (seen - spent) / (trust + seen)
            shorter = levels[-1].probability[level.suffix]
            mixed = own / (trust + seen)[context]
            mixed += kept[context] * level.probability + freed[context] * shorter
            levels.append(level._replace(probability=mixed))
            was_left, is_left = (
                np.maximum(1 - sums_by(context, x, size), ROUNDING)
                for x in (self._levels[depth].probability[level.suffix], shorter)
            )
            backoffs.append(kept * self._backoffs[depth] * was_left / is_left + freed)
        return BackoffModel(levels, backoffs)
