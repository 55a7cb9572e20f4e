"""Modified Kneser-Ney models of several weighted texts, mixed into one pruned back-off model.

The same estimator serves words, word classes and letters. A text is an array of symbols in
which each sentence stands between START and END.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints, numbered

UNKNOWN, START, END = 0, 1, 2
FALLBACK_DISCOUNTS = (0, 0.7, 1.1, 1.4)


class Level(NamedTuple):
    """The n-grams of one order, sorted. Indices point into the level below."""

    context: Ints  # the n-gram less its last symbol
    symbol: Ints
    suffix: Ints  # the n-gram less its first symbol
    probability: Floats


class BackoffModel(NamedTuple):
    """Every n-gram's context and suffix is in the model too."""

    levels: list[Level]
    backoffs: list[Floats]  # for each level but the last


class _Counted(NamedTuple):
    context: Ints
    symbol: Ints
    suffix: Ints
    counts: list[Ints]  # by text


def sentences(symbols: Ints, lengths: Ints) -> Ints:
    """A text made of runs of `symbols` with the given lengths."""
    ends = np.cumsum(lengths + 2)
    text = np.full(ends[-1] if len(ends) else 0, -1, np.int32)
    text[ends - lengths - 2], text[ends - 1] = START, END
    text[text < 0] = symbols
    return text


def estimate(
    texts: Sequence[tuple[Ints, float]],
    symbols: int,
    order: int,
    most_ngrams: int | None = None,
    prior: tuple[Floats, float] | None = None,
) -> BackoffModel:
    """`most_ngrams` limits those above unigrams. `prior` is (unigram probabilities, share)."""
    texts = [(text, weight) for text, weight in texts if len(text)]
    if not texts:
        texts, order = [(np.array([START, END], np.int32), 1)], 1
    counted = _count([text for text, _ in texts], symbols, order)
    mixed: list[Floats] = [np.zeros(len(level.symbol)) for level in counted]
    seen: list[Floats] = [np.zeros(len(level.symbol)) for level in counted]
    for index, (text, weight) in enumerate(texts):
        share = weight / sum(weight for _, weight in texts)
        for depth, probability in enumerate(_smoothed(counted, index, prior)):
            mixed[depth] += share * probability
            seen[depth] += share / len(text) * counted[depth].counts[index]
    levels = [Level(*level[:3], p) for level, p in zip(counted, mixed, strict=True)]
    if most_ngrams is not None and sum(len(level.symbol) for level in levels[1:]) > most_ngrams:
        levels = prune(levels, seen, most_ngrams)
    return BackoffModel(levels, backoff_weights(levels))


def ngrams(stream: Ints, symbols: int, order: int) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """For each length: the n-grams' contexts, symbols and suffixes, and which ends at each place.

    Where none ends, its id is -1.
    """
    nothing = np.zeros(symbols, np.int32)
    ending_here = stream
    yield nothing, np.arange(symbols), nothing, ending_here
    for _ in range(1, order):
        fits = np.append(False, (ending_here[:-1] >= 0) & (stream[1:] != START))
        if not fits.any():
            return
        keys, ids = numbered(ending_here[:-1][fits[1:]].astype(np.int64) * symbols + stream[fits])
        suffix = np.empty(len(keys), np.int32)
        suffix[ids] = ending_here[fits]
        ending_here = np.full(len(stream), -1, np.int32)
        ending_here[fits] = ids
        context, symbol = (part.astype(np.int32) for part in np.divmod(keys, symbols))
        yield context, symbol, suffix, ending_here


def places_of(level: Level, context: Ints, symbol: Ints) -> Ints:
    """Where `level` has each of these n-grams, or -1."""
    keys = level.context.astype(np.int64) << 32 | level.symbol
    wanted = context.astype(np.int64) << 32 | symbol
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def log_probabilities(model: BackoffModel, text: Ints) -> Floats:
    """Of each symbol of a text, after those before it."""
    scores: Floats = np.log(np.maximum(model.levels[0].probability[text], 1e-30))
    ending_here = text
    for level, backoff in zip(model.levels[1:], model.backoffs, strict=True):
        context = np.where(text == START, -1, np.roll(ending_here, 1))
        ending_here = places_of(level, context, text)
        scores += np.where(context >= 0, np.log(backoff[context]), 0)
        scores[ending_here >= 0] = np.log(level.probability[ending_here[ending_here >= 0]])
    return np.where(text == START, 0, scores)


def _count(texts: list[Ints], symbols: int, order: int) -> list[_Counted]:
    cuts = np.cumsum([len(text) for text in texts])[:-1]
    levels = []
    for context, symbol, suffix, ids in ngrams(np.concatenate(texts), symbols, order):
        parts = np.split(ids, cuts)
        counts: list[Ints] = [
            np.bincount(x[x >= 0], minlength=len(symbol)).astype(np.int32) for x in parts
        ]
        levels.append(_Counted(context, symbol, suffix, counts))
    return levels


def _smoothed(
    levels: list[_Counted], text: int, prior: tuple[Floats, float] | None
) -> list[Floats]:
    """One text's interpolated probability of every n-gram, also of those that it lacks."""
    probabilities: list[Floats] = []
    below: Floats = np.array([1 / (len(levels[0].symbol) - 1)])
    opens_sentence = levels[0].symbol == START
    for depth, level in enumerate(levels):
        counts = level.counts[text]
        if depth:
            opens_sentence = opens_sentence[level.context]
        if depth + 1 < len(levels):
            # A shorter n-gram counts the different symbols before it, where there can be any.
            above = levels[depth + 1]
            before = np.bincount(above.suffix[above.counts[text] > 0], minlength=len(counts))
            counts = np.where(opens_sentence, counts, before)
        if not depth:
            counts = np.where(opens_sentence, 0, counts)
        discount = _discounts(counts)[np.minimum(counts, 3)]
        total = np.bincount(level.context, counts, len(below))
        freed = np.bincount(level.context, discount, len(below))
        freed[total == 0] = total[total == 0] = 1
        below = (counts - discount + freed[level.context] * below[level.suffix]) / total[
            level.context
        ]
        if not depth:
            if prior:
                below = (1 - prior[1]) * below + prior[1] * prior[0]
            below[START] = 0
        probabilities.append(below)
    return probabilities


def _discounts(counts: Ints) -> Floats:
    """Chen and Goodman's estimates, for n-grams seen 0, 1, 2 and more times."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)
    if seen[1:5].min() > 0:
        ratio = seen[1] / (seen[1] + 2 * seen[2])
        found = [times - (times + 1) * ratio * seen[times + 1] / seen[times] for times in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0, *found])
    return np.array(FALLBACK_DISCOUNTS)


def backoff_weights(levels: list[Level]) -> list[Floats]:
    """The weights that make each context's probabilities sum to one."""
    weights: list[Floats] = []
    for lower, level in pairwise(levels):
        size = len(lower.symbol)
        left = 1 - np.bincount(level.context, level.probability, size)
        lower_left = 1 - np.bincount(level.context, lower.probability[level.suffix], size)
        weights.append(np.maximum(left, 1e-9) / np.maximum(lower_left, 1e-9))
    return weights


def prune(levels: list[Level], seen: list[Floats], most: int) -> list[Level]:
    """Keeps the n-grams whose loss would raise the model's entropy most."""
    worth: list[Floats] = [np.full(len(levels[0].symbol), np.inf)]
    for depth, backoff in enumerate(backoff_weights(levels)):
        level = levels[depth + 1]
        without = backoff[level.context] * levels[depth].probability[level.suffix]
        gain = level.probability * np.log(level.probability / without) - level.probability + without
        worth.append(seen[depth][level.context] * gain)
    # An n-gram is worth as much as the best of the longer ones that need it.
    for depth in range(len(levels) - 1, 1, -1):
        np.maximum.at(worth[depth - 1], levels[depth].context, worth[depth])
        np.maximum.at(worth[depth - 1], levels[depth].suffix, worth[depth])
    least = np.partition(np.concatenate(worth[1:]), -most - 1)[-most - 1]
    kept = [levels[0]]
    renumbered = np.arange(len(levels[0].symbol))
    for level, level_worth in zip(levels[1:], worth[1:], strict=True):
        keep = level_worth > least
        if not keep.any():
            break
        context, symbol, suffix, probability = (column[keep] for column in level)
        kept.append(Level(renumbered[context], symbol, renumbered[suffix], probability))
        renumbered = np.cumsum(keep) - 1
    return kept
