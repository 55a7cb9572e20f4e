"""The walk over the trie against typing every word of the lexicon in every way."""

import math
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, DamerauLevenshtein

RULES = {
    **{("a", "α"): 0.7, ("b", "α"): 0.2, ("ca", "α"): 0.1},
    **{("b", "β"): 0.6, ("ab", "β"): 0.3, ("", "β"): 0.1},
    **{("c", "γ"): 0.9, ("bca", "γ"): 0.1},
}
ONE_TO_ONE = {("a", "α"): 1, ("b", "β"): 1, ("c", "γ"): 0.5, ("d", "γ"): 0.5}
EDITS = dict.fromkeys(("extra_letter", "missing_letter", "wrong_letter", "swapped_letters"), -3.0)


def random_words(count, shortest, longest):
    chance = random.Random(count)
    lengths = (chance.randint(shortest, longest) for _ in range(count))
    return sorted({"".join(chance.choices("αβγ", k=length)) for length in lengths})


def typings(word, rules):
    """Each way to type the word, with the log probability of its likeliest derivation."""
    best = {}
    for units in product(*([unit for unit in rules if unit[1] == letter] for letter in word)):
        typed = "".join(typed for typed, _ in units)
        best[typed] = max(best.get(typed, -math.inf), sum(math.log(rules[x]) for x in units))
    return best


def lexicon_readings(model, typed):
    """What the model is told never to do may still be tried, at a huge cost."""
    found = model.candidates(typed, 100)
    return {word.text: word for word in found if word.source == "lexicon" and word.score > -500}


@st.composite
def slips(draw, texts, most):
    text = draw(st.sampled_from(sorted(texts)))
    for _ in range(draw(st.integers(0, most))):
        at, letter = draw(st.integers(0, len(text) - 1)), draw(st.sampled_from("abcd"))
        head, rest = text[:at], text[at:]
        changed = [rest[1:], letter + rest, letter + rest[1:], rest[:2][::-1] + rest[2:]]
        text = head + draw(st.sampled_from(changed))
    return text


@pytest.fixture(scope="module")
def exact(exhaustive):
    words = random_words(60, 1, 5)
    model = exhaustive(RULES, {"lexicon": "\n".join(words)})
    return model, {word: typings(word, RULES) for word in words}


@pytest.fixture(scope="module", params=[(1, 20, 6, 6), (2, 12, 11, 11)], ids=["one", "two"])
def forgiving(exhaustive, request):
    edits, *shape = request.param
    words = random_words(*shape)
    search = {"edits": edits, "edit_threshold": -1.0}
    model = exhaustive(ONE_TO_ONE, {"lexicon": "\n".join(words)}, weights=EDITS, search=search)
    return model, {word: typings(word, ONE_TO_ONE) for word in words}, edits


@given(st.text("abc", min_size=1, max_size=7))
def test_it_finds_every_word_that_can_be_typed_so_at_its_best_cost(exact, typed):
    model, lexicon = exact
    expected = {word: ways[typed] for word, ways in lexicon.items() if typed in ways}
    found = {text: word.parts["rules"] for text, word in lexicon_readings(model, typed).items()}
    assert found == pytest.approx(expected, abs=0.02)


@given(st.data())
def test_edits_reach_the_words_within_their_distance(forgiving, data):
    model, lexicon, edits = forgiving
    typed = data.draw(slips({way for ways in lexicon.values() for way in ways}, 2))

    def within(metric, most):
        near = (w for w in lexicon for way in lexicon[w] if metric.distance(typed, way) <= most)
        return set(near)

    found = lexicon_readings(model, typed)
    # A real word need not be taken for a slip. The two distances differ only where one edit
    # changes letters that another has swapped.
    needed = within(OSA, 0) or within(OSA, edits)
    assert needed <= found.keys() <= within(DamerauLevenshtein, edits)
    for word in found.values():
        assert sum(step.operation != "rule" for step in word.rules) <= edits


@pytest.mark.parametrize("typed", ["ne7o", "kal777ra", "the1o"])
def test_a_digit_that_no_rule_reads_is_not_taken_for_a_letter(tiny, typed):
    digits = [character for character in tiny.convert(typed) if character.isdigit()]
    assert digits == [character for character in typed if character.isdigit()]
