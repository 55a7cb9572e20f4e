"""Writes a Parquet file out of another's stored bytes and some new columns.

No library writes back all that it reads: INT96 dates, codecs and newer types all change on the
way. So a column that is not converted is never decoded, and only the footer is edited.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from io import SEEK_END, BytesIO
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from g2g_ngram.files.formats.parquet.thrift import Struct, read_struct, struct_bytes

MAGIC = b"PAR1"
COPY_BYTES = 1 << 20
# By Parquet's number. pyarrow reads Hadoop's LZ4 (5) but writes only the plain one (7).
CODECS = {0: "none", 1: "snappy", 2: "gzip", 4: "brotli", 5: "lz4", 6: "zstd", 7: "lz4"}
# These understate the size of a chunk, so a copy would lack its end.
FAULTY_WRITERS = re.compile(rb"parquet-mr($| version 1\.[0-2]\.)")

# Field numbers in parquet.thrift, a line for each of FileMetaData, SchemaElement, RowGroup,
# SortingColumn, ColumnChunk, ColumnMetaData (two lines) and KeyValue.
SCHEMA, ROW_GROUPS, METADATA, WRITER, COLUMN_ORDERS, ENCRYPTION = 2, 4, 5, 6, 7, 8
NAME, CHILDREN, FIELD_ID = 4, 5, 9
CHUNKS, GROUP_BYTES, ROWS, SORTED_BY, GROUP_START, GROUP_STORED_BYTES = 1, 2, 3, 4, 5, 6
SORTED_LEAF = 1
OTHER_FILE, CHUNK_START, DETAILS, PAGE_INDEXES = 1, 2, 3, (4, 5, 6, 7)
PATH, CODEC, VALUES, BYTES, STORED_BYTES, PAGE_STARTS = 3, 4, 5, 6, 7, (9, 10, 11)
PAGE_COUNTS, BLOOM_FILTER, SIZE_STATISTICS = 13, (14, 15), 16
KEY, VALUE = 1, 2


def read_footer(stored: BinaryIO) -> Struct:
    stored.seek(-8, SEEK_END)
    stored.seek(-8 - int.from_bytes(stored.read(4), "little"), SEEK_END)
    return read_struct(BytesIO(stored.read()))


class Splicer:
    """Takes a chunk for each leaf of each row group in turn. A leaf is a column of plain values.

    Raises ValueError for a file whose chunks cannot be moved.
    """

    def __init__(self, stored: BinaryIO, output: BinaryIO) -> None:
        self.stored, self.output = stored, output
        self.footer = read_footer(stored)
        if ENCRYPTION in self.footer:
            raise ValueError("it is encrypted")
        if FAULTY_WRITERS.match(self.footer.get(WRITER, b"")):
            raise ValueError("it was written by a parquet-mr older than 1.3")
        self.written = 0
        self._write(MAGIC)

    @property
    def metadata(self) -> dict[bytes, bytes]:
        return {pair[KEY]: pair[VALUE] for pair in self.footer.get(METADATA, ()) if VALUE in pair}

    def replace_metadata(self, values: dict[bytes, bytes]) -> None:
        for pair in self.footer.get(METADATA, ()):
            if pair[KEY] in values:
                pair[VALUE] = values[pair[KEY]]

    def leaf_of(self, place: int) -> int:
        """The leaf of the plain column at `place` among the top ones."""
        before = self.footer[SCHEMA][1 : self._element_of(place)]
        return sum(not element.get(CHILDREN) for element in before)

    def add_column(self, place: int, name: str) -> None:
        """Declares a last column, of the type of the plain one at `place`."""
        schema = self.footer[SCHEMA]
        schema.append(schema[self._element_of(place)].without(FIELD_ID))
        schema[-1][NAME] = name.encode()
        schema[0][CHILDREN] += 1
        if orders := self.footer.get(COLUMN_ORDERS):
            orders.append(orders[self.leaf_of(place)])

    def _element_of(self, place: int) -> int:
        # The schema is a tree, listed depth first.
        index = 1
        while place:
            place += self.footer[SCHEMA][index].get(CHILDREN, 0) - 1
            index += 1
        return index

    def row_groups(self) -> Iterator[Struct]:
        """Yields each group for its chunks to be written, and then brings its totals up to date."""
        for group in self.footer[ROW_GROUPS]:
            start = self.written
            yield group
            totals = {
                GROUP_BYTES: sum(chunk[DETAILS][BYTES] for chunk in group[CHUNKS]),
                GROUP_START: start,
                GROUP_STORED_BYTES: self.written - start,
            }
            group.update({number: total for number, total in totals.items() if number in group})

    def copy(self, chunk: Struct, name: str | None = None) -> Struct:
        """Writes a stored chunk again, perhaps under another name."""
        moved = self._moved(chunk, self.stored)
        if name is not None:
            path = moved[DETAILS][PATH] = copy(moved[DETAILS][PATH])
            path[:] = [name.encode()]
        return moved

    def encode(self, old: Struct, field: pa.Field, arrays: Iterable[pa.Array]) -> Struct:
        """Writes one chunk, compressed as `old` is. A dictionary must come as a single array.

        Pages without a dictionary stand alone, so those of each array are simply joined.
        """
        chunks = []
        for array in arrays:
            small = BytesIO()
            pq.write_table(
                pa.table([array], pa.schema([field])),
                small,
                row_group_size=len(array),
                compression=CODECS[old[DETAILS][CODEC]],
                use_dictionary=pa.types.is_dictionary(field.type),
                dictionary_pagesize_limit=2**31 - 1,  # all categories, to keep their order
                write_statistics=False,
                store_schema=False,
            )
            [group] = read_footer(small)[ROW_GROUPS]
            chunks.append(self._moved(group[CHUNKS][0], small))
        details = chunks[0][DETAILS].without(PAGE_COUNTS, SIZE_STATISTICS)
        for number in (VALUES, BYTES, STORED_BYTES):
            details[number] = sum(chunk[DETAILS][number] for chunk in chunks)
        if details[VALUES] != old[DETAILS][VALUES]:
            raise ValueError(f"the column {field.name!r} has the wrong number of rows")
        chunks[0][DETAILS] = details
        return chunks[0]

    def _moved(self, chunk: Struct, stored: BinaryIO) -> Struct:
        if chunk.get(OTHER_FILE):
            raise ValueError("its rows are in other files")
        # Indexes lie outside the chunk and point into the old file. They only speed up searches.
        moved = chunk.without(*PAGE_INDEXES)
        details = moved[DETAILS] = chunk[DETAILS].without(*BLOOM_FILTER)
        starts = {number: details[number] for number in PAGE_STARTS if details.get(number, 0) > 0}
        first = min(starts.values(), default=0)
        details.update({number: at - first + self.written for number, at in starts.items()})
        moved[CHUNK_START] = self.written if chunk.get(CHUNK_START) else 0
        end = self.written + details[STORED_BYTES]
        stored.seek(first)
        while self.written < end:
            if not (block := stored.read(min(end - self.written, COPY_BYTES))):
                raise ValueError("a column runs past its end")
            self._write(block)
        return moved

    def finish(self) -> None:
        footer = struct_bytes(self.footer)
        self._write(footer + len(footer).to_bytes(4, "little") + MAGIC)

    def _write(self, block: bytes) -> None:
        self.output.write(block)
        self.written += len(block)


def forget_order(group: Struct, leaf: int) -> None:
    """The rows are no longer sorted by `leaf`, nor by what broke its ties."""
    keys = [key[SORTED_LEAF] for key in group.get(SORTED_BY, ())]
    if leaf in keys:
        del group[SORTED_BY][keys.index(leaf) :]
