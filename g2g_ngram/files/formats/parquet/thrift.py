"""Thrift's compact protocol, in which a Parquet file's footer is stored.

Reading needs no schema, so fields that a later Parquet adds are written back as they were.
"""

from io import BytesIO
from typing import Any

TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT = range(1, 13)
FIXED_BYTES = {TRUE: 1, FALSE: 1, BYTE: 1, DOUBLE: 8}  # a truth value takes one only in a list
LONG_LIST = 15


class Struct(dict[int, Any]):
    """Values by field number. `kinds` has the stored type of each."""

    kinds: dict[int, int]

    def without(self, *numbers: int) -> "Struct":
        """A shallow copy."""
        rest = Struct({number: value for number, value in self.items() if number not in numbers})
        rest.kinds = self.kinds
        return rest


class Items(list[Any]):
    kind: int


def read_struct(stream: BytesIO) -> Struct:
    struct, number = Struct(), 0
    struct.kinds = {}
    while header := stream.read(1)[0]:
        step, kind = divmod(header, 16)
        number = number + step if step else _read(stream, I16)
        struct.kinds[number] = kind
        struct[number] = kind == TRUE if kind <= FALSE else _read(stream, kind)
    return struct


def _read(stream: BytesIO, kind: int) -> Any:
    if kind in (I16, I32, I64):
        zigzag = _read_varint(stream)
        return zigzag >> 1 ^ -(zigzag & 1)
    if kind == BINARY:
        return stream.read(_read_varint(stream))
    if kind == STRUCT:
        return read_struct(stream)
    if kind in (LIST, SET):
        items = Items()
        count, items.kind = divmod(stream.read(1)[0], 16)
        count = _read_varint(stream) if count == LONG_LIST else count
        items.extend(_read(stream, items.kind) for _ in range(count))
        return items
    if kind in FIXED_BYTES:
        return stream.read(FIXED_BYTES[kind])
    raise ValueError(f"its footer has a field of the unknown type {kind}")


def _read_varint(stream: BytesIO) -> int:
    number = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number |= (byte & 0x7F) << shift
        shift += 7
    return number | byte << shift


def struct_bytes(struct: Struct) -> bytes:
    parts, last = [], 0
    for number, value in struct.items():
        kind, step, last = struct.kinds[number], number - last, number
        parts.append(bytes([step << 4 | kind]) if 0 < step < 16 else _long_header(number, kind))
        if kind > FALSE:
            parts.append(_bytes(value, kind))
    return b"".join(parts) + b"\0"


def _long_header(number: int, kind: int) -> bytes:
    return bytes([kind]) + _bytes(number, I16)


def _bytes(value: Any, kind: int) -> bytes:
    if kind in (I16, I32, I64):
        return _varint(value << 1 ^ value >> 63)
    if kind == BINARY:
        return _varint(len(value)) + bytes(value)
    if kind == STRUCT:
        return struct_bytes(value)
    if kind in (LIST, SET):
        header = bytes([min(len(value), LONG_LIST) << 4 | value.kind])
        header += _varint(len(value)) if len(value) >= LONG_LIST else b""
        return header + b"".join(_bytes(item, value.kind) for item in value)
    return bytes(value)


def _varint(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*encoded, number])
