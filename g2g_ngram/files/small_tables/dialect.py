"""Telling how a small table was saved, and cutting it into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import StrPath, format_suffix, with_newlines

if TYPE_CHECKING:
    from _csv import Reader

NumberedCells = Iterator[tuple[int, list[str]]]

HEADER_SEARCH_ROWS = 30
SAMPLE_CHARACTERS = 1 << 16
SEPARATOR_HINT = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# No program writes one, and finding it is much quicker than reading every cell.
LONE_INNER_QUOTE = re.compile(r'"(?<=[^\t\n"]")(?=[^\t\n"])')
QUOTED_TAB_CELL = re.compile(r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])')
NUMBER = re.compile(r"[-+]?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?")


def column_name(cell: str) -> str:
    """The form in which the names of columns are compared."""
    return cell.strip().lower()


def split_cells(path: StrPath, text: str, names: Collection[str], min_fields: int) -> NumberedCells:
    """The rows of `text` with their line numbers. `names` are those that a header may hold."""
    from_windows = "\r" in text
    text = with_newlines(text)
    if hint := SEPARATOR_HINT.match(text):
        return _quoted_rows(path, text[hint.end() :], hint[1])
    tabs = text.count("\t")
    # In a file that is named CSV, a few TABs are text.
    if tabs and (format_suffix(path) != "csv" or 2 * tabs >= text.strip().count("\n") + 1):
        separator = "\t" if _has_quoted_tab_cells(text, from_windows) else None
    else:
        separator = _csv_separator(path, text, names, min_fields)
    if separator:
        return _quoted_rows(path, text, separator)
    return enumerate((line.split("\t") for line in text.split("\n")), 1)


def _reader(text: str, separator: str, *, strict: bool = False) -> "Reader":
    # A space may be a letter of a mapping, so it is padding only where it stands before quotes.
    padded = separator != "\t" and re.search(f'{re.escape(separator)} +"', text) is not None
    return csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=padded, strict=strict
    )


def _quoted_rows(path: StrPath, text: str, separator: str) -> NumberedCells:
    reader = _reader(text, separator, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'a quoted cell is not closed properly ({error}); write " inside one as ""'
        raise InputError.at(path, line, cause) from None


def _has_quoted_tab_cells(text: str, from_windows: bool) -> bool:
    """Quotes in a TAB file are text, unless all of them are where a program would put them."""
    if '"' not in text or LONE_INNER_QUOTE.search(text):
        return False
    quoted = QUOTED_TAB_CELL.findall(text)
    unquoted = QUOTED_TAB_CELL.sub("", text)
    if '"' in unquoted:
        return False
    if not NUMBER.sub("", unquoted).strip():
        return text.strip().count("\n") > 0
    if not all(re.search(r'[",;\t\n]', cell) for cell in quoted):
        return False
    # Excel also quotes every cell that holds a comma.
    as_excel = from_windows and "," not in unquoted and not any("\t" in cell for cell in quoted)
    return as_excel or any(
        '""' in cell or ("\n" in cell.strip() and "\t" not in cell) for cell in quoted
    )


def _csv_separator(path: StrPath, text: str, names: Collection[str], min_fields: int) -> str | None:
    """The separator of a file without TABs, or None for a plain list."""
    sample = text[:SAMPLE_CHARACTERS]
    parsed = {separator: [row for row in _reader(sample, separator) if row] for separator in ",;"}
    for separator, rows in parsed.items():
        for row in islice(rows, HEADER_SEARCH_ROWS):
            if len({name for name in map(column_name, row) if name in names}) > 1:
                return separator
    fits = {separator: _fit(rows) for separator, rows in parsed.items()}
    separator = max(fits, key=fits.__getitem__)
    rows, even_share = parsed[separator], fits[separator][0]
    named_csv = format_suffix(path) == "csv"
    if even_share <= 0.5:
        if min_fields > 1 and even_share:
            return separator
        # A spreadsheet of one column has no separator, but may have quotes.
        return "\t" if named_csv and _has_quoted_tab_cells(text, True) else None
    line = text.count("\n", 0, text.index(separator)) + 1
    if fits[","] == fits[";"]:
        cause = "both commas and semicolons could separate the columns; separate them with TABs"
        raise InputError.at(path, line, cause)
    only_counts_follow = all(
        not cell.strip() or NUMBER.fullmatch(cell.strip()) for row in rows for cell in row[1:]
    )
    if named_csv or min_fields > 1 or only_counts_follow:
        return separator
    if even_share < 1 or len(rows) == 1:
        return None
    raise InputError.at(
        path,
        line,
        f"every line holds {separator!r}; if that separates columns, give the file a name that "
        "ends in .csv, and if it is text, put a TAB at the end of this line",
    )


def _fit(rows: list[list[str]]) -> tuple[float, int, int]:
    """How well a separator explains a file: even rows first, then no stray quotes or gaps."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0, 0
    stray_quotes = sum(cell.count('"') for row in rows for cell in row)
    filled = sum(len(row) > 1 and bool(row[1]) for row in rows)
    return max(widths.values()) / len(rows), -stray_quotes, filled
