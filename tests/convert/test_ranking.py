import pytest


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


@pytest.mark.parametrize("rank", ["distance", "likelihood"])
def test_the_nearest_words_stand_in_where_the_rules_reach_none(slang, rank):
    assert best(slang, "aslamtta", rank)[0] == "salamat"


def test_a_line_keeps_what_lies_between_its_words(slang):
    readings = slang.nbest(" bkt,  salamt 12! ", 3, literal=True, rank="distance")
    assert readings[0].text == " bkit,  salamat 12! "
    assert [x.score for x in readings] == sorted((x.score for x in readings), reverse=True)
    assert [x.text for x in slang.nbest("", 3, rank="distance")] == [""]
