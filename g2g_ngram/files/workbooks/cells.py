"""The rows and cells of a sheet, each with its place in the sheet's XML."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.files.workbooks.markup import (
    PREFIX,
    attributes,
    column_number,
    element,
    unescaped,
)

ROW, CELL, VALUE, INLINE, FORMULA = map(element, ("row", "c", "v", "is", "f"))
REFERENCE = re.compile(r"""\sr\s*=\s*["']([A-Za-z]*)(\d+)""")
CORNER = re.compile(r"([A-Za-z]+)\$?(\d+)")
# A run's text, or a guide to its pronunciation, which is no part of the cell's value.
RUN = re.compile(
    rf"<{PREFIX}rPh\b.*?</{PREFIX}rPh>|<{PREFIX}t(?:\s[^>]*)?(?<!/)>([^<]*)", re.DOTALL
)


class Row(NamedTuple):
    number: int
    source: re.Match[str]
    cells: dict[int, re.Match[str]]
    """By column, from 1."""


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        corners = [(column_number(x), int(y)) for x, y in CORNER.findall(reference)]
        return cls(*corners[0], *corners[-1])

    def holds(self, column: int, row: int) -> bool:
        return self.left <= column <= self.right and self.top <= row <= self.bottom


class Cell(NamedTuple):
    value: str
    """As it is stored, so a date is a number. For a formula, its last result."""
    is_text: bool
    rich_text: str
    """The XML of its runs, if it has any."""


def sheet_rows(xml: str) -> Iterator[Row]:
    """A row or cell that does not give its place follows the one before it."""
    number = 0
    for row in ROW.finditer(xml):
        number = int(place[2]) if (place := REFERENCE.search(row[1])) else number + 1
        cells, column = {}, 0
        for cell in CELL.finditer(xml, *row.span(2)) if row[2] else ():
            column = column_number(place[1]) if (place := REFERENCE.search(cell[1])) else column + 1
            cells[column] = cell
        yield Row(number, row, cells)


def cell_attributes(cell: re.Match[str]) -> dict[str, str]:
    """All but its place."""
    return _remembered(REFERENCE.sub(' r="', cell[1]))


_remembered = lru_cache(maxsize=1024)(attributes)


def read_cell(cell: re.Match[str], shared_strings: Sequence[str]) -> Cell:
    kind = cell_attributes(cell).get("t")
    found = (INLINE if kind == "inlineStr" else VALUE).search(cell[2] or "")
    stored = found[2] if found else None
    if not stored:
        return Cell("", False, "")
    if kind in ("s", "inlineStr"):
        runs = shared_strings[int(stored)] if kind == "s" else stored
        return Cell("".join(map(unescaped, RUN.findall(runs))), True, runs)
    if kind == "b":
        return Cell("TRUE" if stored == "1" else "FALSE", False, "")
    return Cell(unescaped(stored), kind == "str", "")


def row_values(row: Row, shared_strings: Sequence[str]) -> list[str]:
    """From the first column to the last one that holds anything."""
    values = {at: x for at, cell in row.cells.items() if (x := read_cell(cell, shared_strings)[0])}
    return [values.get(column, "") for column in range(1, max(values, default=0) + 1)]
