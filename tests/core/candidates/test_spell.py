"""The spelling beam against reading a token in every way."""

import math
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram import Model

RULES = {
    **{("a", "α"): 0.7, ("b", "α"): 0.2, ("ca", "α"): 0.1},
    **{("b", "β"): 0.6, ("ab", "β"): 0.3, ("", "β"): 0.1},
    **{("c", "γ"): 0.5, ("abca", "γ"): 0.5},
}
WORDS = sorted({"".join(random.Random(x).choices("αβγ", k=1 + x % 5)) for x in range(80)})
BEAM_ALONE = {"lexicon_beam": 1, "lexicon_walk": 0, "spelling_beam": 32, "spelling_margin": 100.0}
TOKENS = st.text("abc", min_size=1, max_size=9)


def readings(typed, may_be_untyped=True):
    """Each spelling with its rules' log probability. No two untyped letters stand together."""
    if not typed:
        yield "", 0
    for (part, standard), probability in RULES.items():
        if typed.startswith(part) and (part or may_be_untyped):
            for rest, score in readings(typed[len(part) :], bool(part)):
                yield standard + rest, score + math.log(probability)


def found(model, typed, source):
    words = model.candidates(typed, 100)
    return {x.text: x.parts["rules"] for x in words if x.source == source and not x.pruned}


def searching(model, **settings):
    folder = model.folder
    search = folder.manifest["search"]
    try:
        folder.manifest["search"] = search | settings
        return Model(folder)
    finally:
        folder.manifest["search"] = search


@pytest.fixture(scope="module")
def lexical(exhaustive):
    return exhaustive(RULES, {"lexicon": "\n".join(WORDS)}, search=BEAM_ALONE)


@pytest.fixture(scope="module")
def free(exhaustive):
    search = BEAM_ALONE | {"spelling_floor": -1e5, "spellings": 32}
    return exhaustive(RULES, {"lexicon": "γγγγγγγγ"}, weights={"unknown": 0.0}, search=search)


@pytest.fixture(scope="module")
def narrow(train_on):
    """A model with windows, whose beams are too small for all spellings."""
    chance = random.Random(0)
    words = ["".join(chance.choices("αβγ", k=chance.randint(2, 7))) for _ in range(600)]
    ways = {letter: [typed for typed, x in RULES if x == letter] for letter in "αβγ"}
    pairs = (f"a{''.join(chance.choice(ways[x]) for x in word)}\tα{word}" for word in words)
    search = BEAM_ALONE | {"spelling_beam": 3, "spelling_margin": 3.0, "join": 1}
    return train_on({"pairs": "\n".join(pairs)}, search=search, word_rules=0)


@given(st.text("abc", min_size=1, max_size=5))
def test_along_the_lexicon_it_finds_every_word_at_its_best_cost(lexical, typed):
    expected = {word: score for word, score in sorted(readings(typed)) if word in WORDS}
    words = {x: score for x, score in found(lexical, typed, "lexicon").items() if x in expected}
    assert words == pytest.approx(expected, abs=0.02)


@given(st.text("abc", min_size=1, max_size=6))
def test_freely_it_finds_the_likeliest_spelling(free, typed):
    best = max(score for _, score in readings(typed))
    assert max(found(free, typed, "unknown").values()) == pytest.approx(best, abs=0.02)


@given(TOKENS, st.lists(st.text("abc'q", max_size=5), min_size=2, max_size=4), st.integers(0, 7))
def test_the_token_before_changes_nothing(narrow, start, endings, stretch):
    tokens = [start + start[-1] * stretch + ending for ending in endings]

    def scored(model, token):
        return [(x.text, x.score) for x in model.nbest(token, 20)]

    in_turn = searching(narrow)
    assert [scored(in_turn, x) for x in tokens] == [scored(searching(narrow), x) for x in tokens]


def test_without_the_walk_no_word_is_split(exhaustive):
    def converted(walk):
        search, weights = BEAM_ALONE | {"lexicon_walk": walk}, {"split": -1.0}
        return exhaustive(RULES, {"lexicon": "γαγ"}, weights=weights, search=search).convert(
            "caccac"
        )

    assert converted(1).lower() == "γαγ γαγ"
    assert " " not in converted(0)


@pytest.mark.parametrize(("gain", "is_spelt"), [(0.0, True), (0.5, False), (100.0, True)])
def test_a_word_that_gains_enough_by_being_known_is_not_spelt(exhaustive, gain, is_spelt):
    weights = {"unknown": -5.0, "known_spelling": 0.1, "unknown_spelling": 0.1}
    search = BEAM_ALONE | {"spelling_floor": -1e5, "spelling_gain": gain}
    lexicon = "\n".join(map("".join, product("αβγ", repeat=2)))
    model = exhaustive(RULES, {"lexicon": lexicon}, weights=weights, search=search)
    assert bool(found(model, "cb", "unknown")) == is_spelt
