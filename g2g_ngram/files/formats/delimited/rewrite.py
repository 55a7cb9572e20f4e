"""Converting columns of a CSV or TSV file. Everything else stays exactly as it was."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import (
    Column,
    ConvertMany,
    column_places,
    convert_cells,
    find_columns,
    has_text,
    header_fit,
    textless_column,
)
from g2g_ngram.files.formats.delimited.formulas import without_new_formula
from g2g_ngram.files.formats.delimited.records import (
    Record,
    RecordSplitter,
    is_quoted,
    quote,
    unquote,
)
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.small_tables.dialect import (
    HEADER_SEARCH_ROWS,
    SAMPLE_CHARACTERS,
    SEPARATOR_HINT,
    column_name,
)
from g2g_ngram.files.text import count_line_ends, split_keeping_ends

SEPARATORS = ",;\t|"


class _Header(NamedTuple):
    splitter: RecordSplitter
    rows_to_body: int
    names: list[str]


def rewrite_csv(job: Job) -> None:
    _rewrite(job, ",")


def rewrite_tsv(job: Job) -> None:
    _rewrite(job, "\t")


def _rewrite(job: Job, usual_separator: str) -> None:
    text = job.read_text()
    blocks = convert_delimited(
        text,
        job.convert_many,
        job.columns,
        name=text.name,
        usual_separator=usual_separator,
        has_header=job.has_header,
    )
    # Without a mark, Excel would read the result in the old encoding.
    job.write_text(text, blocks, marked=codecs.lookup(job.encoding or "utf-8").name != "utf-8")


def convert_delimited(
    blocks: Iterable[str],
    convert_many: ConvertMany,
    columns: Sequence[Column],
    *,
    name: str = "the table",
    usual_separator: str = ",",
    has_header: bool = True,
) -> Iterator[str]:
    """Convert `columns` in blocks of whole lines. `name` is for error messages.

    The header is the row that names the columns, and it shows the separator; a file of one
    column is taken to have `usual_separator`.

    >>> rows = ["id;text\\n", "007;hi\\n"]
    >>> "".join(convert_delimited(rows, lambda ts: [t + ";" for t in ts], [Column("text")]))
    'id;text\\n007;"hi;"\\n'
    """
    blocks = iter(blocks)
    top = ""
    for block in blocks:
        top += block
        if count_line_ends(top) > HEADER_SEARCH_ROWS:
            break
    separators = "".join(dict.fromkeys(usual_separator + SEPARATORS))
    first_line = 1
    if hint := SEPARATOR_HINT.match(top):
        hint_line = split_keeping_ends(top[: hint.end() + 2])[0]
        yield hint_line
        top, separators, first_line = top[len(hint_line) :], hint[1], 2
    if has_header:
        header = _find_header(top, columns, separators)
        places = find_columns(name, columns, header.names)
    else:
        places = column_places(name, columns)
        header = _numbered_columns(name, top, max(places) + 1, separators)
    separator = header.splitter.separator
    new_names = "".join(
        separator + _written(column.into, False, separator)
        for column in columns
        if column.into is not None
    )
    above_body = header.rows_to_body
    textless = dict(zip(places, columns, strict=True))
    has_rows = False
    for line, records in header.splitter.batches(name, chain([top], blocks), first_line):
        heading, body = records[:above_body], records[above_body:]
        for text, end in heading:
            above_body -= 1
            line += count_line_ends(text + end)
            yield text + ("" if above_body else new_names) + end
        rows = _split_rows(name, line, body, header)
        has_rows = has_rows or any(unquote(cell).strip() for row in rows for cell in row)
        for place in list(textless):
            if has_text(unquote(row[place]) for row in rows if place < len(row)):
                del textless[place]
        _convert_rows(rows, zip(columns, places, strict=True), header, convert_many)
        yield "".join([separator.join(row) + end for row, (_, end) in zip(rows, body, strict=True)])
    if has_rows and textless:
        raise textless_column(name, textless[min(textless)].name, "numbers or empty cells")


def _find_header(top: str, columns: Sequence[Column], separators: str) -> _Header:
    """The row that names the most columns. Failing that, the widest one, for the error."""
    wanted = {column_name(column.name) for column in columns}
    best = (-1, False, 0, 0), _Header(RecordSplitter(separators[0]), 1, [])
    for separator in separators:
        splitter = RecordSplitter(separator)
        rows = _sample_rows(splitter, top)
        for index, cells in enumerate(rows[:HEADER_SEARCH_ROWS]):
            names = [unquote(cell) for cell in cells]
            named, is_row = header_fit(wanted, names)
            too_wide = named and sum(any(row[len(names) :]) for row in rows[index:])
            fit = named, is_row, -too_wide, 0 if named else len(names)
            if fit > best[0]:
                best = fit, _Header(splitter, index + 1, names)
            if named == len(wanted) and is_row:
                break
    return best[1]


def _numbered_columns(name: str, top: str, least_width: int, separators: str) -> _Header:
    """With no header, the separator is the one that gives most rows the same width."""
    fits = {}
    for separator in separators:
        rows = [row for row in _sample_rows(RecordSplitter(separator), top) if "".join(row).strip()]
        width, count = max(Counter(map(len, rows)).items(), key=itemgetter(1, 0), default=(1, 0))
        stray_quotes = sum('"' in cell and not is_quoted(cell) for row in rows for cell in row)
        is_split = width >= max(least_width, 2)
        evenness = count / len(rows) if is_split else 0
        # Prose has commas and semicolons, but no TABs.
        fits[separator] = evenness, -stray_quotes, is_split and separator == "\t", width
    best, *others = sorted(fits, key=fits.__getitem__, reverse=True)
    evenness, _, _, width = fits[best]
    if evenness and others and fits[others[0]] == fits[best]:
        cause = f"both {best!r} and {others[0]!r} could separate its columns"
        raise InputError.at(name, 1, f"{cause}; add a first line such as sep={best}")
    if top.strip() and width < least_width:
        cause = f"has no column {least_width}, as its rows have {width}; count them from 1"
        raise InputError.at(name, None, cause)
    return _Header(RecordSplitter(best), 0, [""] * width)


def _sample_rows(splitter: RecordSplitter, top: str) -> list[list[str]]:
    return [splitter.cells(text) for text, _ in splitter.records(top[:SAMPLE_CHARACTERS])]


def _split_rows(name: str, line: int, records: list[Record], header: _Header) -> list[list[str]]:
    splitter, width = header.splitter, len(header.names)
    standard = "the header has" if header.rows_to_body else "the first rows have"
    rows = [text.split(splitter.separator) for text, _ in records]
    for index, (text, _) in enumerate(records):
        # In a TSV row that is as wide as the header already, no quotes hide a TAB.
        if '"' in text and (splitter.separator != "\t" or len(rows[index]) != width):
            rows[index] = splitter.cells(text)
        if len(rows[index]) > width and "".join(map(unquote, rows[index][width:])).strip():
            raise InputError.at(
                name,
                line + count_line_ends("".join(chain.from_iterable(records[:index]))),
                f"has {len(rows[index])} cells, but {standard} {width}; "
                f"a cell that holds {splitter.separator!r} must be inside double quotes",
            )
    if splitter.separator == "\t" and any(len(r) != width and '"' in "".join(r) for r in rows):
        _refuse_torn_cell(name, line, "".join(chain.from_iterable(records)), width)
    return rows


def _refuse_torn_cell(name: str, line: int, text: str, width: int) -> None:
    """In TSV, quotes round both a TAB and a line break are text, unless that leaves rows uneven."""
    usual, quoting = RecordSplitter("\t"), RecordSplitter("\t", trust_quotes=True)
    for row, _ in quoting.records(text):
        widths = {part.count("\t") + 1 for part, _ in usual.records(row)}
        is_torn = len(usual.records(row)) > 1 and widths != {width}
        if is_torn and len(quoting.cells(row)) == width:
            cause = "a quoted cell holds both a TAB and a line break; save the table as CSV"
            raise InputError.at(name, line, cause)
        line += count_line_ends(row) + 1


def _convert_rows(
    rows: list[list[str]],
    columns: Iterable[tuple[Column, int]],
    header: _Header,
    convert_many: ConvertMany,
) -> None:
    separator, width = header.splitter.separator, len(header.names)
    filled = [row for row in rows if len(row) > 1 or row[0].strip()]
    typed = [
        (column, place, [row[place] if place < len(row) else "" for row in filled])
        for column, place in columns
    ]
    for column, place, cells in typed:
        in_place = column.into is None
        converted = _convert_cells(cells, convert_many, separator, in_place)
        for row, cell in zip(filled, converted, strict=True):
            if not in_place:
                row += [""] * (width - len(row))
                row.insert(width, cell)
            elif place < len(row):
                row[place] = cell
        width += not in_place


def _convert_cells(
    cells: list[str], convert_many: ConvertMany, separator: str, in_place: bool
) -> list[str]:
    texts = [unquote(cell) if '"' in cell else cell for cell in cells]
    outputs = convert_cells(convert_many, texts)
    special = re.compile(rf'["\r\n{re.escape(separator)}]|\A\s*[-=+@]').search
    for index, (cell, text, output) in enumerate(zip(cells, texts, outputs, strict=True)):
        # Unquoting shortens a cell, so equal lengths mean that it had no quotes.
        was_quoted = len(cell) != len(text)
        if was_quoted or special(output):
            written = _written(without_new_formula(text, output, in_place), was_quoted, separator)
            if was_quoted and in_place:
                written = cell[: cell.index('"')] + written + cell[cell.rindex('"') + 1 :]
            outputs[index] = written
    return outputs


def _written(text: str, was_quoted: bool, separator: str) -> str:
    needs_quotes = separator in text or "\n" in text or "\r" in text or is_quoted(text)
    return quote(text) if was_quoted or needs_quotes else text
