"""Viterbi, n-best and posteriors against scoring every sentence that a line could be."""

import math
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.tables.ngrams import symbol_scores

RULES = {("a", "α"): 0.8, ("b", "α"): 0.2, ("a", "β"): 0.3, ("b", "β"): 0.7}
WORDS = ["α", "β", "αα", "αβ", "βα", "ββ"]
LINES = st.lists(st.text("ab", min_size=1, max_size=2), min_size=1, max_size=5)
ROUNDING = 0.03  # a rule's cost is stored in steps of 1/256


@pytest.fixture(scope="module", params=[1, 2, 3, 4], ids="order {}".format)
def model(exhaustive, request):
    chance = random.Random(request.param)
    lines = (chance.choices(WORDS, range(1, 7), k=chance.randint(1, 6)) for _ in range(60))
    corpus = "\n".join(map(" ".join, lines))
    return exhaustive(RULES, {"corpus": corpus}, order=request.param)


def every_sentence(model, typed):
    arrays, vocabulary = model.contents.arrays, model.contents.vocabulary
    scores = {}
    for words in product(*([word for word in WORDS if len(word) == len(x)] for x in typed)):
        units = zip("".join(typed), "".join(words), strict=True)
        scores[" ".join(words)] = sum(math.log(RULES[unit]) for unit in units) + sum(
            symbol_scores(
                arrays["words-entries"], arrays["words-links"], map(vocabulary.index, words)
            )
        )
    return scores


@given(LINES)
def test_the_output_is_the_best_sentence(model, typed):
    scores = every_sentence(model, typed)
    assert scores[model.convert(" ".join(typed), literal=True)] > max(scores.values()) - ROUNDING


@given(LINES, st.integers(1, 30))
def test_the_n_best_are_the_best_in_order(model, typed, count):
    scores = every_sentence(model, typed)
    found = model.nbest(" ".join(typed), count, literal=True)
    assert len({reading.text for reading in found}) == len(found)
    listed = [reading.score for reading in found]
    assert listed == pytest.approx([scores[reading.text] for reading in found], abs=ROUNDING)
    assert listed == pytest.approx(sorted(scores.values(), reverse=True)[:count], abs=ROUNDING)


@given(LINES)
def test_a_candidates_probability_is_the_share_of_the_sentences_with_it(model, typed):
    odds = {text: math.exp(score) for text, score in every_sentence(model, typed).items()}
    total = sum(odds.values())
    for place, token in enumerate(model.explain(" ".join(typed), literal=True).tokens):
        for word in token.candidates:
            share = sum(odds[text] for text in odds if text.split()[place] == word.text) / total
            assert word.probability == pytest.approx(share, abs=0.01)
