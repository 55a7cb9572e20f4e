"""The layout of a packed model. core/test_ngrams.py checks its scores."""

import numpy as np
import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.learn.lm.kneser_ney import estimate
from g2g_ngram.learn.lm.pack import EMPTY_SLOT, MAX_SYMBOLS, pack_ngrams
from g2g_ngram.schema import layout


def test_each_n_gram_takes_one_slot_and_unigrams_come_first(as_text):
    model = estimate([(as_text([[3, symbol] for symbol in range(4, 50)]), 1)], 50, 3)
    entries = np.frombuffer(pack_ngrams("x", model)["x-entries"], "<u4")
    count = sum(len(level.symbol) for level in model.levels)
    assert (entries != EMPTY_SLOT).sum() == count < len(entries) <= 1.2 * count
    assert list(entries[:50] >> layout.SYMBOL_SHIFT) == list(range(50))


def test_too_many_words_are_refused():
    with pytest.raises(InputError, match="at most 1,048,575 words"):
        pack_ngrams("x", estimate([], MAX_SYMBOLS + 1, 1))
