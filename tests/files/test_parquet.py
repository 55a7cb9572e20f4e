import importlib
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from g2g_ngram.errors import G2GError, InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.integrations import parquet
from g2g_ngram.integrations.parquet import convert_parquet


@pytest.mark.parametrize(
    "text_type", [pa.string(), pa.large_string(), pa.dictionary(pa.int8(), pa.string())]
)
@pytest.mark.parametrize("compression", ["none", "zstd", "lz4"])
def test_only_the_column_changes(tmp_path, monkeypatch, shout, text_type, compression):
    def table(texts):
        columns = {
            "id": ["007", "8", "9"],
            "text": pa.array(texts, text_type),
            "n": [[1], [], None],
        }
        return pa.table(columns, metadata={"origin": "test"})

    monkeypatch.setattr(parquet, "BATCH_ROWS", 2)
    path = tmp_path / "a.parquet"
    pq.write_table(table(["a", None, "b"]), path, compression=compression)
    before = pq.read_metadata(path)
    convert_parquet(path, path, shout, [Column("text")])
    after = pq.read_metadata(path)
    assert pq.read_table(path).to_pylist() == table(["A", None, "B"]).to_pylist()
    assert after.schema.to_arrow_schema().equals(before.schema.to_arrow_schema(), True)
    assert after.row_group(0).column(0).compression == before.row_group(0).column(0).compression


def test_into_a_new_column(tmp_path, shout):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": ["a"], "n": [1]}), path)
    convert_parquet(path, path, shout, [Column("text", "loud")])
    assert pq.read_table(path).to_pylist() == [{"text": "a", "n": 1, "loud": "A"}]


def test_bad_input_loses_nothing(tmp_path, shout):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"n": [1]}), path)
    with pytest.raises(InputError, match="'n' holds int64, not text"):
        convert_parquet(path, path, shout, [Column("n")])
    path.write_text("text\na\n")
    with pytest.raises(InputError, match="cannot be read as Parquet"):
        convert_parquet(path, path, shout, [Column("text")])
    assert path.read_text() == "text\na\n"


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, parquet.__name__)
    with pytest.raises(G2GError, match=r'needs pyarrow.*pip install "\.\[parquet\]"'):
        importlib.import_module(parquet.__name__)


def test_a_missing_value_that_was_saved_as_text_stays(tmp_path, shout):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": ["nan", "na"]}), path)
    convert_parquet(path, path, shout, [Column("text")])
    assert pq.read_table(path)["text"].to_pylist() == ["nan", "NA"]
