"""What converting a column means in every format that has columns."""

import re
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.dialect import column_name
from g2g_ngram.files.text import StrPath

ConvertMany = Callable[[list[str]], Sequence[str]]
"""Gives one text for each text, in order, as `Model.convert_many` does."""

NAMES_SHOWN = 12
# What R, pandas, databases and spreadsheets write for no value. "na" and "Na" are words.
MISSING_VALUES = frozenset(
    r"""NA N/A n/a N/a N.A. n.a. <NA> #NA #N/A NaN nan NAN Nan -NaN -nan NaT NULL null Null (null)
    None none NONE nil undefined \N 1.#IND -1.#IND 1.#QNAN -1.#QNAN
    #DIV/0! #NAME? #NULL! #NUM! #REF! #VALUE!""".split()  # noqa: SIM905
) | {"#N/A N/A"}
# Nothing, a number, a date, a time or a truth value.
NOT_TEXT = re.compile(r"(?:[-+\d\s.,:/%€$]|(?<=\d)[eETZ])*+|\s*(?i:true|false)\s*")


class Column(NamedTuple):
    """A column to convert: in place, or `into` a new column after the others."""

    name: str
    into: str | None = None


def convert_cells(convert_many: ConvertMany, texts: list[str]) -> list[str]:
    """Converts whole cells, so that a missing value is still one afterwards."""
    outputs = convert_many(texts) if texts else []
    return [
        text if isinstance(text, str) and text.strip() in MISSING_VALUES else output
        for text, output in zip(texts, outputs, strict=True)
    ]


def has_text(values: Iterable[object]) -> bool:
    return any(isinstance(value, str) and not NOT_TEXT.fullmatch(value) for value in values)


def not_text(name: object, kind: object) -> str:
    column = "the column" if name is None else f"the column {name!r}"
    return f"{column} holds {kind}, not text; name a column of strings, or make this one strings"


def keeps_order(categories: Sequence[object]) -> bool:
    """Whether converted categories still have one order: those that became one are neighbours."""
    return len(set(categories)) == sum(1 for _ in groupby(categories))


def textless_column(path: StrPath, name: str, held: str) -> InputError:
    cause = f"the column {name!r} holds no text, only {held}, so nothing in it was converted"
    return InputError.at(path, None, f"{cause}; name the one that holds the text")


def find_columns(path: StrPath, columns: Sequence[Column], names: Sequence[str]) -> list[int]:
    """Where each column stands among `names`. Case counts only where it tells two apart."""
    places = []
    for column in columns:
        found = [place for place, name in enumerate(names) if name == column.name] or [
            place
            for place, name in enumerate(names)
            if column_name(name) == column_name(column.name)
        ]
        if not found:
            raise missing_column(path, column.name, names)
        if len(found) > 1:
            raise InputError.at(
                path, None, f"several columns are named {column.name!r}; rename one"
            )
        places.append(found[0])
    new = [column.into for column in columns if column.into is not None]
    for name in new:
        if name in map(str.strip, names) or new.count(name) > 1:
            raise InputError.at(path, None, taken_name(name))
    return places


def column_places(path: StrPath, columns: Sequence[Column]) -> list[int]:
    """Where each column stands in a table with no header, in which its name is its number."""
    for column in columns:
        if not re.fullmatch("0*[1-9][0-9]{0,8}", column.name):
            cause = f"with no header, a column is given by its number from 1, not {column.name!r}"
            raise InputError.at(path, None, cause)
    return [int(column.name) - 1 for column in columns]


def header_fit(wanted: Set[str], cells: Sequence[str]) -> tuple[int, bool]:
    """How like a header a row is. A title may use a column's name, but it fills only one cell."""
    return len(wanted & set(map(column_name, cells))), sum(map(bool, cells)) > 1


def taken_name(name: str) -> str:
    return f"there is already a column {name!r}; give the new one another name"


def missing_column(path: StrPath, wanted: str, names: Sequence[str]) -> InputError:
    shown = [repr(name[:40]) for name in names[:NAMES_SHOWN]] + ["…"] * (len(names) > NAMES_SHOWN)
    return InputError.at(
        path, None, f"no column is named {wanted!r}; found: {', '.join(shown) or 'none'}"
    )
