import numpy as np
import pytest

from g2g_ngram.learn.tuning.weights import (
    FIRMNESS,
    Choices,
    fit_calibration,
    fit_weights,
    words_only,
)
from g2g_ngram.schema.parts import PART_NAMES

RULES, SPLIT = PART_NAMES.index("rules"), PART_NAMES.index("split")
CENTRE = np.full(len(FIRMNESS), -1.0)
CENTRE[[PART_NAMES.index(x) for x in ("language_model", "copied_span")]] = 1  # never below 0


def choices_by(feature, weight, count=4000):
    """Pairs of paths that differ in one feature, and that win as often as `weight` says."""
    chance = np.random.default_rng(0)
    features = np.zeros((count, 2, len(FIRMNESS)))
    features[:, 0, feature] = chance.normal(size=count)
    first_wins = chance.random(count) < 1 / (1 + np.exp(-weight * features[:, 0, feature]))
    is_best = np.column_stack([first_wins, ~first_wins]).ravel()
    return Choices(features.reshape(2 * count, -1), is_best, np.full(count, 2), np.ones(count))


def test_the_true_weight_is_found_and_the_others_stay():
    weights = fit_weights([choices_by(RULES, 1.0)], CENTRE, CENTRE, FIRMNESS, 0.1)
    # Some upsets are put down to wrong labels, so the fit is a little sharper than the truth.
    assert 0.9 < weights[RULES] < 1.4
    assert list(np.delete(weights, RULES)) == list(np.delete(CENTRE, RULES))


def test_a_cost_never_becomes_a_reward():
    assert fit_weights([choices_by(SPLIT, 2.0)], CENTRE, CENTRE, FIRMNESS, 0.1)[SPLIT] < 0


def test_without_choices_nothing_moves():
    none = Choices(np.zeros((0, len(FIRMNESS))), np.zeros(0, bool), np.zeros(0, int), np.zeros(0))
    assert list(fit_weights([none], CENTRE, CENTRE, FIRMNESS, 0.1)) == list(CENTRE)


def test_calibration_finds_each_kinds_own_line():
    chance = np.random.default_rng(0)
    lines = [(0.5, 1.0), (1.0, -1.0)]
    verdicts = [
        (kind, odds, chance.random() < 1 / (1 + np.exp(-slope * odds - shift)))
        for kind, (slope, shift) in enumerate(lines)
        for odds in chance.uniform(-5, 5, 4000)
    ]
    assert np.array(fit_calibration(verdicts)[:2]) == pytest.approx(np.array(lines), abs=0.15)


def test_case_and_punctuation_are_not_tuned_on():
    assert words_only("Τι, ΚΑΛΑ;") == ["τι", "καλα"]
