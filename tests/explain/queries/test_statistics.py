"""Simulated writers, each with a habit of their own, show that the figures mean what they say."""

import numpy as np
import pytest

from g2g_ngram.explain.queries import statistics
from g2g_ngram.explain.queries.statistics import holm, permutation_p, share_intervals

RUNS = 400
# 5%, and two standard errors of the simulation.
MOST_WRONG = 0.05 + 2 * (0.05 * 0.95 / RUNS) ** 0.5


@pytest.fixture
def random():
    return np.random.default_rng(7)


@pytest.fixture
def quick(monkeypatch):
    """Fewer permutations make p coarser, and leave it valid."""
    monkeypatch.setattr(statistics, "PERMUTATIONS", 399)
    monkeypatch.setattr(statistics, "ENOUGH_EXTREME", 20)


def writers(random, number, uses, shares, loyalty):
    """`loyalty` is the correlation of one writer's uses. Some write ten times what others do."""
    sizes = np.ceil(random.lognormal(np.log(uses), 0.8, number)).astype(int)
    habits = random.dirichlet(np.multiply(shares, (1 - loyalty) / loyalty), number)
    return random.multinomial(sizes, habits).astype(float)


def p_of(*groups):
    labels = np.repeat(range(len(groups)), [len(group) for group in groups])
    return permutation_p(np.concatenate(groups), labels, np.arange(len(labels)))


@pytest.mark.parametrize(
    ("number", "uses", "share", "loyalty", "widest"),
    [
        (5, 20, 0.3, 0.8, 0.8),
        (10, 20, 0.05, 0.9, 0.5),
        (40, 20, 0.3, 0.5, 0.3),
        (300, 2, 0.2, 0.3, 0.09),
        (2000, 2, 0.2, 0.3, 0.035),
    ],
)
def test_intervals_cover(random, number, uses, share, loyalty, widest):
    samples = (writers(random, number, uses, [share, 1 - share], loyalty) for _ in range(RUNS))
    low, high = np.array([share_intervals(counts) for counts in samples])[:, :, 0].T
    assert np.mean((share < low) | (high < share)) <= MOST_WRONG
    assert np.mean(high - low) < widest


def test_single_uses_give_the_exact_binomial_interval():
    low, high = share_intervals(np.repeat(np.eye(3), [3, 17, 0], axis=0))
    assert [low[0], high[0]] == pytest.approx([0.032, 0.379], abs=0.015)
    assert [low[2], high[2]] == pytest.approx([0, 1 - 0.025 ** (1 / 20)], abs=0.015)


def test_writing_more_of_the_same_narrows_nothing(random):
    counts = writers(random, 8, 10, [0.4, 0.6], 0.7)
    assert np.allclose(share_intervals(counts), share_intervals(100 * counts), atol=1e-5)


@pytest.mark.parametrize(
    ("groups", "shares", "loyalty"),
    [
        ([(10, 20), (10, 20)], [0.3, 0.7], 0.6),
        ([(8, 20), (8, 20), (15, 20)], [0.1, 0.3, 0.6], 0.8),
        ([(6, 100), (25, 5)], [0.3, 0.7], 0.6),
        ([(6, 3), (25, 100)], [0.3, 0.7], 0.05),
        ([(20, 1), (25, 100)], [0.03, 0.97], 0.05),
        ([(60, 1), (90, 3)], [0.02, 0.98], 0.2),
        ([(20, 1), (5000, 1)], [0.1, 0.9], 0.8),
    ],
)
def test_writers_differ_but_groups_do_not(random, quick, groups, shares, loyalty):
    found = [p_of(*(writers(random, *x, shares, loyalty) for x in groups)) for _ in range(RUNS)]
    assert np.mean(np.less_equal(found, 0.05)) <= MOST_WRONG


def test_counting_uses_as_independent_would_fail_that(random):
    wrong = 0
    for _ in range(RUNS):
        table = np.array([writers(random, 10, 20, [0.3, 0.7], 0.6).sum(axis=0) for _ in "ab"])
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        wrong += ((table - expected) ** 2 / expected).sum() > 3.84
    assert wrong > RUNS / 2


def test_a_real_difference_is_found(random, quick):
    found = [
        p_of(*(writers(random, 20, 20, [x, 1 - x], 0.5) for x in (0.2, 0.7))) for _ in range(100)
    ]
    assert np.mean(np.less_equal(found, 0.05)) > 0.85


@pytest.mark.parametrize(("shift", "least", "most"), [(0, 0, MOST_WRONG), (0.15, 0.6, 1)])
def test_writers_in_both_groups_are_compared_with_themselves(random, quick, shift, least, most):
    found = []
    for _ in range(RUNS):
        habits = random.beta(0.5, 0.5, 20) * 0.85
        counts = [
            random.multinomial(1 + random.poisson(uses, 20), np.column_stack([x, 1 - x]))
            for uses, x in ((40, habits), (15, habits + shift))
        ]
        labels = np.repeat([0, 1], 20), np.tile(np.arange(20), 2)
        found.append(permutation_p(np.concatenate(counts).astype(float), *labels))
    assert least <= np.mean(np.less_equal(found, 0.05)) <= most


def test_five_against_five_can_do_no_better_than_two_ways_in_252():
    assert p_of(np.tile([9.0, 0], (5, 1)), np.tile([0, 9.0], (5, 1))) == pytest.approx(2 / 252, 0.3)


def test_the_order_of_the_clusters_does_not_matter(random):
    one, other = (writers(random, 12, 9, [x, 1 - x], 0.5) for x in (0.3, 0.6))
    assert p_of(one, other) == p_of(one[::-1], other[::-1])
    assert np.array_equal(share_intervals(one), share_intervals(one[::-1]))


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []
