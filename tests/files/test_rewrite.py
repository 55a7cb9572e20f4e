import gzip

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.rewrite import rewrite_file


@pytest.mark.parametrize(
    "mark, encoding", [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le")]
)
def test_a_file_keeps_its_mark_and_encoding(tmp_path, shout, mark, encoding):
    path = tmp_path / "a.csv.gz"
    path.write_bytes(gzip.compress(f"{mark}text;π\r\nα;β\r\n".encode(encoding)))
    rewrite_file(path, path, shout, "csv", [Column("text")])
    assert gzip.decompress(path.read_bytes()) == f"{mark}text;π\r\nΑ;β\r\n".encode(encoding)


def test_marked_utf32_stays_so(tmp_path, shout):
    path = tmp_path / "a.csv"
    path.write_bytes("\ufefftext\nα\n".encode("utf-32-be"))
    rewrite_file(path, path, shout, "csv", [Column("text")], encoding="utf-32")
    assert path.read_bytes() == "\ufefftext\nΑ\n".encode("utf-32-be")


def test_a_table_in_an_old_encoding_becomes_marked_utf8(tmp_path, shout):
    path = tmp_path / "a.csv"
    path.write_bytes("text\nα\n".encode("cp1253"))
    rewrite_file(path, path, shout, "csv", [Column("text")], encoding="cp1253")
    assert path.read_bytes() == "text\nΑ\n".encode("utf-8-sig")


def test_a_column_without_text_loses_nothing(tmp_path, shout):
    path = tmp_path / "a.csv"
    path.write_text("id,text\n1,a\n")
    with pytest.raises(InputError, match="the column 'id' holds no text"):
        rewrite_file(path, path, shout, "csv", [Column("id", "new")])
    assert path.read_text() == "id,text\n1,a\n"


def test_a_bad_row_late_in_the_file_loses_nothing(tmp_path, shout):
    path = tmp_path / "a.csv"
    table = "id,text\n" + "1,a\n" * 100_000 + "2,b,c\n"
    path.write_text(table)
    with pytest.raises(InputError, match="line 100002"):
        rewrite_file(path, path, shout, "csv", [Column("text")])
    assert path.read_text() == table
