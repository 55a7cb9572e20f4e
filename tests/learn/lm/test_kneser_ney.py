"""The estimator against Chen and Goodman's formulas, written out over dicts."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from g2g_ngram.learn.lm.kneser_ney import END, FALLBACK_DISCOUNTS, START, estimate, sentences

SYMBOLS = 12
PREDICTED = [symbol for symbol in range(SYMBOLS) if symbol != START]
CORPUS = st.lists(st.lists(st.integers(3, 7), min_size=2, max_size=6), min_size=1, max_size=12)
ORDER = st.integers(1, 4)


def varied_corpus():
    """Large enough for discounts to be estimated, which small ones fall back from."""
    chance = random.Random(0)
    weights = [1 / rank for rank in range(1, SYMBOLS - 2)]
    return [chance.choices(range(3, SYMBOLS), weights, k=6) for _ in range(60)]


def slow_kneser_ney(corpus, order):
    padded = [(START, *sentence, END) for sentence in corpus]
    raw = Counter(
        sentence[start:end]
        for sentence in padded
        for end in range(2, len(sentence) + 1)
        for start in range(max(0, end - order), end)
    )

    @cache
    def count(ngram):
        if len(ngram) == order or ngram[0] == START:
            return raw[ngram]
        return sum((symbol, *ngram) in raw for symbol in range(SYMBOLS))

    @cache
    def discounts(size):
        n = Counter(count(ngram) for ngram in raw if len(ngram) == size)
        if not all(n[times] for times in (1, 2, 3, 4)):
            return FALLBACK_DISCOUNTS
        y = n[1] / (n[1] + 2 * n[2])
        found = (1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2], 3 - 4 * y * n[4] / n[3])
        return (0, *found) if min(found) > 0 else FALLBACK_DISCOUNTS

    @cache
    def probability(ngram):
        if not ngram:
            return 1 / len(PREDICTED)
        rivals = [count((*ngram[:-1], symbol)) for symbol in PREDICTED]
        if not any(rivals):
            return probability(ngram[1:])
        discount = discounts(len(ngram))
        kept = count(ngram) - discount[min(count(ngram), 3)]
        freed = sum(discount[min(times, 3)] for times in rivals)
        return (kept + freed * probability(ngram[1:])) / sum(rivals)

    return probability


def backed_off(probabilities, backoffs, ngram):
    if ngram in probabilities:
        return probabilities[ngram]
    return backoffs.get(ngram[:-1], 1) * backed_off(probabilities, backoffs, ngram[1:])


@given(corpus=CORPUS, order=ORDER)
@example(corpus=varied_corpus(), order=3)
def test_one_text_gives_the_textbook_model(as_text, as_dicts, corpus, order):
    stored = as_dicts(estimate([(as_text(corpus), 1)], SYMBOLS, order))
    slow = slow_kneser_ney(corpus, order)
    for context in [(), *stored[1]]:
        ngrams = [(*context, symbol) for symbol in PREDICTED]
        assert [backed_off(*stored, x) for x in ngrams] == pytest.approx(list(map(slow, ngrams)))


@given(CORPUS, CORPUS, ORDER, st.none() | st.integers(0, 30))
def test_a_mixture_stores_the_weighted_mean(as_text, as_dicts, one, other, order, most):
    model = estimate([(as_text(one), 3), (as_text(other), 1)], SYMBOLS, order, most)
    first, second = slow_kneser_ney(one, order), slow_kneser_ney(other, order)
    stored = as_dicts(model)[0]
    del stored[START,]
    assert stored == pytest.approx({x: 0.75 * first(x) + 0.25 * second(x) for x in stored})


@given(st.lists(CORPUS, max_size=3), ORDER, st.none() | st.integers(0, 30), st.floats(0, 0.9))
def test_every_context_sums_to_one(as_text, as_dicts, corpora, order, most, share):
    texts = [(as_text(corpus), weight) for weight, corpus in enumerate(corpora, 1)]
    prior = np.array([0, 0, *range(1, SYMBOLS - 1)]) / sum(range(SYMBOLS - 1))
    stored = as_dicts(estimate(texts, SYMBOLS, order, most, (prior, share)))
    for context in [(), *stored[1]]:
        total = sum(backed_off(*stored, (*context, symbol)) for symbol in PREDICTED)
        assert total == pytest.approx(1)


@pytest.mark.parametrize("most", [0, 1, 10, 100])
def test_pruning_keeps_to_its_limit_and_leaves_no_orphan(as_text, as_dicts, most):
    stored, _ = as_dicts(estimate([(as_text(varied_corpus()), 1)], SYMBOLS, 4, most))
    longer = [ngram for ngram in stored if len(ngram) > 1]
    assert most // 2 <= len(longer) <= most
    assert all(ngram[1:] in stored and ngram[:-1] in stored for ngram in longer)


def test_pruning_keeps_what_tells_most(as_text, as_dicts):
    corpus = varied_corpus() + [[5, 10, 11, 4]] * 20 + [[10, 11, 3]] * 40
    assert (10, 11) in as_dicts(estimate([(as_text(corpus), 1)], SYMBOLS, 2, 3))[0]


def test_runs_become_sentences():
    text = sentences(np.array([5, 6, 7]), np.array([2, 0, 1]))
    assert list(text) == [START, 5, 6, END, START, END, START, 7, END]
