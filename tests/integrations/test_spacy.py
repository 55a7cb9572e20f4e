import shutil
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from g2g_ngram import G2GError, InputError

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


def typed_tokens(doc):
    for token in doc:
        assert doc._.typed[slice(*token._.typed_span)] == token._.typed
    return [token._.typed for token in doc]


def test_merging_and_splitting(nlp):
    doc = nlp("8a pame stin athina https://example.org")
    assert doc[2]._.typed == "stin"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["πά", "με"], [(doc[1], 0)] * 2)
        retokenizer.split(doc[3], ["https://", "example.org"], [(doc[3], 0)] * 2)
    assert typed_tokens(doc) == ["8a", "pame", "pame", "stin athina", "https://", "example.org"]
    assert doc[2:4]._.typed == "pame stin athina"


def test_a_part_as_a_doc(nlp):
    doc = nlp("thelo psomi kai pame stin athina tora")
    part = doc[3:6].as_doc(copy_user_data=True)
    assert (part._.typed, typed_tokens(part)) == ("pame stin athina ", ["pame", "stin", "athina"])
    assert typed_tokens(part[1:].as_doc(copy_user_data=True)) == ["stin", "athina"]
    bare = doc[3:6].as_doc()
    assert (bare._.typed, bare[0]._.typed, bare[:]._.typed_span) == (None, None, None)


def test_docs_that_are_joined_and_stored(nlp):
    part = nlp("thelo psomi kai nero")[2:].as_doc(copy_user_data=True)
    joined = spacy.tokens.Doc.from_docs([nlp("ti thes"), part, nlp.make_doc("x"), nlp("oxi")])
    stored = spacy.tokens.DocBin(docs=[joined], store_user_data=True).to_bytes()
    [doc] = spacy.tokens.DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert doc._.typed == "ti thes kai nero x oxi"
    assert typed_tokens(doc) == doc._.typed.split()


def test_a_saved_pipeline_needs_none_of_the_old_files(train_on, tmp_path):
    model = train_on("φιλι")
    (tmp_path / "words.txt").write_bytes("lif\tλιφη\n".encode())
    (tmp_path / "rules.tsv").write_bytes("typed\tstandard\nv\tφ\n".encode())
    config = {"words": [str(tmp_path / "words.txt")], "rules": [str(tmp_path / "rules.tsv")]}
    nlp = spacy.blank("el")
    nlp.add_pipe("g2g", config=config | {"model": model.folder.path, "literal": True})
    (tmp_path / "words.txt").unlink()
    (tmp_path / "rules.tsv").write_bytes(b"")
    again = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert again("lif vili").text == "λιφη φιλι"
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(model.folder.path)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")("lif vili").text == "λιφη φιλι"


def test_a_pipeline_saved_with_only_paths_still_loads(word_list, tmp_path):
    nlp = spacy.blank("el")
    nlp.add_pipe("g2g", config={"words": [str(word_list)]})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved" / "g2g")
    assert spacy.load(tmp_path / "saved")("zzz").text == "Ύπνος"


def test_a_missing_list_is_reported(tmp_path):
    nlp = spacy.blank("el")
    nlp.add_pipe("g2g", config={"words": [str(tmp_path / "lost.txt")]})
    assert not hasattr(nlp.get_pipe("g2g"), "model")  # spaCy asks this under some hash seeds
    with pytest.raises((OSError, G2GError), match=r"lost\.txt"):
        nlp("nero")


def test_the_work_of_earlier_components_is_not_dropped():
    nlp = spacy.blank("el")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("g2g")
    with pytest.raises(InputError, match=r"'sentencizer'.*first=True"):
        nlp("nero")


def test_the_entry_point_leads_to_the_factory():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    target = project["project"]["entry-points"]["spacy_factories"]["g2g"]
    assert EntryPoint("g2g", target, "spacy_factories").load() is spacy.registry.factories.get(
        "g2g"
    )
