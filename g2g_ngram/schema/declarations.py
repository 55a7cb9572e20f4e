"""Writes the schema out as Cython declarations. The build runs this."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path

from g2g_ngram.schema import layout, options, records, trace
from g2g_ngram.schema.parts import PARTS, TOKEN
from g2g_ngram.schema.settings import SETTINGS

TARGET = Path(__file__).parents[1] / "core" / "schema.pxd"
HEAD = """# Written by schema/declarations.py at each build. Change the tables there, not this file.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
"""


def _block(head: str, lines: Iterable[str]) -> str:
    return f"\ncdef {head}:\n" + "".join(f"    {line}\n" for line in lines)


def _blocks() -> Iterator[str]:
    names = (vars(layout) | vars(options)).items()
    numbers = {name: x for name, x in names if name.isupper() and type(x) is int}
    numbers["PART_COUNT"] = len(PARTS)
    numbers["TOKEN_PARTS"] = sum(part.depends_on == TOKEN for part in PARTS)
    numbers["GROUPS"] = len(trace.Group)
    if any(part.depends_on != TOKEN for part in PARTS[: numbers["TOKEN_PARTS"]]):
        raise ValueError("the parts that depend on the token alone come first")
    yield _block("enum", (f"{name} = {value}" for name, value in numbers.items()))
    yield _block("enum Part", (part.name.upper() for part in PARTS))
    for kind in (vars(records) | vars(trace)).values():
        if isinstance(kind, type) and issubclass(kind, IntEnum) and len(kind):
            yield _block(f"enum {kind.__name__}", (f"{x.name} = {x.value}" for x in kind))
    yield _block("struct Settings", (f"{type(x.default).__name__} {x.name}" for x in SETTINGS))
    for record in vars(records).values():
        if isinstance(record, records.Record):
            yield _block(f"struct {record.name}", map(_field, record.fields))
    yield _block(
        "inline Part part_of(int operation) noexcept nogil",
        [
            *(f"if operation == {x.name}: return {x.label.upper()}" for x in trace.Operation),
            "return RULES",
        ],
    )
    yield _block(
        "inline const char* name_of_language(int language) noexcept nogil",
        [*(f'if language == {x.name}: return b"{x.public}"' for x in trace.Language), 'return b""'],
    )


def _field(field: records.Field) -> str:
    length = f"[{field.length}]" * bool(field.length)
    return f"{field.type}_t {field.name}{length}" + f"  # {field.meaning}" * bool(field.meaning)


def write_declarations() -> None:
    """An unchanged file is left alone, so that no kernel is compiled again for it."""
    text = HEAD + "".join(_blocks())
    if not TARGET.exists() or TARGET.read_text("utf-8") != text:
        TARGET.write_text(text, "utf-8")
