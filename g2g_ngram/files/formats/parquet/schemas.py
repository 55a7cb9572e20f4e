"""The schemas that writers keep in a Parquet file's metadata, and trust over its own."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence

import pyarrow as pa

ARROW = b"ARROW:schema"
POLARS_ENUMS = (b"_PL_ENUM_VALUES2", b"_PL_ENUM_VALUES")
# Schemas in JSON: the list of columns in each, and the key that holds a column's name.
JSON_SCHEMAS = {
    b"org.apache.spark.sql.parquet.row.metadata": ("fields", "name"),
    b"parquet.avro.schema": ("fields", "name"),
    b"avro.schema": ("fields", "name"),
    b"pandas": ("columns", "field_name"),
}


def enum_values(field: pa.Field) -> list[str] | None:
    """The categories of a Polars Enum, which reads any other value as null."""
    metadata = field.metadata or {}
    return next((list(_unpacked(metadata[key])) for key in POLARS_ENUMS if key in metadata), None)


def _unpacked(packed: bytes) -> Iterator[str]:
    at = 0
    while at < len(packed):
        start = packed.index(b";", at) + 1
        at = start + int(packed[at : start - 1])
        yield packed[start:at].decode()


def has_plain_labels(metadata: dict[bytes, bytes]) -> bool:
    """False if pandas will parse the columns' names, as numbers, dates or tuples."""
    levels = json.loads(metadata.get(b"pandas", b"{}")).get("column_indexes", [])
    return len(levels) < 2 and all(x["numpy_type"] in ("object", "str", "string") for x in levels)


def with_column(
    metadata: dict[bytes, bytes],
    place: int,
    name: str,
    into: str | None,
    enum: Sequence[str] | None,
) -> dict[bytes, bytes]:
    """The entries that change when a column is converted. `enum` has its new categories."""
    changed = {}
    if ARROW in metadata and (into is not None or enum is not None):
        schema = pa.ipc.read_schema(pa.py_buffer(b64decode(metadata[ARROW])))
        field = schema.field(place)
        notes = dict(field.metadata or {})
        packed = b"".join(b"%d;%b" % (len(value), value) for value in map(str.encode, enum or ()))
        notes |= {key: packed for key in POLARS_ENUMS if key in notes}
        if into is None:
            schema = schema.set(place, field.with_metadata(notes))
        else:
            # Only Polars' notes are part of the type. Others, such as an id, are the old column's.
            notes = {key: note for key, note in notes.items() if key.startswith(b"_PL_")}
            schema = schema.append(field.with_name(into).with_metadata(notes))
        changed[ARROW] = b64encode(schema.serialize())
    for key, (listing, name_key) in JSON_SCHEMAS.items():
        if key in metadata and into is not None:
            described = json.loads(metadata[key])
            columns = described.get(listing, [])
            like = [column for column in columns if column.get(name_key) == name]
            columns += [column | {"name": into, name_key: into} for column in like]
            changed[key] = json.dumps(described).encode()
    return changed
