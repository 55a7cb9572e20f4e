"""Learns which typed letters stand for which standard ones, by re-estimating DTW's costs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.core.training.align import Aligner
from g2g_ngram.learn.arrays import Flags, Floats, Ints, runs, sums_by

Chunks = tuple[bytes, bytes]  # typed and standard letter codes

# (typed, standard) lengths of the units that may be learned; a mapping may give others.
SHAPES = ((1, 1), (2, 1), (3, 1), (1, 2), (0, 1))
ROUNDS = 12
# After so many rounds, a step that next to none of a pair's paths take is given up.
OPEN_ROUNDS, LEAST_SHARE = 2, 1e-9
SETTLED = 0.002  # the share of all counts that may still move in a round
MOST_SAMPLED = 15_000
ALIGNED_AT_ONCE = 2_000
UNMAPPED_START = 1e-3  # beside 1 for a unit of the mapping
MAPPING_COUNT = 5.0
# Joint probabilities favour a few long units over many short ones, unless each pays by its length.
EXTRA_LETTER_EXPONENT = 0.3
DELETION_EXPONENT = 1.2
DIGRAPH_EXPONENT = 0.6
# With pairs enough to estimate them, and no mapping to keep to, longer units predict better.
PLENTY_OF_PAIRS = 30_000
WITH_PLENTY = (*SHAPES, (2, 2), (1, 3)), 0.15, 1.6
# In a syllabary, such as Amharic's, a letter takes two typed ones on average, and often four.
SYLLABIC = 1.6
SYLLABLE_SHAPE = (4, 1)
LEAST_PAIRS = 1.5  # expected, for a unit that the mapping lacks
MANY_PAIRS = 500


class Costs(NamedTuple):
    units: list[Chunks]
    costs: Floats


class Paths(NamedTuple):
    """The units of each pair, end to end. A pair that does not align has none."""

    units: Ints
    lengths: Ints

    def totals(self, by_unit: Floats) -> Floats:
        return sums_by(runs(self.lengths)[0], by_unit[self.units], len(self.lengths))


def learn_costs(
    pairs: Sequence[Chunks], prior: Mapping[Chunks, float], mapped: bool, unwritten: bool = False
) -> Costs:
    """Expectation maximisation over all the paths of each pair. `prior` is P(typed | standard)."""
    sample = pairs[:: len(pairs) // MOST_SAMPLED + 1]
    has_plenty = len(pairs) >= PLENTY_OF_PAIRS and not mapped
    shapes: Sequence[tuple[int, int]]
    shapes, extra_letter, deletion = (
        WITH_PLENTY if has_plenty else (SHAPES, EXTRA_LETTER_EXPONENT, DELETION_EXPONENT)
    )
    typed_letters, standard_letters = (sum(len(pair[side]) for pair in sample) for side in (0, 1))
    if typed_letters > SYLLABIC * standard_letters:
        shapes = (*shapes, SYLLABLE_SHAPE)
    if unwritten:
        shapes = (*shapes, (1, 0))
    aligner = _aligner(list(prior), shapes, sample)
    units = aligner.units()
    known = np.zeros(len(units))
    known[: len(prior)] = list(prior.values())
    typed, standard = (np.array([len(unit[side]) for unit in units]) for side in (0, 1))
    exponent = np.where(typed, 1 + extra_letter * (typed + standard - 2), deletion)
    # A digraph that the mapping names is one unit, also where its letters could be two.
    exponent[known > 0] = np.where(standard > 1, DIGRAPH_EXPONENT, 1)[known > 0]
    start = 0.1 ** (2 * np.abs(typed - standard)) * (UNMAPPED_START if mapped else 0.05)
    probability = np.where(known > 0, np.sqrt(known), start)
    counts = np.zeros(len(units))
    weights = np.ones(len(sample))
    for done in range(ROUNDS):
        expected = aligner.expected_counts(
            probability, weights, LEAST_SHARE * (done >= OPEN_ROUNDS)
        )
        before, counts = counts, np.frombuffer(expected)
        smoothed = counts + MAPPING_COUNT * known
        probability = (smoothed / (smoothed.sum() or 1)) ** exponent
        if np.abs(counts - before).sum() <= SETTLED * counts.sum():
            break
    least = LEAST_PAIRS if mapped or len(sample) > MANY_PAIRS else 0.4
    kept = np.flatnonzero((known > 0) | (counts >= least * len(sample) / max(len(pairs), 1)))
    return Costs([units[at] for at in kept.tolist()], -np.log(probability[kept]))


def align(pairs: Sequence[Chunks], costs: Costs) -> Paths:
    """Each pair's cheapest path, as indices of `costs.units`."""
    found = [
        _aligner(costs.units, (), pairs[start : start + ALIGNED_AT_ONCE]).best_paths(costs.costs)
        for start in range(0, len(pairs), ALIGNED_AT_ONCE)
    ]
    units, lengths = (np.frombuffer(b"".join(x[part] for x in found), np.int32) for part in (0, 1))
    return Paths(units, lengths)


def align_without(
    pairs: Sequence[Chunks], costs: Costs, paths: Paths, is_kept: Flags
) -> tuple[Costs, Paths]:
    """Drops some units. Only the pairs whose path had one of them are aligned again."""
    fewer = Costs([costs.units[at] for at in np.flatnonzero(is_kept)], costs.costs[is_kept])
    is_cut = paths.totals((~is_kept).astype(float)) > 0
    mended = align([pairs[at] for at in np.flatnonzero(is_cut).tolist()], fewer)
    lengths = paths.lengths.copy()
    lengths[is_cut] = mended.lengths
    is_new = np.repeat(is_cut, lengths)
    units = np.empty(len(is_new), np.int32)
    units[is_new] = mended.units
    units[~is_new] = (np.cumsum(is_kept) - 1)[paths.units[np.repeat(~is_cut, paths.lengths)]]
    return fewer, Paths(units, lengths)


def _aligner(
    known: list[Chunks], shapes: Sequence[tuple[int, int]], pairs: Sequence[Chunks]
) -> Aligner:
    aligner = Aligner(known, shapes)
    for typed, standard in pairs:
        aligner.add(typed, standard)
    return aligner
