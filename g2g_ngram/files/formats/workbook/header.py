"""Finding the columns in a sheet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column, column_places, find_columns, header_fit, taken_name
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.small_tables.dialect import column_name


class Header(NamedTuple):
    row: int
    """Its number, or 0 if the sheet has none."""
    names: list[str]
    places: dict[Column, int]
    """For the columns that the sheet has, their numbers from 1."""


def find_header(
    job: Job, wanted: Mapping[Column, str], top: Sequence[tuple[int, list[str]]]
) -> Header:
    """`wanted` has each column's name in this sheet, and `top` the first rows with any values."""
    if not top:
        return Header(0, [], {})
    if job.has_header:
        keys = set(map(column_name, wanted.values()))
        # Of rows that name no column, the widest is shown in the error.
        row, names = max(top, key=lambda x: (fit := header_fit(keys, x[1]), fit[0] or len(x[1])))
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
    return Header(row, names, {x: place + 1 for x, place in zip(present, places, strict=True)})
