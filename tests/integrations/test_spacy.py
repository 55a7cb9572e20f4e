import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("g2g_ngram.integrations.spacy")


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("el")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "στην Αθήνα"}])
    nlp.add_pipe("g2g", first=True)
    return nlp


def test_a_greek_pipeline_points_into_the_typed_text(nlp, model):
    text = " 😀 8a  pame\r\nmeta stin athina? https://example.org/a \n"
    doc = nlp(text)
    assert (doc.text, doc._.typed) == (model.convert(text), text)
    assert [token._.typed for token in doc if not token.is_space] == [
        *("😀", "8a", "pame", "meta", "stin", "athina", "?", "https://example.org/a")
    ]
    [place] = doc.ents
    assert text[slice(*place._.typed_span)] == place._.typed == "stin athina"


def test_words_that_were_typed_as_one_share_it(tmp_path):
    (tmp_path / "words.tsv").write_bytes("zzz\tπάω για ύπνο\n".encode())
    nlp = spacy.blank("el")
    nlp.add_pipe("g2g", config={"words": [str(tmp_path / "words.tsv")], "literal": True})
    nlp.to_disk(tmp_path / "pipeline")
    doc = spacy.load(tmp_path / "pipeline")("zzz")
    assert doc.text == "πάω για ύπνο"
    assert [token._.typed_span for token in doc] == [(0, 3)] * 3


@pytest.mark.parametrize("processes", [1, 2])
def test_a_stream_keeps_its_contexts(nlp, processes):
    docs = nlp.pipe([("kalimera", 1), ("", 2)], as_tuples=True, n_process=processes)
    found = [(doc.text, [token._.typed for token in doc], context) for doc, context in docs]
    assert found == [("Καλημέρα", ["kalimera"], 1), ("", [], 2)]
