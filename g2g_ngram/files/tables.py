"""The small tables that people bring: pairs, word lists, mappings and rules.

A clean table is TAB-separated, with no quoting and no header. The same table as a spreadsheet
saves it gives the same rows.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.dialect import (
    HEADER_SEARCH_ROWS,
    NUMBER,
    NumberedCells,
    column_name,
    split_cells,
)
from g2g_ngram.files.small_tables.headers import USUAL_NAMES, split_off_header
from g2g_ngram.files.small_tables.pair_columns import check_references, check_script, check_sides
from g2g_ngram.files.suffixes import WORKBOOK_SUFFIXES, refuse_binary
from g2g_ngram.files.text import StrPath, format_suffix, read_blocks

LEADING_COMMENTS = re.compile(r"(?:(?:#(?: [^\r\n]*)?)?[\r\n])*")
PAIR_HEADER = ("typed", "standard", "count")
REFERENCE_NAMES = ("standard", "reference")
POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
PAIRS_SAMPLED = 1000
# More than any corpus has words. A larger number is an id or a slip, and would overflow sums.
LARGEST_COUNT = 1e15


class Row(NamedTuple):
    line: int
    fields: list[str]


class Pair(NamedTuple):
    typed: str
    standards: tuple[str, ...]
    times: int
    line: int
    source: str = ""
    """In training, the name under which rules count what this pair shows."""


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
    _, rows = read_table(path, header, min_fields, strip, encoding)
    return map(Row._make, rows)


def read_records(
    path: StrPath, required: Sequence[str], strip: bool = True, *, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the fields, by lower-case name, of each row below the header."""
    wanted = [column_name(name) for name in required]
    rows = _tidy(_read_cells(path, encoding, wanted, len(wanted), has_comments=True), 1, strip)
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
    """Rows of `typed`, `standard`, and then either a count or more references.

    Below a header, columns with other names, such as notes, are passed over.
    """
    names, rows = read_table(path, PAIR_HEADER, 2, True, encoding)
    top = list(islice(rows, PAIRS_SAMPLED))
    names_more = any(names[2:])
    counted = "count" in names if names_more else _third_is_count([fields for _, fields in top])
    passed_over = {
        place
        for place, name in enumerate(names[1:])
        if name and not name.startswith(REFERENCE_NAMES)
    }
    pairs: list[Pair] = []
    for line, (typed, *standards) in chain(top, rows):
        if not typed or not standards[0]:
            cause = (
                f"the {'standard' if typed else 'typed'} text is empty; fill it in or drop the row"
            )
            raise InputError.at(path, line, cause + ("" if pairs else _title_hint(PAIR_HEADER)))
        times = 1
        if counted and len(standards) > 1:
            # As in a lexicon, a count of 0 is no count: the row itself is one sighting.
            times = whole_count(path, line, standards[1] or "1") or 1
            if not names_more:
                del standards[1:]
        if len(standards) > 1:
            standards = [s for place, s in enumerate(standards) if s and place not in passed_over]
        pairs.append(Pair(typed, tuple(standards), times, line))
    if pairs and not names:
        check_sides(path, top)
    if pairs and (names_more or not counted):
        width = max(len(fields) for _, fields in top)
        check_references(path, top, names, [x for x in range(2, width) if x - 1 not in passed_over])
    return pairs


def check_pairs_suit(
    path: StrPath, pairs: Sequence[Pair], standard_letters: Collection[str]
) -> None:
    """Refuses pairs that a model with these letters could never get right."""
    sample = pairs[:: len(pairs) // PAIRS_SAMPLED + 1]
    check_script(path, [(x.line, (x.typed, x.standards[0])) for x in sample], standard_letters)


def read_counts(
    path: StrPath, *, encoding: str | None = None
) -> Iterator[tuple[str, float | None]]:
    """Rows of a word and, if it has one, its count."""
    doubtful = None
    has_fractions = False
    _, rows = read_table(path, ("word", "count"), 1, True, encoding)
    for line, fields in rows:
        if len(fields) == 1:
            yield fields[0], None
            continue
        word, count = fields[:2]
        if not word:
            raise InputError.at(path, line, "a count has no word; fill it in or drop the row")
        if not has_fractions and "." in count:
            has_fractions = not POINT_OR_THOUSANDS.fullmatch(count)
            doubtful = doubtful or Row(line, fields)
        yield word, _number(path, line, count) if count else None
    if doubtful and not has_fractions:
        cause = (
            f"the count {doubtful.fields[1]!r} could be a fraction or thousands; "
            "write thousands without a point, and fractions with more or fewer decimals"
        )
        raise InputError.at(path, doubtful.line, cause)


def _third_is_count(rows: list[list[str]]) -> bool:
    # A number that repeats the text before it is a reference.
    thirds = [row[2] for row in rows if len(row) > 2 and row[2] not in row[:2]]
    return 2 * sum(NUMBER.fullmatch(third) is not None for third in thirds) > len(thirds)


def _number(path: StrPath, line: int, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if number > LARGEST_COUNT:
        cause = f"the count {text[:40]!r} is over {LARGEST_COUNT:.0e}; scale the counts down"
        raise InputError.at(path, line, cause + ", or drop the column if it holds none")
    if not number >= 0:
        cause = f"the count {text!r} must be a number such as 1200, without separators"
        raise InputError.at(path, line, cause + " (if this is a header, name the column count)")
    return number


def whole_count(path: StrPath, line: int, text: str) -> int:
    number = _number(path, line, text)
    if not number.is_integer() or POINT_OR_THOUSANDS.fullmatch(text):
        cause = f"the count {text!r} must be a whole number, without separators"
        raise InputError.at(path, line, cause)
    return int(number)


def _title_hint(header: Sequence[str]) -> str:
    return f" (a title may only stand above the header: {', '.join(header)})" if header else ""


def _read_cells(
    path: StrPath,
    encoding: str | None,
    names: Collection[str],
    min_fields: int,
    *,
    has_comments: bool = False,
) -> NumberedCells:
    if format_suffix(path) in WORKBOOK_SUFFIXES:
        from g2g_ngram.files.workbooks.table import workbook_cells

        return workbook_cells(path, names)
    refuse_binary(path)
    text = unicodedata.normalize("NFC", "".join(read_blocks(path, encoding)))
    if has_comments and (comments := LEADING_COMMENTS.match(text)) and comments.end():
        text = re.sub(r"[^\r\n]+", "", comments[0]) + text[comments.end() :]
    return split_cells(path, text, names, min_fields)


def read_table(
    path: StrPath, header: Sequence[str], min_fields: int, strip: bool, encoding: str | None
) -> tuple[list[str], NumberedCells]:
    """As `read_rows`, with the names in the header row, if there is one."""
    names = [column_name(name) for name in header]
    known = USUAL_NAMES.union(names) if names else ()
    cells = _read_cells(path, encoding, known, min_fields)
    found, below = split_off_header(path, cells, names, min_fields)
    rows = _tidy(below, max(min_fields, 1), strip)
    return found, rows if min_fields <= 1 else _wide_enough(path, rows, header, min_fields)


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
            raise InputError.at(path, row[0], cause + _title_hint(header))
        yield row
