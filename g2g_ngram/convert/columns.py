"""Reads the values of any library's column, without importing that library."""

from collections.abc import Iterable, Iterator
from typing import Any


def python_values(column: Iterable[Any]) -> Iterator[Any]:
    """Arrow's scalars are no strings, so they would be passed through unconverted."""
    # Going through a table gives its rows, its columns or their names.
    if len(getattr(column, "shape", ())) > 1:
        raise TypeError("convert_many takes one column, not a table; pick the column of texts")
    if hasattr(column, "to_pylist"):
        column = column.to_pylist()
    return (x if isinstance(x, str) or not hasattr(x, "as_py") else x.as_py() for x in column)
