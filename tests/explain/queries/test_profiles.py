import pytest

from g2g_ngram.explain import export_profiles, profile

TEXTS = [
    ("ann", "thelo nero\nthelo psomi"),
    ("bob", "8elw nero please"),
    ("bob", "thelw εδώ"),
    ("bob", " "),
]


def test_the_corpus_and_each_writer(tiny):
    corpus, bob, ann = profile(tiny, TEXTS)
    assert [x[:3] for x in (corpus, bob, ann)] == [(None, 4, 9), ("bob", 2, 5), ("ann", 2, 4)]
    assert corpus.spellings["θ"] == {"th": 3, "8": 1}
    assert (ann.spellings["ω"], bob.spellings["ω"]) == ({"o": 3}, {"w": 2})
    assert bob.languages == {"typed": 0.6, "standard": 0.2, "foreign": 0.2}
    # Bob repeats two letters that leave a choice: ω the same way, θ not.
    assert (ann.consistency, bob.consistency) == (1, 0.5)


def test_abbreviations_and_typos_add_no_spellings(tiny):
    [corpus] = profile(tiny, ["kalimerra kalimbra"])
    assert set(corpus.spellings.get("ε", {})) <= {"e"}
    assert "ο" not in profile(tiny, ["tpt"])[0].spellings


def test_no_text(tiny):
    [corpus] = profile(tiny, [])
    assert (corpus.words, corpus.consistency, corpus.styles, corpus.spellings) == (0, None, {}, {})


def test_styles(greek):
    [corpus] = profile(greek, ["8elw na er8w alla den 3erw pote", "ok"])
    assert max(corpus.styles, key=corpus.styles.get) == "visual"
    assert sum(corpus.styles.values()) == pytest.approx(1)


def test_a_writers_name_stays_text_in_a_spreadsheet(tiny):
    table = export_profiles(profile(tiny, [("=1+1", "8elw")]), "csv")
    assert "'=1+1,θ,8,1,1," in table
