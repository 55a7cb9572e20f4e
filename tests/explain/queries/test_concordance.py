from itertools import repeat

import pytest

from g2g_ngram import InputError
from g2g_ngram.explain import concordance
from g2g_ngram.files.corpora import Message


def keywords(model, corpus, **asked):
    return [f"{x.left}[{x.keyword}]{x.right}" for x in concordance(model, corpus, **asked)]


def test_each_use_has_its_text_and_place(tiny):
    found = concordance(tiny, ["ola kala", "den THelo, 8elw"], standard="Θ", width=4)
    uses = list(found)
    assert [x[1:6] for x in uses] == [
        (2, None, "den ", "TH", "elo,"),
        (2, None, "lo, ", "8", "elw"),
    ]
    assert uses[1][6:] == ("8", "θ", "^", "ελω$", "8elw", "θέλω", "model", 1)
    assert found.counts == {("th", "θ"): 1, ("8", "θ"): 1}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"typed": "the"}, ["[the]lo polh"]),
        ({"standard": "ελώ"}, ["th[elo] polh"]),
        ({"typed": "h"}, ["thelo pol[h]"]),
        ({"typed": "o", "standard": "ω"}, ["thel[o] polh"]),
        ({"typed": "o", "context": "_C"}, ["thelo p[o]lh"]),
        ({"typed": "lo", "context": "V_$"}, ["the[lo] polh"]),
        ({"typed": "op"}, []),
    ],
)
def test_a_spelling_is_whole_units_of_one_word(tiny, asked, expected):
    assert keywords(tiny, ["thelo polh"], **asked) == expected


def test_a_reference_decides_over_the_model(tiny, tmp_path):
    (tmp_path / "pairs.tsv").write_text("i poli\tη πολύ\t3\nxxl poli\tάλλη πόλη\n", "utf-8")
    found = concordance(tiny, tmp_path / "pairs.tsv", standard="υ")
    assert [(x.line, x.keyword, x.aligned_with) for x in found] == [(1, "i", "reference")]
    assert found.counts.total() == 3


def test_a_letter_that_was_not_typed(tiny):
    model = tiny.edited(rules=[("", "ν")])
    corpus = [Message("de thelo", "δεν θέλω")]
    assert keywords(model, corpus, typed="") == ["de[] thelo"]
    assert keywords(model, corpus, typed="de") == ["[de] thelo"]


def test_words_that_no_rules_spell_are_counted(tiny):
    found = concordance(tiny, [Message("thelo nerq", "θέλω νερό")], standard="ε")
    assert (len(list(found)), found.unaligned) == (1, 1)


def test_a_corpus_is_read_only_as_far_as_needed(tiny):
    assert next(concordance(tiny, repeat("thelo"), typed="th")).line == 1


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({}, "give the typed letters"),
        ({"typed": "", "standard": "∅"}, "both be nothing"),
        ({"standard": "th"}, "'t' is no standard letter"),
        ({"typed": "θ"}, "not a typed one"),
        ({"typed": "a", "context": "_X"}, "cannot be understood"),
    ],
)
def test_a_bad_question_is_refused_before_any_reading(tiny, asked, cause):
    with pytest.raises(InputError, match=cause):
        concordance(tiny, [], **asked)


def test_one_str_is_no_corpus(tiny):
    with pytest.raises(TypeError, match="give a file as a Path"):
        concordance(tiny, "chat.txt", typed="a")
