import pytest
from rapidfuzz.distance import DamerauLevenshtein

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.inputs import read_inputs
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.made_pairs import hold_out_sentences, sampled_words, with_slips
from g2g_ngram.learn.progress import Progress

WORDS = ["ба", "бе", "би", "бо", "бу", "да", "де", "ди", "до", "ду"]


@pytest.fixture
def data(tmp_path):
    texts = {
        "mapping": "a\tа",
        "corpus": "".join(f"тук {word}\n" for word in WORDS),
        "lexicon": "тук\t10\n" + "".join(f"{word}\t1\n" for word in WORDS),
    }
    for role, text in texts.items():
        (tmp_path / role).write_text(text, "utf-8")
    recipe = Recipe().adding({role: tmp_path / role for role in texts})
    return read_inputs(recipe, Progress()).standard


def test_held_out_words_also_leave_a_list_that_was_counted_from_the_corpus(data):
    rest, lines = hold_out_sentences(data, 1000)
    assert [line.split() for line in lines] == [["тук", "бу"], ["тук", "ду"]]
    assert set(rest.frequencies[0].counts) == {"тук", *WORDS} - {"бу", "ду"}
    assert len(rest.corpora[0][0]) == 0.8 * len(data.corpora[0][0])


def test_sampled_words_are_words_and_differ(data):
    assert sorted(sampled_words(data, 1000)) == sorted(["тук", *WORDS])


def test_a_few_words_get_a_slip_and_no_answer_does():
    slipped = with_slips([Pair("abcde fghij", ("answer",), 1, 0)] * 1000)
    assert {pair.standards for pair in slipped} == {("answer",)}
    assert 30 < sum(DamerauLevenshtein.distance(x.typed, "abcde fghij") for x in slipped) < 100
