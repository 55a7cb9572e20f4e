"""Dynamic time warping against a list of every path."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.training.align import Aligner

KNOWN = [(b"ab", b"xy"), (b"aab", b"x")]
TYPED = st.text("ab", max_size=4).map(str.encode)
STANDARD = st.text("xy", min_size=1, max_size=4).map(str.encode)
PAIRS = st.lists(st.tuples(TYPED, STANDARD), min_size=1, max_size=3)
SHAPES = st.sets(st.sampled_from([(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)]))


def every_path(typed, standard, shapes):
    if not typed and not standard:
        yield ()
    for down in range(len(typed) + 1):
        for across in range(len(standard) + 1):
            unit = typed[:down], standard[:across]
            if (down, across) in shapes or unit in KNOWN:
                for rest in every_path(typed[down:], standard[across:], shapes):
                    yield unit, *rest


def prepared(pairs, shapes, seed):
    aligner = Aligner(KNOWN, shapes)
    for pair in pairs:
        aligner.add(*pair)
    chance = random.Random(seed)
    return aligner, {unit: chance.uniform(0.01, 1) for unit in aligner.units()}


@given(PAIRS, SHAPES, st.integers())
def test_the_best_path_is_the_cheapest_of_all(pairs, shapes, seed):
    aligner, cost = prepared(pairs, shapes, seed)
    costs = np.array(list(cost.values()))
    numbers, lengths = (np.frombuffer(x, np.int32) for x in aligner.best_paths(costs))
    for index, path in enumerate(np.split(numbers, np.cumsum(lengths)[:-1])):
        paths = list(every_path(*pairs[index], shapes))
        least = min((sum(map(cost.get, units)) for units in paths), default=math.inf)
        grid, same_path = aligner.grid(index, costs)
        assert (grid[-1], same_path) == (pytest.approx(least), list(path))
        assert tuple(aligner.units()[number] for number in path) in (paths or [()])
        assert costs[path].sum() == pytest.approx(least if paths else 0)


@given(PAIRS, SHAPES, st.integers())
def test_expected_counts_weigh_every_path(pairs, shapes, seed):
    aligner, probability = prepared(pairs, shapes, seed)
    weights = np.arange(1.0, len(pairs) + 1)
    expected = dict.fromkeys(probability, 0)
    for pair, weight in zip(pairs, weights, strict=True):
        paths = {path: math.prod(map(probability.get, path)) for path in every_path(*pair, shapes)}
        total = sum(paths.values())
        for path, likelihood in paths.items():
            for unit in path:
                expected[unit] += weight * likelihood / total
    found = aligner.expected_counts(np.array(list(probability.values())), weights)
    assert list(np.frombuffer(found)) == pytest.approx(list(expected.values()))


def test_a_move_that_few_paths_take_is_dropped_for_good():
    aligner = Aligner([(b"ab", b"xy"), (b"a", b"x"), (b"b", b"y")], [])
    for _ in range(2):
        aligner.add(b"ab", b"xy")
    first = aligner.expected_counts(np.array([0.01, 1, 1]), np.ones(2), 0.05)
    assert np.frombuffer(first)[0] == pytest.approx(2 * 0.01 / 1.01)
    assert list(np.frombuffer(aligner.expected_counts(np.ones(3), np.ones(2)))) == [0, 2, 2]


def test_units_keep_their_numbers_as_the_table_grows():
    aligner = Aligner([], [(1, 1)])
    pairs = [(bytes([a]), bytes([b])) for a in range(4, 128) for b in range(4, 128)]
    for pair in pairs * 2:
        aligner.add(*pair)
    assert aligner.units() == pairs


def test_an_overlong_word_is_refused():
    with pytest.raises(ValueError, match="at most 255"):
        Aligner([], [(1, 1)]).add(b"a" * 256, b"x")
