import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import g2g_ngram
from g2g_ngram import ModelError
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.folder import FORMAT, MANIFEST, open_folder


def test_a_model_of_format_1_still_opens(data_folder, tmp_path):
    shutil.unpack_archive(data_folder / "format-1.zip", tmp_path)
    model = g2g_ngram.load(tmp_path / "format-1")
    assert model.folder.manifest["g2g_format"] == 1
    assert model.convert("i poli ine poli kali?") == "Η πόλη είναι πολύ καλή;"
    assert model.explain("den thelo tpt").tokens[2].candidates[0].source == "word rule"
    assert model.knows("Μαρία")


def test_format_1_keeps_its_rules_with_context_and_its_sequence_model(data_folder, tmp_path):
    """The output and the parts are those that version 0.1.0 gives."""
    shutil.unpack_archive(data_folder / "format-1-sequence.zip", tmp_path)
    model = g2g_ngram.load(tmp_path / "format-1-sequence")
    assert model.convert("kamatee nurimaatu tarik", literal=True) == "कमति नुरिमातु तरिक"
    winner = model.explain("kamatee").tokens[0].candidates[0]
    assert winner.score == pytest.approx(-17.8071, abs=1e-3)
    assert winner.parts["rules"] == pytest.approx(-1.4734, abs=1e-3)
    assert winner.parts["sequence"] == pytest.approx(-8.2316, abs=1e-3)
    assert len(model.contents.rules) == 140


def test_the_model_that_ships_is_whole_and_small(greek):
    assert sum(map(len, greek.folder.files.values())) < 32e6


def test_training_gives_the_same_bytes_every_time(tiny, data_folder, tmp_path):
    command = [sys.executable, "-m", "g2g_ngram", "train", data_folder / "tiny/recipe.toml"]
    # Enough pairs for some to be held out and tuned on.
    words = [entry.word.lower() for entry in tiny.contents.lexicon]
    latin = str.maketrans("αβγδεζηθικλμνξοπρστυφχψω", "avgdezh8iklmn3oprstyfxcw")
    pairs = "".join(f"{tiny.fold(word).translate(latin)}\t{word}\n" for word in words)
    (tmp_path / "pairs.tsv").write_bytes(pairs.encode())
    models = []
    for seed in "12":
        subprocess.run(
            [*command, "--pairs", tmp_path / "pairs.tsv", "-o", tmp_path / seed],
            env={**os.environ, "PYTHONHASHSEED": seed},
            check=True,
        )
        models.append({path.name: path.read_bytes() for path in (tmp_path / seed).iterdir()})
    assert "tuning" in json.loads(models[0][MANIFEST])
    assert models[0] == models[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"g2g_format": FORMAT + 1}), f"has format {FORMAT + 1}.*upgrade g2g-ngram"),
        ('{"name": "a web app"}', "not the manifest of a g2g-ngram model"),
        ("[]", "not the manifest of a g2g-ngram model"),
        ('{"g2g_format": 1, "files": {}}', "is damaged"),
        ('{"g2g_format": 1, "fi', "is not JSON"),
        ("[" * 100_000, "is not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_manifest_that_is_not_ours_is_named(copy, content, message):
    (copy / MANIFEST).write_text(content)
    with pytest.raises(ModelError, match=message):
        g2g_ngram.load(copy)


def test_a_manifest_cannot_name_a_file_outside_its_folder(copy):
    manifest = open_folder(str(copy)).manifest
    manifest["files"]["../trie.bin"] = manifest["files"]["trie.bin"]
    (copy / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match="no proper entry"):
        g2g_ngram.load(copy)


@pytest.mark.parametrize("name", ["missing", ".", "file"])
def test_what_is_no_model_folder_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="is no model folder"):
        g2g_ngram.load(tmp_path / name)


def test_a_manifest_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / MANIFEST).mkdir()
    with pytest.raises(ModelError, match=MANIFEST):
        g2g_ngram.load(tmp_path)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"\0")])
def test_a_missing_or_truncated_array_is_named(copy, damage):
    for path in sorted(copy.glob("*.bin"), reverse=True):
        damage(path)
        with pytest.raises(ModelError, match=path.name):
            g2g_ngram.load(copy)


def test_one_changed_bit_in_any_file_is_found_at_load(copy, data_folder, tmp_path):
    shutil.unpack_archive(data_folder / "format-1.zip", tmp_path)
    for folder in copy, tmp_path / "format-1":
        for name in open_folder(str(folder)).manifest["files"]:
            if whole := (folder / name).read_bytes():
                (folder / name).write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
                with pytest.raises(ModelError, match=f"{name}: the checksum is wrong"):
                    g2g_ngram.load(folder)
                (folder / name).write_bytes(whole)


def test_a_model_in_use_survives_being_trained_again(copy, tiny, tmp_path):
    model = g2g_ngram.load(copy)
    pickled = pickle.dumps(model)
    (tmp_path / "other.tsv").write_text("voda\tвода\n", encoding="utf-8")
    g2g_ngram.train(copy, pairs=tmp_path / "other.tsv")
    assert model.explain("den thelo tpt") == tiny.explain("den thelo tpt")
    assert (model.knows("νερό"), model.knows("вода")) == (True, False)
    assert model.edited([ListedWord("ζωή")]).convert("zoi") == "Ζωή"
    with pytest.raises(ModelError, match="is not the model that was pickled"):
        pickle.loads(pickled)
