from collections import Counter

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.synthesize import Typist
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule

TABLE = Mapping(
    ("sound", "shape"),
    {
        ("th", "θ"): (1, 0),
        ("8", "θ"): (0, 1),
        ("a", "α"): (1, 1),
        ("s", "σ"): (1, 1),
        ("i", "η"): (3, 3),
        ("h", "η"): (1, 1),
    },
)


def typed(text, **choices):
    return Typist.of_mapping(TABLE, **choices).type(text)


def by_rules(text, *rules):
    return Typist(Rulebook(Alphabet(RESERVED + "αβ", "", "αβ"), rules), {}).type(text)


def test_case_marks_and_final_forms_follow_the_plain_letter():
    assert typed("Θάς ΘΑΣ θας, ok 😀\r\n", style="sound") == "Thas THAS thas, ok 😀\r\n"


def test_spellings_are_drawn_by_their_weight():
    assert Counter(typed("η" * 4000))["i"] == pytest.approx(3000, abs=120)


def test_each_line_keeps_to_one_style():
    assert set(typed("θαθαθ\n" * 40).split()) == {"thathath", "8a8a8"}


@pytest.mark.parametrize(("noise", "left"), [(0, 4), (25, 3), (50, 2), (100, 0)])
def test_noise_is_the_share_of_a_lines_distinct_letters(noise, left):
    for line in typed("θασηθαση\n" * 20, noise=noise).split():
        assert len(set(line) & set("θαση")) == left


def test_the_seed_decides_and_the_blocks_do_not():
    lines = ["θηση ηθη\n", "\n", "σηθηθη\n"] * 5
    typist = Typist.of_mapping(TABLE, seed=1, noise=70)
    assert "".join(map(typist.type, lines)) == typed("".join(lines), seed=1, noise=70)
    assert typed("".join(lines), seed=1) != typed("".join(lines), seed=2)


def test_a_digraph_is_typed_whole_as_often_as_its_rules_say():
    rules = [Rule("x", "αβ", probability=0.5), Rule("b", "β", probability=1)]
    rules += [Rule(letter, "α", probability=0.5) for letter in "ae"]
    counts = Counter(by_rules("αβ " * 4000, *rules).split())
    assert counts == pytest.approx({"x": 2000, "ab": 1000, "eb": 1000}, abs=130)


def test_letters_are_dropped_and_added():
    rules = Rule("", "α", probability=1), Rule("b", "β", probability=1)
    assert by_rules("αβα", *rules) == "b"
    assert by_rules("αβ β", *rules, Rule("e", "", after="β", probability=1)) == "eb eb"


def test_pairs_have_two_columns_whatever_the_text_holds():
    assert Typist.of_mapping(TABLE).pairs("α\tσ\n\n ας \n") == "a s\tα σ\nas\tας\n"


@pytest.mark.parametrize(
    ("standard", "expected"),
    [
        ("αύριο αυτό Ευάγγελος ευχή ηύρα ταυ", "avrio afto Evangelos efchi ivra taf"),
        ("μπαμπάς παμπ ντους γκρι", "bampas pab ntous gkri"),
        ("άυλος προϋπόθεση Ταΰγετος", "aylos proypothesi Taygetos"),
        ("σφίγξ άγχος ΨΥΧΗ Ψυχή", "sfinx anchos PSYCHI Psychi"),
    ],
)
def test_elot_743(standard, expected):
    assert {typed(standard, style="elot743", seed=seed) for seed in range(5)} == {expected}


def test_an_unknown_style_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="sound, shape, elot743"):
        typed("α", style="loud")
