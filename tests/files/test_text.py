import gzip
import lzma
import os

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files import text
from g2g_ngram.files.text import TextFile, read_blocks, read_lines

SAMPLE = "ένα\r\nδύο\rτρία\x0c\u2028\n\nτέλος"


@pytest.mark.parametrize("block_bytes", [1, 2, 5, 1000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_do_not_depend_on_blocks_or_marks(tmp_path, monkeypatch, block_bytes, encoding):
    monkeypatch.setattr(text, "BLOCK_BYTES", block_bytes)
    path = tmp_path / "a.txt"
    path.write_bytes(SAMPLE.encode(encoding))
    assert "".join(read_blocks(path)) == SAMPLE
    assert list(read_lines(path)) == ["ένα", "δύο", "τρία\x0c\u2028", "", "τέλος"]


@pytest.mark.parametrize("name, compress", [("a.gz", gzip.compress), ("a.XZ", lzma.compress)])
def test_compressed_files(tmp_path, name, compress):
    path = tmp_path / name
    stored = compress(SAMPLE.encode())
    path.write_bytes(stored)
    read = []
    assert "".join(TextFile(path, on_read=read.append)) == SAMPLE
    assert sum(read) == len(stored)
    path.write_bytes(stored[:-12])
    with pytest.raises(InputError, match="cannot be decompressed"):
        list(read_blocks(path))


def test_undecodable_bytes_name_the_line_and_the_fix(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"ok\r\n" * 100_000 + "γεια".encode("cp1253"))
    with pytest.raises(InputError, match=r"a\.txt, line 100001: not UTF-8.*--encoding"):
        list(read_blocks(path))
    assert list(read_lines(path, "windows-1253"))[-1] == "γεια"


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encoding(encoding):
    with pytest.raises(InputError, match="unknown encoding"):
        read_blocks("a.txt", encoding)


def test_a_pipe_gives_lines_as_they_arrive(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as sender:
        monkeypatch.setattr("sys.stdin", stdin)
        blocks = read_blocks("-")
        sender.write(b"k\n")
        assert next(blocks) == "k\n"
        sender.write(b"one\ntw")
        assert next(blocks) == "one\n"


def test_a_very_long_line_is_one_block(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("a" * 10_000_000 + "\n")
    assert [len(block) for block in read_blocks(path)] == [10_000_001]


@pytest.mark.parametrize("sample", ["kalimera\r\nti kaneis\r\n", "ok", "k\n", "добър ден\n"])
@pytest.mark.parametrize(
    "mark, encoding",
    [("", f"utf-{bits}-{order}") for bits in (16, 32) for order in ("le", "be")]
    + [("\ufeff", "utf-32-le"), ("\ufeff", "utf-32-be")],
)
def test_wide_text_is_refused_until_its_encoding_is_named(tmp_path, sample, mark, encoding):
    path = tmp_path / "a.txt"
    path.write_bytes((mark + sample).encode(encoding))
    with pytest.raises(InputError, match=r"a\.txt, line 1: .*--encoding"):
        next(read_blocks(path))
    assert "".join(read_blocks(path, encoding)) == sample


@pytest.mark.parametrize(
    "mark, saved, named",
    [
        ("", "utf-32-le", "utf-32"),
        ("\ufeff", "utf-32-le", "utf-32"),
        ("\ufeff", "utf-32-be", "UTF32"),
        ("\ufeff", "utf-16-le", "utf-16-le"),
    ],
)
def test_a_named_encoding_with_or_without_its_mark(tmp_path, mark, saved, named):
    path = tmp_path / "a.txt"
    path.write_bytes((mark + SAMPLE).encode(saved))
    assert "".join(read_blocks(path, named)) == SAMPLE


def test_utf16_with_no_mark_needs_its_byte_order(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(SAMPLE.encode("utf-16-be"))
    with pytest.raises(InputError, match="utf-16-le or utf-16-be"):
        list(read_blocks(path, "utf-16"))


def test_wide_text_added_to_a_file_is_found_at_its_line(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"ena\ndyo\n" + "tria\n".encode("utf-16-le"))
    with pytest.raises(InputError, match="line 3: has NULs"):
        list(read_blocks(path))


@pytest.mark.parametrize("sample", ["a\0b", "ela\0re\0ti\0les\n", "\0ela\n", "ela\n" + "\0" * 99])
def test_stray_nuls_pass(tmp_path, sample):
    path = tmp_path / "a.txt"
    path.write_bytes(sample.encode())
    assert "".join(read_blocks(path)) == sample


@pytest.mark.parametrize("encoding", ["idna", "punycode", "utf\0-8"])
def test_what_is_no_encoding_of_text_is_refused(encoding):
    with pytest.raises(InputError, match="unknown encoding"):
        TextFile("a.txt", encoding)


def test_a_name_with_a_nul_is_refused():
    with pytest.raises(InputError, match="NUL"):
        TextFile("a\0.txt")
