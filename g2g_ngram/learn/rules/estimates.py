"""The two probabilities of a rule, estimated from the windows' counts.

A window's P(typed | standard) is its share among all ways in which its standard letters were typed,
smoothed toward what its shorter windows predict. Its sequence probability is that of its last unit
after the ones before it, by Kneser-Ney.
"""

from collections.abc import Sequence

import numpy as np

from g2g_ngram.learn.arrays import Flags, Floats, Ints, sums_by
from g2g_ngram.learn.lm import kneser_ney
from g2g_ngram.learn.rules.windows import SameLetters, Sightings
from g2g_ngram.schema.layout import FIRST_SYMBOL, START_SYMBOL

MAPPING_SIGHTINGS = 6.0  # what the mapping's word on some standard letters is worth
BACKOFF_SIGHTINGS = 5.0  # and what the shorter windows' is
LEAST_PROBABILITY = 1e-5
# A count c is discounted by this times the root of c.
DISCOUNT, SEQUENCE_DISCOUNT = 0.6, 0.9
# A shorter window counts the longer ones that end in it, each by this power of its own count.
CONTINUATION = 0.4


def unit_probabilities(
    levels: Sequence[Sightings], standard: SameLetters, weights: Floats, prior: Floats
) -> Floats:
    """P(typed | standard) of each unit, between what the pairs show and the mapping's `prior`."""
    counts = [level.totals(weights) for level in levels]
    totals = standard.totals(counts)[0][FIRST_SYMBOL:]
    own, letters = counts[0][FIRST_SYMBOL:], levels[0].standard[FIRST_SYMBOL:]
    # Letters that stand for nothing could have been typed beside any unit.
    totals = np.where(letters == 0, own.sum(), totals)
    group = np.unique(letters, return_inverse=True)[1]
    trust = np.where(sums_by(group, prior) > 0, MAPPING_SIGHTINGS, 0.5)[group]
    return np.maximum((own + MAPPING_SIGHTINGS * prior) / (totals + trust), LEAST_PROBABILITY)


def window_probabilities(
    levels: Sequence[Sightings],
    is_rule: Sequence[Flags],
    standard: SameLetters,
    weights: Floats,
    of_units: Floats,
    apart: Floats,
) -> list[Floats]:
    """P(typed | standard) by length. `apart` is the chance of each two-unit window's cut."""
    counts = [level.totals(weights) for level in levels]
    kept = [
        np.maximum(c - DISCOUNT * np.sqrt(c), 0) * x for c, x in zip(counts, is_rule, strict=True)
    ]
    totals, spoken_for = standard.totals(counts), standard.totals(kept)
    found = [np.append(np.ones(FIRST_SYMBOL), of_units)]
    for size, level in enumerate(levels[1:], 1):
        overlap = found[size - 2][levels[size - 1].suffix[level.context]] if size > 1 else 1 / apart
        expected = np.minimum(found[-1][level.context] * found[-1][level.suffix] / overlap, 1)
        left = totals[size] - spoken_for[size] + BACKOFF_SIGHTINGS
        found.append((kept[size] + left * expected) / (totals[size] + BACKOFF_SIGHTINGS))
    return found


def sequence_model(
    levels: Sequence[Sightings], is_rule: Sequence[Flags], support: Sequence[Ints]
) -> kneser_ney.BackoffModel:
    """An n-gram model over units that holds the rules, and no other window."""
    below: Floats = np.array([1 / len(levels[0].symbol)])
    opens_word = levels[0].symbol == START_SYMBOL
    place, kept = np.zeros(1, int), []
    for size, level in enumerate(levels):
        counts: Floats = support[size].astype(float)
        opens_word = opens_word[level.context] if size else opens_word
        if size + 1 < len(levels):
            above = support[size + 1] ** np.where(is_rule[size + 1], CONTINUATION, 1)
            longer = sums_by(levels[size + 1].suffix, above, len(counts))
            counts = np.where(opens_word, counts * bool(size), np.minimum(longer, counts))
        discount = np.where(is_rule[size], SEQUENCE_DISCOUNT * np.sqrt(counts), counts)
        discount = np.minimum(discount, counts)
        total, freed = (
            sums_by(level.context, x, len(below))[level.context] + 1 for x in (counts, discount)
        )
        below = (counts - discount + freed * below[level.suffix]) / total
        if not is_rule[size].any():
            break
        at = is_rule[size]
        context, suffix = place[level.context[at]], place[level.suffix[at]]
        kept.append(kneser_ney.Level(context, level.symbol[at], suffix, below[at]))
        place = np.cumsum(is_rule[size]) - 1
    return kneser_ney.BackoffModel(kept, kneser_ney.backoff_weights(kept))
