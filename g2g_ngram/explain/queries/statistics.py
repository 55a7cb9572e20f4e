"""Intervals and tests for counts that come in clusters, such as a writer's or a message's.

A writer who types θ as 8 once does so a hundred times, so the cluster is the observation and the
single use is not. `counts` always has a column for each spelling, and no row of zeros.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LEVEL = 0.95
LEAST_CLUSTERS = 5
DRAWS = 4000
# Beyond these many, clusters are pooled at random. That keeps all the data and bounds the work.
BOOTSTRAP_CLUSTERS = 1000
PERMUTED_CLUSTERS = 1500
LEAST_POOLS = 40
MOST_GROUPS = 50  # A float's 53 bits must hold a set of groups.
MOST_SPELLINGS = 5
PERMUTATIONS = 9999
# A test stops once this many permutations are as extreme as the data: p is then known to 7%.
ENOUGH_EXTREME = 200
# Near ties count as ties, or the clusters' sizes would decide them for a rare spelling.
AS_EXTREME = 0.95
BATCH_CELLS = 200_000
SEED = 0


def share_intervals(counts: Floats) -> tuple[Floats, Floats]:
    """The lower and upper limits of each spelling's share, from a row for each cluster.

    This is a Bayesian bootstrap of the clusters with one more cluster, which never has the
    spelling for the lower limit and always has it for the upper. Without that one, ten writers who
    agree would prove that everybody does. With one use to a cluster, it is Clopper and Pearson's.
    """
    sizes = counts.sum(axis=1)
    added_size = sizes @ sizes / sizes.sum()  # that of the cluster which an average use is in
    rows = counts[np.lexsort(counts.T)]  # so that the order of a file's lines does not matter
    if len(rows) > BOOTSTRAP_CLUSTERS:
        pools = np.random.default_rng(SEED).permutation(len(rows)) % BOOTSTRAP_CLUSTERS
        rows = summed(rows, pools)
    weights = _weights()
    drawn = rows.T.astype(np.float32) @ weights[1 : len(rows) + 1]
    added = weights[0] * np.float32(added_size)
    totals = drawn.sum(axis=0) + added
    tail = round(DRAWS * (1 - LEVEL) / 2)
    low = np.sort(drawn / totals)[:, tail - 1].astype(np.float64)
    high = np.sort((drawn + added) / totals)[:, -tail].astype(np.float64)
    return low, high


def permutation_p(counts: Floats, groups: Ints, clusters: Ints) -> float:
    """How often groups would differ this much if the clusters had been dealt to them by chance.

    A row is what one cluster has in one group. Clusters that are in one group change groups
    whole; one that is in several has its own rows shuffled between those.
    """
    random = np.random.default_rng(SEED)
    counts = counts[:, np.argsort(-counts.sum(axis=0), kind="stable")]
    if counts.shape[1] > MOST_SPELLINGS:
        rare = counts[:, MOST_SPELLINGS - 1 :].sum(axis=1)
        counts = np.column_stack([counts[:, : MOST_SPELLINGS - 1], rare])
    counts, groups, clusters = _pooled(counts, _numbered(groups), _numbered(clusters), random)
    strata = np.where(np.bincount(clusters)[clusters] > 1, clusters + 1, 0)
    order = np.lexsort((*counts.T, strata, groups))
    counts, groups, strata = counts[order], groups[order], strata[order]
    places = np.argsort(strata, kind="stable")
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    observed = _disagreement(counts, np.arange(len(counts))[None], starts)
    done, extreme = 0, np.zeros((len(observed), 1), np.int64)
    while done < PERMUTATIONS:
        size = min(max(BATCH_CELLS // len(counts), 1), max(done, 500), PERMUTATIONS - done)
        dealt = np.empty((size, len(counts)), np.int64)
        dealt[:, places] = np.argsort(strata + random.random(dealt.shape))
        is_extreme = _disagreement(counts, dealt, starts) >= observed * AS_EXTREME - 1e-12
        running = extreme + is_extreme.cumsum(axis=1)
        if len(enough := np.flatnonzero(running.max(axis=0) >= ENOUGH_EXTREME)):
            return ENOUGH_EXTREME / (done + int(enough[0]) + 1)
        done, extreme = done + size, running[:, -1:]
    return (int(extreme.max()) + 1) / (done + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that 5% is the chance of even one false finding among them all.

    >>> holm([0.25, 0.01, 0.125])
    [0.25, 0.03, 0.25]
    """
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min((len(p_values) - rank) * p_values[place], 1.0))
        adjusted[place] = highest
    return adjusted


def summed(counts: Floats, into: Ints) -> Floats:
    """Row `i` of the result is the sum of the rows for which `into` is `i`."""
    return np.column_stack([np.bincount(into, column) for column in counts.T]).astype(np.float64)


@cache
def _weights() -> NDArray[np.float32]:
    """Every interval uses the same draws, so none depends on what else was asked for."""
    shape = BOOTSTRAP_CLUSTERS + 1, DRAWS
    return np.random.default_rng(SEED).standard_exponential(shape, np.float32)


def _numbered(labels: NDArray[np.int64 | np.float64]) -> Ints:
    return np.unique(labels, return_inverse=True)[1]


def _pooled(
    counts: Floats, groups: Ints, clusters: Ints, random: np.random.Generator
) -> tuple[Floats, Ints, Ints]:
    """Pools only clusters that are in the same groups, so that no pool mixes what is compared."""
    if len(counts) <= PERMUTED_CLUSTERS:
        return counts, groups, clusters
    kinds = _numbered(np.bincount(clusters, 2.0**groups))
    pools = max(PERMUTED_CLUSTERS // (int(kinds.max()) + 1), LEAST_POOLS)
    pool_of = np.empty_like(kinds)
    pool_of[np.argsort(kinds + random.random(len(kinds)))] = np.arange(len(kinds)) % pools
    keys = (kinds * pools + pool_of)[clusters] * MOST_GROUPS + groups
    kept, rows = np.unique(keys, return_inverse=True)
    return summed(counts, rows), kept % MOST_GROUPS, _numbered(kept // MOST_GROUPS)


def _disagreement(counts: Floats, dealt: Ints, starts: Ints) -> Floats:
    """For each way of dealing the rows, how far the groups' shares are apart, in standard errors.

    `starts` cuts a row of `dealt` into groups. Each group's variance comes from its own clusters,
    as in Welch's test, which keeps the test fair when one group's writers write more.

    A unanimous group shows no variance, so some is lent to it, in two ways that give a row each.
    The first flatters a rare spelling in short messages, and the second a small group with no use
    of one. The test gives the larger of the two p.
    """

    def by_group(values: Floats) -> Floats:
        return np.add.reduceat(values, starts, axis=1)

    sizes = counts.sum(axis=1)[dealt]
    uses, squares = by_group(sizes), by_group(sizes * sizes)
    members = np.diff(starts, append=len(counts))
    # Few or unequal clusters lie closer to their own mean than to the true one.
    shrinkage = np.maximum(1 - squares / uses**2, 1e-9)
    total = np.zeros((2, len(dealt)))
    # Of two spellings, the second says what the first does.
    for column in counts.T[: 1 if counts.shape[1] == 2 else None]:
        overall = column.sum() / counts.sum()
        if not 0 < overall < 1:
            continue
        own = column[dealt]
        share = by_group(own) / uses
        spread = by_group(own * own) - 2 * share * by_group(own * sizes) + share**2 * squares
        spread, chance = np.maximum(spread, 0) / shrinkage, overall * (1 - overall) * uses
        weight = uses**2 / np.stack([np.maximum(spread, chance), spread + chance / members])
        mean = (weight * share).sum(axis=2, keepdims=True) / weight.sum(axis=2, keepdims=True)
        total += (weight * (share - mean) ** 2).sum(axis=2)
    return total
