import math
from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import g2g_ngram
from g2g_ngram import InputError
from g2g_ngram.convert.spellings import Speller
from g2g_ngram.explain.queries.alignment import align_words
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule
from g2g_ngram.model.tables import open_tables

ALPHABET = Alphabet(RESERVED + "αβ", "", "αβ")
SHARES = {"one": 0.7, "other": 0.3}
PROBABILITY = st.floats(0.05, 1)
RULES = st.dictionaries(
    st.tuples(st.text("ab", max_size=2), st.sampled_from(["α", "β", "αβ", "αα", ""])).filter(any),
    st.tuples(PROBABILITY, PROBABILITY, PROBABILITY),
    max_size=6,
).map(lambda units: {("a", "α"): (0.5, 0.9, 0.1), ("b", "β"): (1, 1, 1)} | units)


@pytest.fixture(scope="module")
def el():
    return g2g_ngram.load()


def texts(model, word, k=5, **choices):
    return [x.text for x in model.spellings(word, k, **choices)]


def every_path(book, word, style, at=0, may_add=True):
    if at == len(word):
        yield "", 1
    for (typed, standard), rules in book.units.items():
        if word.startswith(standard, at) and (standard or may_add):
            apart = book.apart_shares().get(word[at - 1 : at + 1], 1) if at and standard else 1
            for rest, weight in every_path(book, word, style, at + len(standard), bool(standard)):
                yield typed + rest, weight * apart * rules[b""].styles[style]


@given(RULES, st.lists(st.text("αβ", min_size=1, max_size=2), min_size=1, max_size=2))
def test_the_search_finds_what_listing_every_path_does(units, words):
    rules = [Rule(*unit, probability=x[0], styles=x[1:]) for unit, x in units.items()]
    book, expected = Rulebook(ALPHABET, rules), defaultdict(float)
    for style, share in enumerate(SHARES.values()):
        by_word = [defaultdict(float) for _ in words]
        for word, ways in zip(words, by_word, strict=True):
            paths = list(every_path(book, word, style))
            total = sum(weight for _, weight in paths)
            for typed, weight in paths:
                ways[typed] += weight / total
        for chosen in product(*(ways.items() for ways in by_word)):
            typed, weights = zip(*chosen, strict=True)
            expected[" ".join(typed)] += share * math.prod(weights)
    found = Speller(book, SHARES).spellings(" ".join(words), 8)
    best = sorted((x for typed, x in expected.items() if typed.strip()), reverse=True)
    assert [x.probability for x in found] == pytest.approx(best[:8])
    assert dict(found) == pytest.approx({x.text: expected[x.text] for x in found})


def test_a_writer_keeps_one_style_through_a_phrase():
    rules = [Rule(x, "α", probability=0.5, styles=y) for x, y in (("a", (1, 0)), ("4", (0, 1)))]
    speller = Speller(Rulebook(ALPHABET, rules), SHARES)
    assert dict(speller.spellings("αα α", 2)) == pytest.approx({"aa a": 0.7, "44 4": 0.3}, 1e-4)


def test_the_odds_of_two_spellings_are_those_that_converting_scores(el):
    contents = el.contents

    tables = open_tables(el.folder.manifest, contents.arrays)
    plain = Rulebook(contents.alphabet, [x._replace(styles=()) for x in contents.unit_rules])
    found = dict(Speller(plain, {}, tables=tables).spellings("φίλη", 100))
    one, other = (sum(x.score for x in align_words(el, y, "φίλη").steps) for y in ("fili", "filh"))
    assert math.log(found["fili"] / found["filh"]) == pytest.approx(one - other, abs=0.03)


def test_the_probabilities_of_all_spellings_sum_to_one(el):
    assert sum(x.probability for x in el.spellings("και", 100)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Θέμα", "Thema"),
        ("ΘΕΜΑ", "THEMA"),
        ("λάδι 5L, Extra 😀", "ladi 5L, Extra 😀"),
        ("τι;", "ti?"),
        ("'ναι'", "'nai'"),
        ("τε\u0301ρμα", "terma"),
        ("Ἄλφα ῥῶ ᾱ́λλα", "Alfa ro alla"),
        ("ἀπ᾽ τὸν", "ap' ton"),
    ],
)
def test_case_signs_and_marks(el, word, expected):
    assert expected in texts(el, word, 3)


def test_a_mark_parts_a_digraph(el):
    assert "pedi" in texts(el, "παιδί")
    assert "tse" not in texts(el, "τσάι", 100)
    assert "leki" not in texts(el, "λαϊκή", 100)


def test_text_without_standard_letters_has_itself(el):
    assert el.spellings("iPhone 15") == [("iPhone 15", 1)]
    assert el.spellings(" ") == []


def test_abbreviations_and_fixed_spellings_are_listed(el):
    assert "tpt" in texts(el, "τίποτα")
    assert texts(el.edited({"nike": "Νάικ"}), "Νάικ", 1) == ["Nike"]


def test_the_users_rules_add_and_forbid(el):
    edited = el.edited(rules=[("th", "θ", 0), ("6", "σ", "^", "", 0.9)])
    assert not any("th" in x for x in texts(edited, "θέμα", 100))
    assert "6as" in texts(edited, "σας")
    assert "sa6" not in texts(edited, "σας", 100)


def test_a_style_or_a_scheme_can_be_chosen(el):
    assert texts(el, "θέλω", 1, style="keyboard") != texts(el, "θέλω", 1, style="phonetic")
    assert el.spellings("Εὐαγγελία αὐτή", style="elot743") == [("Evangelia afti", 1)]


def test_a_long_text_of_near_ties_is_spelt(el):
    found = el.spellings("ξύλω " * 100, 20)
    assert len({x.text for x in found}) == 20
    assert found[-1].probability > 0


@pytest.mark.parametrize(
    ("word", "choices"), [("α " * 300, {}), ("α", {"k": 0}), ("α", {"style": "loud"})]
)
def test_what_cannot_be_done_is_refused(el, word, choices):
    with pytest.raises(InputError):
        el.spellings(word, **choices)


@given(st.text(st.characters() | st.sampled_from("αΑιυάἀᾼ'; \u0301\u0345"), max_size=12))
def test_any_text_gives_distinct_spellings_in_order(el, text):
    found = el.spellings(text, 4)
    assert len(dict(found)) == len(found) >= bool(text.strip())
    odds = [x.probability for x in found]
    assert odds == pytest.approx(sorted(odds, reverse=True))
