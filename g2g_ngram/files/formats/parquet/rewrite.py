"""Converting columns of a Parquet file, a batch of rows at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.columns import ConvertMany, convert_cells, find_columns, keeps_order, not_text
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.parquet.thrift import Struct
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.text import StrPath

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

    from g2g_ngram.files.formats.parquet import splice
    from g2g_ngram.files.formats.parquet.schemas import enum_values, has_plain_labels, with_column

BATCH_ROWS = 1 << 15
READ_BUFFER_BYTES = 1 << 20
TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())


def rewrite_parquet(job: Job) -> None:
    """The other columns keep their stored bytes."""
    source, target, convert_many, columns, _, on_read, _ = job
    with (
        replacing_binary_file(target) as output,
        _reading(source),
        Path(source).open("rb") as stored,
        # pyarrow gets a handle of its own, as it reads ahead.
        Path(source).open("rb") as decoded,
    ):
        file = pq.ParquetFile(decoded, buffer_size=READ_BUFFER_BYTES, pre_buffer=False)
        splicer = splice.Splicer(stored, output)
        places = find_columns(source, columns, file.schema_arrow.names)
        texts = [
            _TextColumn(source, file, splicer, place, column.into, convert_many)
            for column, place in zip(columns, places, strict=True)
        ]
        replaced = {text.leaf: text for text in texts if text.into is None}
        row_bytes = Path(source).stat().st_size / max(file.metadata.num_rows, 1)

        def on_rows(rows: int) -> None:
            if on_read:
                on_read(int(rows * row_bytes / len(texts)))

        for index, group in enumerate(splicer.row_groups()):
            chunks, old = group[splice.CHUNKS], list(group[splice.CHUNKS])
            for leaf, chunk in enumerate(old):
                if leaf in replaced:
                    chunks[leaf] = replaced[leaf].write(index, chunk, on_rows)
                    splice.forget_order(group, leaf)
                else:
                    chunks[leaf] = splicer.copy(chunk)
            chunks += [x.write(index, old[x.leaf], on_rows) for x in texts if x.into is not None]
        splicer.finish()
    _remove_checksum(Path(target))


class _TextColumn:
    """A column to convert. Making one checks its type and declares the result in the footer."""

    def __init__(
        self,
        source: StrPath,
        file: pq.ParquetFile,
        splicer: splice.Splicer,
        place: int,
        into: str | None,
        convert_many: ConvertMany,
    ) -> None:
        self.source, self.file, self.splicer = source, file, splicer
        self.into, self.convert_many = into, convert_many
        self.field = field = file.schema_arrow.field(place)
        self.is_coded = pa.types.is_dictionary(field.type)
        self.is_text = (field.type.value_type if self.is_coded else field.type) in TEXT_TYPES
        # Writers guess the type of a column that has no values, often as a number.
        if not self.is_text and (pa.types.is_nested(field.type) or self._has_values()):
            raise InputError.at(source, None, not_text(field.name, field.type))
        self.leaf = splicer.leaf_of(place)
        enum = enum_values(field)
        if enum is not None:
            enum = list(dict.fromkeys(self._categories(enum, ordered=True)))
        splicer.replace_metadata(with_column(splicer.metadata, place, field.name, into, enum))
        if into is not None:
            if not has_plain_labels(splicer.metadata):
                cause = f"pandas could not read {into!r} among its labels, which are not strings"
                raise InputError.at(source, None, f"{cause}; convert the column in place")
            splicer.add_column(place, into)

    def write(self, group: int, old: Struct, on_rows: Callable[[int], None]) -> Struct:
        name = self.field.name if self.into is None else self.into
        if not (self.is_text and self.file.metadata.row_group(group).num_rows):
            return self.splicer.copy(old, name)
        if old[splice.DETAILS][splice.CODEC] not in splice.CODECS:
            cause = f"the column {self.field.name!r} has a compression that pyarrow cannot read"
            raise InputError.at(self.source, None, f"{cause}; save the file with snappy or zstd")

        def converted() -> Iterator[pa.Array]:
            for array in self._arrays(group):
                yield self._recoded(array) if self.is_coded else self._converted(array)
                on_rows(len(array))

        kind = pa.dictionary(pa.int32(), pa.large_string()) if self.is_coded else pa.large_string()
        return self.splicer.encode(old, pa.field(name, kind, self.field.nullable), converted())

    def _arrays(self, group: int) -> Iterator[pa.Array]:
        name = self.field.name
        if self.is_coded:
            yield self.file.read_row_group(group, [name], False)[name].combine_chunks()
            return
        for batch in self.file.iter_batches(BATCH_ROWS, [group], [name], use_threads=False):
            yield batch[name]

    def _has_values(self) -> bool:
        arrays = (x for group in range(self.file.num_row_groups) for x in self._arrays(group))
        return not all(array.is_null(nan_is_null=True).false_count == 0 for array in arrays)

    def _converted(self, array: pa.Array) -> pa.Array:
        values = array.to_pylist()
        outputs = iter(convert_cells(self.convert_many, [x for x in values if x is not None]))
        return pa.array([x if x is None else next(outputs) for x in values], pa.large_string())

    def _recoded(self, array: pa.DictionaryArray) -> pa.DictionaryArray:
        """Converts the categories, so that unused ones stay and all keep their order."""
        typed = array.dictionary.to_pylist()
        # An Enum's order is that in the metadata, whatever the order of a chunk's dictionary.
        ordered = self.field.type.ordered and enum_values(self.field) is None
        coded = pa.array(self._categories(typed, ordered), pa.large_string()).dictionary_encode()
        return coded.take(array.indices)

    def _categories(self, typed: list[str], ordered: bool) -> Sequence[str]:
        categories = convert_cells(self.convert_many, typed)
        if ordered and not keeps_order(categories):
            cause = (
                f"the column {self.field.name!r} has ordered categories that become one, with "
                "others between them; save it as plain text or as unordered categories"
            )
            raise InputError.at(self.source, None, cause)
        return categories


def _remove_checksum(target: Path) -> None:
    """Spark refuses a file that no longer matches the checksum that it left beside it."""
    checksum = target.with_name(f".{target.name}.crc")
    if checksum.is_file() and checksum.read_bytes().startswith(b"crc\0"):
        checksum.unlink()


@contextmanager
def _reading(source: StrPath) -> Iterator[None]:
    try:
        yield
    # A damaged footer may have any field missing, or of any type.
    except (
        pa.ArrowException,
        OSError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
    ) as error:
        # pyarrow reports damage as an OSError too, but with no number.
        if isinstance(error, InputError) or getattr(error, "errno", None):
            raise
        cause = f"cannot be read as Parquet ({' '.join(str(error).split())})"
        raise InputError.at(source, None, f"{cause}; export it again in a standard form") from error
