import pickle

import g2g_ngram as g2g


def test_a_widened_model_shows_more_candidates_and_stays_wide():
    model = g2g.load()
    narrow = [candidate.text for candidate in model.candidates("kali", 32)]
    for wide in (model.widened(), pickle.loads(pickle.dumps(model.widened().edited()))):
        found = [candidate.text for candidate in wide.candidates("kali", 32)]
        assert found[0] == narrow[0]
        assert set(found) > set(narrow)
