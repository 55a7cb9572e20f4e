"""The small tables that people bring: pairs, word lists, mappings and rules.

A clean table is TAB-separated, with no quoting and no header. The same table as a spreadsheet
saves it gives the same rows.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.dialect import (
    HEADER_SEARCH_ROWS,
    NUMBER,
    NumberedCells,
    column_name,
    split_cells,
)
from g2g_ngram.files.text import StrPath, read_blocks

LEADING_COMMENTS = re.compile(r"(?:(?:#(?: [^\r\n]*)?)?[\r\n])*")


class Row(NamedTuple):
    line: int
    fields: list[str]


class Pair(NamedTuple):
    typed: str
    standards: tuple[str, ...]
    times: int
    line: int


def read_rows(
    path: StrPath,
    *,
    header: Sequence[str] = (),
    min_fields: int = 1,
    strip: bool = True,
    encoding: str | None = None,
) -> Iterator[Row]:
    """The rows that hold anything, each with at least `min_fields` fields, which may be empty.

    A row of the names in `header` is dropped with any title above it, and puts the columns in
    the order of `header`. With `strip=False`, white space in a field counts.
    """
    return map(Row._make, _body(path, header, min_fields, strip, encoding))


def read_records(
    path: StrPath, required: Sequence[str], strip: bool = True, *, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the fields, by lower-case name, of each row below the header."""
    text = _read_text(path, encoding)
    comments = LEADING_COMMENTS.match(text)
    if comments and comments.end():
        text = re.sub(r"[^\r\n]+", "", comments[0]) + text[comments.end() :]
    wanted = [column_name(name) for name in required]
    rows = _tidy(split_cells(path, text, wanted, len(wanted)), 1, strip)
    for line, fields in islice(rows, HEADER_SEARCH_ROWS):
        names = [column_name(field) for field in fields]
        if set(wanted) <= set(names):
            if repeated := [name for name in names if name and names.count(name) > 1]:
                raise InputError.at(path, line, f"two columns are named {repeated[0]!r}")
            break
    else:
        raise InputError.at(path, None, f"needs a header row that names {', '.join(required)}")
    for line, fields in rows:
        if len(fields) > len(names):
            cause = f"has {len(fields)} columns, but the header names only {len(names)}"
            raise InputError.at(path, line, cause)
        fields += [""] * (len(names) - len(fields))
        yield line, dict(zip(names, fields, strict=True))


def read_pairs(path: StrPath, *, encoding: str | None = None) -> list[Pair]:
    """Rows of `typed`, `standard`, and then either a count or more references."""
    pairs = []
    counted = None
    for line, fields in _body(path, ("typed", "standard", "count"), 2, True, encoding):
        typed = fields[0]
        if not typed or not fields[1]:
            side = "standard" if typed else "typed"
            raise InputError.at(path, line, f"the {side} text is empty; fill it in or drop the row")
        if len(fields) == 2:
            pairs.append(Pair(typed, (fields[1],), 1, line))
            continue
        third = fields[2]
        if counted is None and not NUMBER.fullmatch(fields[1]):
            counted = bool(NUMBER.fullmatch(third))
        if counted or (counted is None and third.isdecimal() and third != fields[1]):
            if not third.removesuffix(".0").isdecimal() or len(fields) > 3:
                found = " ".join(fields[2:])
                cause = f"the count {found!r} must be one whole number, without separators"
                raise InputError.at(path, line, cause)
            pairs.append(Pair(typed, (fields[1],), int(third.removesuffix(".0")), line))
        else:
            pairs.append(Pair(typed, tuple(filter(None, fields[1:])), 1, line))
    return pairs


def read_counts(
    path: StrPath, *, encoding: str | None = None
) -> Iterator[tuple[str, float | None]]:
    """Rows of a word and, if it has one, its count."""
    for line, fields in _body(path, ("word", "count"), 1, True, encoding):
        if len(fields) == 1:
            yield fields[0], None
            continue
        try:
            count = float(fields[1])
        except ValueError:
            count = math.nan
        if not 0 <= count < math.inf:
            cause = (
                f"the count {fields[1]!r} must be a number such as 1200 or 0.5 "
                "(a header row must say: word, count)"
            )
            raise InputError.at(path, line, cause)
        if not fields[0]:
            raise InputError.at(path, line, "a count has no word; fill it in or drop the row")
        yield fields[0], count


def _read_text(path: StrPath, encoding: str | None) -> str:
    return unicodedata.normalize("NFC", "".join(read_blocks(path, encoding)))


def _body(
    path: StrPath, header: Sequence[str], min_fields: int, strip: bool, encoding: str | None
) -> NumberedCells:
    names = [column_name(name) for name in header]
    cells = split_cells(path, _read_text(path, encoding), names, min_fields)
    rows = _tidy(_below_header(cells, names, min_fields), min_fields, strip)
    return rows if min_fields == 1 else _wide_enough(path, rows, header, min_fields)


def _below_header(rows: NumberedCells, names: list[str], min_fields: int) -> NumberedCells:
    top = list(islice(rows, HEADER_SEARCH_ROWS))
    has_title = False
    for index, (_, cells) in enumerate(top):
        found = [column_name(cell) for cell in cells]
        filled = sum(map(bool, found))
        places = [found.index(name) for name in names if name in found]
        # Far down a list of words, "word" is one more word.
        needed = min(len(names), max(min_fields, 2 if has_title or filled > 1 else 1))
        if names and set(names[:needed]) <= set(found) and (filled > 1 or not has_title):
            return _reordered(chain(top[index + 1 :], rows), places)
        if filled > 1:
            break
        has_title = has_title or filled == 1
    return chain(top, rows)


def _reordered(rows: NumberedCells, places: list[int]) -> NumberedCells:
    """The cells at `places` first, then those to their right."""
    if places == list(range(len(places))):
        return rows
    end = max(places) + 1
    return (
        (line, [cells[place] if place < len(cells) else "" for place in places] + cells[end:])
        for line, cells in rows
    )


def _tidy(rows: NumberedCells, min_fields: int, strip: bool) -> NumberedCells:
    """Drop empty rows, and the empty columns past `min_fields` that end a row."""
    for line, cells in rows:
        if len(cells) == 1:
            if word := cells[0].strip():
                yield line, [word] if strip else cells
            continue
        if strip:
            cells = [cell.strip() for cell in cells]
        while len(cells) > min_fields and not cells[-1]:
            cells.pop()
        if any(cells):
            yield line, cells


def _wide_enough(
    path: StrPath, rows: NumberedCells, header: Sequence[str], min_fields: int
) -> NumberedCells:
    for row in rows:
        if len(row[1]) < min_fields:
            cause = f"needs {min_fields} columns separated by TABs, but has {len(row[1])}"
            if header:
                cause += f" (a title may only stand above the header: {', '.join(header)})"
            raise InputError.at(path, row[0], cause)
        yield row
