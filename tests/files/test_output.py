import errno
import gzip
import lzma
import os
from pathlib import Path

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.folders import replacing_folder
from g2g_ngram.files.output import replacing_file

MANIFEST = '{"g2g_format": 1, "files": {"stale.bin": {}, "../result.txt": {}}}'


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "result.txt"
    path.write_text("old")
    return path


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "model"
    path.mkdir()
    (path / "manifest.json").write_text(MANIFEST)
    return path


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")])
def test_a_failure_leaves_the_old_file_and_no_other(old, failure):
    with pytest.raises(type(failure)), replacing_file(old) as stream:
        stream.write("new")
        raise failure
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing_file(link) as stream:
        stream.write(link.read_text() + " νέο\r\n")
    assert link.is_symlink()
    assert old.read_bytes() == "old νέο\r\n".encode()
    assert old.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name, module", [("a.txt.gz", gzip), ("a.xz", lzma)])
def test_the_suffix_chooses_compression(tmp_path, name, module):
    with replacing_file(tmp_path / name) as stream:
        stream.write("νέο")
    assert module.decompress((tmp_path / name).read_bytes()).decode() == "νέο"


def test_a_named_pipe_is_written_to_directly(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with replacing_file(path) as stream:
            stream.write("new")
        assert reader.read() == "new"


@pytest.mark.parametrize("name", ["/dev/full", "no/such/folder.txt"])
def test_errors_name_the_file_that_was_asked_for(tmp_path, name):
    path = tmp_path / name
    with pytest.raises(OSError) as caught, replacing_file(path) as stream:
        stream.write("new")
    assert caught.value.filename == str(path)


def test_a_models_own_files_go_and_the_users_are_kept(folder):
    (folder / "stale.bin").write_text("old")
    (folder / "notes.txt").write_text("mine")
    with replacing_folder(folder) as new:
        (new / "manifest.json").write_text("new")
        assert (folder / "manifest.json").read_text() == MANIFEST
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "manifest.json": "new",
        "notes.txt": "mine",
    }
    assert list(folder.parent.iterdir()) == [folder]


def test_an_interrupted_swap_puts_the_old_folder_back(folder, monkeypatch):
    rename = Path.rename
    with pytest.raises(KeyboardInterrupt), replacing_folder(folder) as new:

        def interrupted(path, target):
            if path == new:
                raise KeyboardInterrupt
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", interrupted)
        (new / "manifest.json").write_text("new")
    assert (folder / "manifest.json").read_text() == MANIFEST
    assert list(folder.parent.iterdir()) == [folder]


def test_a_folder_of_other_things_is_refused(old):
    with pytest.raises(InputError, match="holds other files"), replacing_folder(old.parent):
        pass


@pytest.mark.parametrize(
    "manifest", [b'{"name": "app", "files": {}}', b'["g2g_format"]', b"g2g_format", b"\xff", b""]
)
def test_another_programs_manifest_makes_no_model(folder, manifest):
    (folder / "manifest.json").write_bytes(manifest)
    with pytest.raises(InputError, match="of a g2g model"), replacing_folder(folder) as new:
        (new / "manifest.json").write_text("new")
    assert (folder / "manifest.json").read_bytes() == manifest


def test_a_users_file_is_not_lost_to_a_new_one_of_its_name(folder):
    (folder / "rules.tsv").write_text("mine")
    with pytest.raises(InputError, match=r"rules\.tsv: is no"), replacing_folder(folder) as new:
        (new / "rules.tsv").write_text("new")
    assert (folder / "rules.tsv").read_text() == "mine"
    assert list(folder.parent.iterdir()) == [folder]
