import pickle

import g2g_ngram as g2g


def test_a_widened_model_shows_more_candidates_and_stays_wide():
    model = g2g.load()
    narrow = [
        candidate.text for candidate in model.explain("kali", pruned=False).tokens[0].candidates
    ]
    for wide in (model.widened(), pickle.loads(pickle.dumps(model.widened().edited()))):
        found = [candidate.text for candidate in wide.explain("kali").tokens[0].candidates]
        assert found[0] == narrow[0]
        assert set(found) > set(narrow)


def test_candidates_go_on_past_those_that_converting_keeps():
    found = g2g.load().candidates("kali", 4)
    assert {"καλή", "καλοί", "καλεί"} <= {candidate.text for candidate in found}
    assert [x.score for x in found] == sorted((x.score for x in found), reverse=True)
