"""The packed n-gram look-up against back-off over dicts."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.tables.ngrams import symbol_scores
from g2g_ngram.learn.lm.kneser_ney import END, START, UNKNOWN, estimate
from g2g_ngram.learn.lm.pack import pack_ngrams
from g2g_ngram.schema import layout

SYMBOLS = 9
SENTENCE = st.lists(st.integers(3, SYMBOLS - 1), max_size=8)


def rounded(number, steps):
    return round(steps * math.log(number)) / steps


def slow_score(probabilities, backoffs, sentence):
    def score(ngram):
        if ngram in probabilities:
            return rounded(probabilities[ngram], layout.ENTRY_STEPS)
        return rounded(backoffs.get(ngram[:-1], 1), layout.BACKOFF_STEPS) + score(ngram[1:])

    symbols = (START, *sentence, END)
    return sum(score(symbols[:end]) for end in range(2, len(symbols) + 1))


@given(
    st.lists(SENTENCE, min_size=1, max_size=20),
    st.integers(1, layout.MAX_ORDER),
    st.none() | st.integers(0, 40),
    st.lists(SENTENCE, max_size=5),
)
def test_scores_are_those_of_plain_back_off(as_text, as_dicts, corpus, order, most, others):
    model = estimate([(as_text(corpus), 1)], SYMBOLS, order, most)
    arrays = pack_ngrams("x", model)
    for sentence in corpus + others:
        found = sum(symbol_scores(arrays["x-entries"], arrays["x-links"], sentence))
        assert found == pytest.approx(slow_score(*as_dicts(model), sentence), abs=1e-4)


def test_a_symbol_past_the_last_is_unknown(as_text):
    arrays = pack_ngrams("x", estimate([(as_text([[3, 4]]), 1)], SYMBOLS, 2)).values()
    assert sum(symbol_scores(*arrays, [3, 10**6])) == sum(symbol_scores(*arrays, [3, UNKNOWN]))


@given(st.data())
def test_any_arrays_are_refused_or_scored(data):
    entries = data.draw(st.lists(st.integers(0, 12 << 12), max_size=30))
    links = data.draw(st.lists(st.integers(0, 32 << 8), max_size=30))
    try:
        score = sum(symbol_scores(np.uint32(entries), np.uint32(links), data.draw(SENTENCE)))
    except ValueError as error:
        assert "n-gram model" in str(error)
    else:
        assert math.isfinite(score)
