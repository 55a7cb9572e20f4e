"""What converting a column means in every format that has columns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.dialect import column_name
from g2g_ngram.files.text import StrPath

ConvertMany = Callable[[list[str]], Sequence[str]]
"""Gives one text for each text, in order, as `Model.convert_many` does."""

NAMES_SHOWN = 12


class Column(NamedTuple):
    """A column to convert: in place, or `into` a new column after the others."""

    name: str
    into: str | None = None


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
    refuse_taken_names(path, None, columns, names)
    return places


def refuse_taken_names(
    path: StrPath, line: int | None, columns: Sequence[Column], names: Sequence[str]
) -> None:
    new = [column.into for column in columns if column.into is not None]
    for name in new:
        if name in names or new.count(name) > 1:
            cause = f"there is already a column {name!r}; give the new one another name"
            raise InputError.at(path, line, cause)


def missing_column(path: StrPath, wanted: str, names: Sequence[str]) -> InputError:
    shown = [repr(name[:40]) for name in names[:NAMES_SHOWN]] + ["…"] * (len(names) > NAMES_SHOWN)
    return InputError.at(
        path, None, f"no column is named {wanted!r}; found: {', '.join(shown) or 'none'}"
    )
