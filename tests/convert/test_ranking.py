import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import DamerauLevenshtein

from g2g_ngram.cli.convert import command
from g2g_ngram.convert.nearest import NearestWords

simple_ranks = pytest.mark.parametrize("rank", ["distance", "likelihood"])


@pytest.fixture(scope="module")
def slang(train_on):
    mapping = "a\ta\t1\n\ta\t9\ni\ti\t2\n\ti\t1\n"
    lexicon = "bakata\t1\nbkit\t1\nbakit\t100000\nsalamat\t5\nsalapi\t5\n"
    return train_on({"mapping": mapping, "lexicon": lexicon}, search={"margin": 40.0})


def best(model, word, rank):
    return [candidate.text for candidate in model.candidates(word, rank=rank)]


def test_each_ranker_has_its_own_favourite(slang):
    favourites = {
        rank: best(slang, "bkt", rank)[0] for rank in ("combined", "distance", "likelihood")
    }
    assert favourites == {"combined": "bakit", "distance": "bkit", "likelihood": "bakata"}


def test_a_distance_is_the_whole_score(slang):
    scores = {x.text: x.score for x in slang.candidates("bkt", rank="distance")}
    assert scores == {"bkit": -1, "bakit": -2, "bakata": -3}


@simple_ranks
def test_the_nearest_words_stand_in_where_the_rules_reach_none(slang, rank):
    assert best(slang, "aslamtta", rank)[0] == "salamat"


def test_a_line_keeps_what_lies_between_its_words(slang):
    readings = slang.nbest(" bkt,  salamt 12! ", 3, literal=True, rank="distance")
    assert readings[0].text == " bkit,  salamat 12! "
    assert [x.score for x in readings] == sorted((x.score for x in readings), reverse=True)
    assert [x.text for x in slang.nbest("", 3, rank="distance")] == [""]


@simple_ranks
@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("steile email", "Στείλε email"),
        ("I think this is the best", "I think this is the best"),
        ("des https://example.org/a :) 12 καλα", "Δες https://example.org/a :) 12 καλα"),
        ("thelw nero? THELW. pame stin athina", "Θέλω νερό; ΘΕΛΩ. Πάμε στην Αθήνα"),
        ("to tilefono mou", "Το τηλέφωνό μου"),
        ("o Karampournopoulos", "Ο Καραμπουρνόπουλος"),
    ],
)
def test_across_scripts_only_the_choice_of_words_differs(greek, rank, typed, standard):
    assert [greek.nbest(typed, k, rank=rank)[0].text for k in (1, 3)] == [standard] * 2


@simple_ranks
def test_a_foreign_word_is_its_own_candidate(greek, rank):
    assert best(greek, "email", rank) == ["email"]


@simple_ranks
def test_the_choice_ignores_the_context(greek, rank):
    def last_words(convert):
        return {convert(line).split()[-1] for line in ("den irthe kaneis", "ti tha kaneis")}

    assert len(last_words(greek.convert)) == 2
    assert len(last_words(lambda line: greek.nbest(line, 1, rank=rank)[0].text)) == 1


@pytest.mark.parametrize(("typed", "word"), [("kalimera", "καλημέρα"), ("stoxos", "στόχος")])
def test_across_scripts_the_distance_is_from_the_plain_spelling(greek, typed, word):
    scores = {x.text: x.score for x in greek.candidates(typed, rank="distance")}
    assert scores[word] == -word.count("η")


@simple_ranks
def test_the_command_keeps_tabs_and_line_ends(tmp_path, rank):
    path = tmp_path / "a.txt"
    path.write_bytes(b"steile\temail\r\n\r\nnero")
    result = CliRunner().invoke(command, [str(path), "--rank", rank])
    assert result.stdout_bytes.decode() == "Στείλε\temail\r\n\r\nΝερό"


SHORT_WORDS = st.text("abcdAα", max_size=6)


@given(st.lists(SHORT_WORDS), SHORT_WORDS, st.integers(1, 4))
def test_the_nearest_words_are_those_of_a_full_search(words, text, count):
    everything = [(DamerauLevenshtein.distance(text, x), at) for at, x in enumerate(words)]
    assert NearestWords(words).find(text, count) == sorted(everything)[:count]
