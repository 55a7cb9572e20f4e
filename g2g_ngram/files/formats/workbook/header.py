"""Finding the columns in the sheets of a workbook."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import (
    Column,
    column_places,
    find_columns,
    header_fit,
    missing_column,
    taken_name,
)
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.small_tables.dialect import HEADER_SEARCH_ROWS, column_name
from g2g_ngram.files.workbooks.cells import row_values, sheet_rows
from g2g_ngram.files.workbooks.package import Sheet, Workbook


class Header(NamedTuple):
    row: int
    """Its number, or 0 if columns go by number."""
    names: list[str]
    places: dict[Column, int]
    """For the columns that the sheet has, their numbers from 1."""
    is_first: bool
    """Whether the rows above it are all narrower, as titles are."""


def find_headers(job: Job, workbook: Workbook, sources: Mapping[Sheet, str]) -> dict[Sheet, Header]:
    """For each sheet that has any of the columns. `sources` has the XML of each sheet."""
    headers = {}
    for sheet, xml in sources.items():
        rows = ((x.number, row_values(x, workbook.shared_strings)) for x in sheet_rows(xml))
        if top := list(islice((row for row in rows if row[1]), HEADER_SEARCH_ROWS)):
            headers[sheet] = _header(job, _names_in(sheet, workbook.sheets, job.columns), top)
    for column in job.columns:
        having = [header for header in headers.values() if column in header.places]
        if not having:
            names = dict.fromkeys(name for x in headers.values() for name in x.names if name)
            raise missing_column(job.source, column.name, list(names))
        # Amid the rows of another sheet, such as a list of the fields, the name is only a value.
        for header in having:
            if not header.is_first and any(other.is_first for other in having):
                del header.places[column]
    return {sheet: header for sheet, header in headers.items() if header.places}


def _names_in(
    sheet: Sheet, sheets: Sequence[Sheet], columns: Sequence[Column]
) -> dict[Column, str]:
    """`Orders!text` is the column `text` of that sheet alone."""
    names = {}
    for column in columns:
        for other in sheets:
            for start in (f"{other.name}!", f"'{other.name}'!"):
                if column.name.lower().startswith(start.lower()):
                    names[column] = column.name[len(start) :] if other is sheet else ""
    return {x: name for x in columns if (name := names.get(x, x.name))}


def _header(job: Job, wanted: Mapping[Column, str], top: Sequence[tuple[int, list[str]]]) -> Header:
    """`wanted` has each column's name in this sheet, and `top` the first rows with any values."""
    widths = {number: sum(map(bool, cells)) for number, cells in top}
    if job.has_header:
        keys = set(map(column_name, wanted.values()))
        # Of rows that name no column, the widest is shown in the error.
        row, names = max(top, key=lambda x: (fit := header_fit(keys, x[1]), fit[0] or widths[x[0]]))
    else:
        column_places(job.source, [Column(name) for name in wanted.values()])
        row, names = 0, [str(at + 1) for at in range(max(len(cells) for _, cells in top))]
    known = set(map(column_name, names))
    present = [column for column in wanted if column_name(wanted[column]) in known]
    places = find_columns(job.source, [Column(wanted[column]) for column in present], names)
    # To Excel, names that differ only in case are one.
    for new in [column.into for column in present if column.into is not None and job.has_header]:
        if column_name(new) in known:
            raise InputError.at(job.source, None, taken_name(new))
        known.add(column_name(new))
    numbers = {column: place + 1 for column, place in zip(present, places, strict=True)}
    return Header(row, names, numbers, all(widths[x] < widths[row] for x in widths if x < row))
