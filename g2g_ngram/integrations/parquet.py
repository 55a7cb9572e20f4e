"""Converting columns of a Parquet file, a batch of rows at a time. Extra: `[parquet]`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column, ConvertMany, convert_cells, find_columns
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.text import StrPath
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

BATCH_ROWS = 1 << 15
READ_BUFFER_BYTES = 1 << 20
TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())
WRITER_CODECS = {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}


def convert_parquet(
    source: StrPath,
    target: StrPath,
    convert_many: ConvertMany,
    columns: Sequence[Column],
    *,
    on_read: Callable[[int], None] | None = None,
) -> None:
    """Write `source` to `target`, which may be the same file, with `columns` converted.

    Types, nulls, the order of rows, the schema's metadata and the compression are kept.
    """
    with replacing_binary_file(target) as stream, Path(source).open("rb") as stored:
        with _reading(source):
            file = pq.ParquetFile(stored, buffer_size=READ_BUFFER_BYTES, pre_buffer=False)
        schema = file.schema_arrow
        places = find_columns(source, columns, schema.names)
        for column, place in zip(columns, places, strict=True):
            field = schema.field(place)
            if (field.type.value_type if _is_coded(field) else field.type) not in TEXT_TYPES:
                cause = f"the column {field.name!r} holds {field.type}, not text"
                raise InputError.at(source, None, cause)
            if column.into is not None:
                schema = schema.append(field.with_name(column.into).remove_metadata())
        stored_bytes = Path(source).stat().st_size
        with pq.ParquetWriter(stream, schema, compression=_compression(file)) as writer:
            for batch in _batches(source, file):
                arrays = batch.columns
                for column, place in zip(columns, places, strict=True):
                    converted = _converted(batch.column(place), convert_many)
                    if column.into is None:
                        arrays[place] = converted
                    else:
                        arrays.append(converted)
                writer.write_batch(pa.record_batch(arrays, schema=schema))
                if on_read:
                    on_read(stored_bytes * batch.num_rows // file.metadata.num_rows)


def _converted(array: pa.Array, convert_many: ConvertMany) -> pa.Array:
    values = array.to_pylist()
    outputs = iter(convert_cells(convert_many, [value for value in values if value is not None]))
    return pa.array([None if value is None else next(outputs) for value in values], array.type)


def _is_coded(field: pa.Field) -> bool:
    return bool(pa.types.is_dictionary(field.type))


def _compression(file: pq.ParquetFile) -> str:
    if not file.num_row_groups:
        return "SNAPPY"
    codec: str = file.metadata.row_group(0).column(0).compression
    return WRITER_CODECS.get(codec, codec)


def _batches(source: StrPath, file: pq.ParquetFile) -> Iterator[pa.RecordBatch]:
    with _reading(source):
        yield from file.iter_batches(BATCH_ROWS, use_threads=False)


@contextmanager
def _reading(source: StrPath) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        cause = f"cannot be read as Parquet ({' '.join(str(error).split())})"
        raise InputError.at(source, None, cause) from None
