import sys
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from g2g_ngram.errors import G2GError, InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.parquet import rewrite, splice
from g2g_ngram.files.formats.parquet.thrift import struct_bytes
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

    monkeypatch.setattr(rewrite, "BATCH_ROWS", 2)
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


def test_a_missing_extra_names_its_install_command(monkeypatch, shout):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, rewrite.__name__)
    with pytest.raises(G2GError, match=r'needs pyarrow.*pip install "\.\[parquet\]"'):
        convert_parquet("a.parquet", "b.parquet", shout, [Column("text")])


def stored_chunks(path):
    content, footer = path.read_bytes(), pq.read_metadata(path)
    groups = map(footer.row_group, range(footer.num_row_groups))
    chunks = [group.column(leaf) for group in groups for leaf in range(group.num_columns)]
    return [
        content[chunk.dictionary_page_offset or chunk.data_page_offset :][
            : chunk.total_compressed_size
        ]
        for chunk in chunks
        if chunk.path_in_schema not in ("text", "loud")
    ]


@pytest.mark.parametrize("into", [None, "loud"])
@pytest.mark.parametrize(
    "options",
    [
        {"use_deprecated_int96_timestamps": True, "store_schema": False},
        {"data_page_version": "2.0", "write_page_index": True, "write_page_checksum": True},
        {"compression": {"text": "gzip", "price": "brotli"}, "store_decimal_as_integer": True},
    ],
)
def test_other_columns_keep_their_bytes(tmp_path, monkeypatch, shout, options, into):
    monkeypatch.setattr(rewrite, "BATCH_ROWS", 2)
    columns = {
        "nested": [{"a": [1], "b": {"c": "x"}}, None, {"a": [], "b": None}] * 7,
        "until": [datetime(9999, 12, 31), datetime(1, 1, 1), None] * 7,
        "text": ["a", "b", "c"] * 7,
        "price": [Decimal("1.10"), None, Decimal("-2.00")] * 7,
        "nanoseconds": pa.array([1, 2, 3] * 7, pa.timestamp("ns")),
    }
    table = pa.table(columns)
    table = table.cast(table.schema.set(2, pa.field("text", pa.string(), nullable=False)))
    source, target = tmp_path / "a.parquet", tmp_path / "b.parquet"
    pq.write_table(table, source, row_group_size=5, **options)
    convert_parquet(source, target, shout, [Column("text", into)])
    assert stored_chunks(target) == stored_chunks(source)
    result = pq.read_table(target, coerce_int96_timestamp_unit="us")
    assert result[into or "text"].to_pylist() == ["A", "B", "C"] * 7
    for name in ("nested", "until", "price"):
        assert result[name].to_pylist() == columns[name]


def test_what_was_known_of_the_typed_values_is_forgotten(tmp_path, shout):
    path = tmp_path / "a.parquet"
    order = [pq.SortingColumn(leaf) for leaf in range(3)]
    pq.write_table(pa.table({"m": [1], "text": ["a"], "n": [1]}), path, sorting_columns=order)
    convert_parquet(path, path, shout, [Column("text")])
    assert pq.read_metadata(path).row_group(0).sorting_columns == (order[0],)
    assert len(pq.read_table(path, filters=[("text", "=", "A")])) == 1


@pytest.mark.parametrize("into", [None, "loud"])
@pytest.mark.parametrize("kind", ["enum", "categorical", "string"])
def test_polars_reads_back_its_own_file(tmp_path, shout, kind, into):
    pl = pytest.importorskip("polars")

    def column(case):
        enum = pl.Enum(map(case, ["z", "ά;1", "unused", "b"]))
        dtype = {"enum": enum, "categorical": pl.Categorical, "string": pl.String}[kind]
        return pl.Series([x and case(x) for x in ["b", None, "z", "ά;1", "b"]], dtype=dtype)

    path = tmp_path / "a.parquet"
    frame = pl.DataFrame({"other": column(str), "text": column(str), "n": [[1, 2]] * 5})
    frame.write_parquet(path, row_group_size=2)
    convert_parquet(path, path, shout, [Column("text", into)])
    expected = frame.with_columns(column(str.upper).alias(into or "text"))
    result = pl.read_parquet(path)
    assert (result.schema, result.rows()) == (expected.schema, expected.rows())


@pytest.mark.parametrize("into", [None, "loud"])
@pytest.mark.parametrize("ordered", [False, True])
def test_pandas_reads_back_its_own_file(tmp_path, monkeypatch, shout, ordered, into):
    pd = pytest.importorskip("pandas")
    monkeypatch.setattr(rewrite, "BATCH_ROWS", 2)
    typed = pd.Categorical(["b", None, "z", "Z", "b"], ["z", "Z", "unused", "b"], ordered)
    loud = pd.Categorical(["B", None, "Z", "Z", "B"], ["Z", "UNUSED", "B"], ordered)
    frame = pd.DataFrame({"text": typed, "other": typed}, index=pd.Index([*"vwxyz"], name="id"))
    path = tmp_path / "a.parquet"
    frame.to_parquet(path, row_group_size=3)
    convert_parquet(path, path, shout, [Column("text", into)])
    pd.testing.assert_frame_equal(pd.read_parquet(path), frame.assign(**{into or "text": loud}))


@pytest.mark.parametrize("values", [[], [None, None]])
@pytest.mark.parametrize(
    "kind", [pa.null(), pa.float64(), pa.string(), pa.dictionary(pa.int8(), pa.string())]
)
def test_a_column_with_no_values_is_fine(tmp_path, shout, values, kind):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": pa.array(values, kind)}), path)
    convert_parquet(path, path, shout, [Column("text", "loud")])
    assert pq.read_table(path).to_pydict() == {"text": values, "loud": values}


def with_codec(path, leaf, codec):
    with path.open("rb") as stored:
        footer = splice.read_footer(stored)
    start = len(struct_bytes(footer)) + 8
    chunks = footer[splice.ROW_GROUPS][0][splice.CHUNKS]
    chunks[leaf][splice.DETAILS][splice.CODEC] = codec
    content = path.read_bytes()
    path.write_bytes(content[:-start] + struct_bytes(footer) + content[-8:])


@pytest.mark.parametrize("codec", [3, 42])
def test_an_unknown_codec_matters_only_in_the_converted_column(tmp_path, shout, codec):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"odd": ["a"], "text": ["b"]}), path)
    with_codec(path, 0, codec)
    with pytest.raises(InputError, match=r"a\.parquet: the column 'odd' has a compression"):
        convert_parquet(path, path, shout, [Column("odd")])
    convert_parquet(path, path, shout, [Column("text")])
    assert pq.ParquetFile(path).read(["text"]).to_pydict() == {"text": ["B"]}


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (pa.array([None, 1.5]), "'text' holds double, not text"),
        (pa.array([b"a"]), "'text' holds binary, not text"),
        (pa.array([b"a"]).dictionary_encode(), "'text' holds dictionary.*, not text"),
        (pa.array([["a"]]), "'text' holds list.*, not text"),
        (pa.array([b"\xff"]).view(pa.string()), "cannot be read as Parquet"),
        (pa.DictionaryArray.from_arrays([0], [*"abA"], ordered=True), "ordered categories"),
    ],
    ids=["numbers", "bytes", "coded bytes", "lists", "not UTF-8", "no order left"],
)
def test_what_cannot_be_kept_is_refused(tmp_path, shout, array, cause):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": array}), path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        convert_parquet(path, path, shout, [Column("text")])
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("label", [0, ("a", "b")])
def test_no_column_is_added_that_pandas_could_not_read(tmp_path, shout, label):
    pd = pytest.importorskip("pandas")
    path = tmp_path / "a.parquet"
    pd.DataFrame({label: ["a"]}).to_parquet(path)
    with pytest.raises(InputError, match="labels, which are not strings"):
        convert_parquet(path, path, shout, [Column(str(label), "loud")])
    convert_parquet(path, path, shout, [Column(str(label))])
    assert pd.read_parquet(path).to_dict("list") == {label: ["A"]}


def test_a_missing_value_that_was_saved_as_text_stays(tmp_path, shout):
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"text": ["nan", "na"]}), path)
    convert_parquet(path, path, shout, [Column("text")])
    assert pq.read_table(path)["text"].to_pylist() == ["nan", "NA"]
