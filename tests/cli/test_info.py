import json
import shutil

import pytest


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny.folder.path, tmp_path / "model")


def test_it_names_the_sources_and_their_licences(g2g, greek):
    shown = g2g("info").stdout
    assert "Greeklish to Greek" in shown
    assert all(source["licence"] in shown for source in greek.folder.manifest["sources"])


def test_json_is_the_manifest(g2g, tiny):
    assert json.loads(g2g("info", "--model", tiny.folder.path, "--json").stdout) == (
        tiny.folder.manifest
    )


def test_verify_finds_a_changed_byte(g2g, refused, folder):
    assert g2g("info", "--model", folder, "--verify").exit_code == 0
    with (folder / "trie.bin").open("r+b") as file:
        file.write(b"\xff")
    assert "trie.bin: the checksum is wrong" in refused("info", "--model", folder, "--verify")


def test_a_manifest_without_its_sources_is_one_line(refused, tiny, folder):
    (folder / "manifest.json").write_text(json.dumps(tiny.folder.manifest | {"sources": None}))
    assert "manifest.json: is damaged" in refused("info", "--model", folder)
