import numpy as np
import pytest

from g2g_ngram.core.tables.ngrams import symbol_scores
from g2g_ngram.learn.lm.kneser_ney import END, START, estimate, log_probabilities
from g2g_ngram.learn.lm.mix import Mixture, count_ngrams
from g2g_ngram.learn.lm.pack import pack_ngrams, unpack_ngrams

SYMBOLS = 12


@pytest.fixture(scope="module")
def model(as_text):
    sentences = np.random.default_rng(0).integers(3, 10, (60, 4)).tolist()
    return estimate([(as_text(sentences), 1)], SYMBOLS, 3)


def chance(model, *symbols):
    return np.exp(log_probabilities(model, np.array([START, *symbols]))[-1])


def test_a_stored_model_is_read_back(model, as_dicts):
    stored = as_dicts(unpack_ngrams("x", pack_ngrams("x", model)))
    for own, back, error in zip(as_dicts(model), stored, (0.005, 0.04), strict=True):
        assert back == pytest.approx(own, rel=error, abs=1e-9)


def test_a_text_is_scored_as_the_kernel_scores_it(model, as_text):
    arrays, sentence = pack_ngrams("x", model), [3, 4, 11, 5, 5, 9]
    scores = log_probabilities(unpack_ngrams("x", arrays), as_text([sentence]))
    assert scores[1:] == pytest.approx(symbol_scores(*arrays.values(), sentence), abs=1e-4)


@pytest.mark.parametrize("order", [2, 3, 4])
def test_a_mixture_favours_the_text_and_sums_to_one(model, as_text, order):
    mixture = Mixture(model, count_ngrams(as_text([[3, 11, 4]] * 9 + [[5]]), SYMBOLS, order))
    chances = [chance(mixture.at(weight), 3, 11) for weight in (0, 0.1, 0.5)]
    assert chances[0] == pytest.approx(chance(model, 3, 11))
    assert chances[0] < chances[1] < chances[2]
    for context in ([], [3], [3, 11], [6, 7], [4, 3]):
        total = sum(chance(mixture.at(0.3), *context, x) for x in (0, *range(END, SYMBOLS)))
        assert total == pytest.approx(1, abs=0.01)


def test_the_rarest_n_grams_are_left_out(as_text):
    counted = count_ngrams(as_text([[3, 4]] * 2 + [[5, 6]]), SYMBOLS, 3, most=5)
    assert [level.times.tolist() for level in counted[1:]] == [[2, 2, 2], [2, 2]]
