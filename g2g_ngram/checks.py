"""Checks of what a caller gives: arguments in Python, and the tables of a recipe."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from g2g_ngram.errors import InputError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath] | None

LONGEST_SHOWN = 60
KINDS = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    dict: "a table",
    list: "a list",
    tuple: "a list of texts",
}


def wrong_type(name: str, wanted: str, value: object, fix: str = "") -> TypeError:
    shown = repr(value)
    shown = shown if len(shown) <= LONGEST_SHOWN else f"this {type(value).__name__}"
    return TypeError(f"{name} must be {wanted}, not {shown}" + f"; {fix}" * bool(fix))


def checked_text(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    fix = "decode it first" if isinstance(value, bytes | bytearray) else ""
    raise wrong_type(name, "a str", value, fix)


def checked_count(name: str, value: Any, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "an int", value)
    if not 1 <= value <= most:
        raise InputError(f"{name} must be from 1 to {most}, not {value}")
    return operator.index(value)


def check_many(name: str, wanted: str, value: object, fix: str = "") -> None:
    """A str or bytes would pass for a list of its letters."""
    is_iterable = hasattr(value, "__iter__") or hasattr(value, "__getitem__")
    if isinstance(value, str | bytes | bytearray) or not is_iterable:
        raise wrong_type(name, f"a list of {wanted}", value, fix)


def checked_path(name: str, value: object) -> StrPath:
    if isinstance(value, str | os.PathLike):
        return value
    raise wrong_type(name, "a path", value)


def checked_paths(name: str, value: Paths) -> list[StrPath]:
    if value is None or isinstance(value, str | os.PathLike):
        return [value] if value else []
    check_many(name, "paths", value)
    return [checked_path(f"each of {name}", path) for path in value]


def checked_table(place: str, table: object, examples: Mapping[str, Any]) -> dict[str, Any]:
    """A table whose keys are among those of `examples`, each with a value of the same kind."""
    if not isinstance(table, Mapping):
        raise InputError(f"{place}: must be a table, not {table!r}")
    checked = {}
    for name, value in table.items():
        if name not in examples:
            raise InputError(f"{place}: {name!r} is no setting; there are {', '.join(examples)}")
        kind = type(examples[name])
        if not _is_of_kind(value, kind):
            raise InputError(f"{place}: {name} must be {KINDS[kind]}, not {value!r}")
        checked[name] = kind(value) if kind in (tuple, dict) else value
    return checked


def _is_of_kind(value: object, kind: type) -> bool:
    if isinstance(value, list | tuple):
        return kind is list or (kind is tuple and all(isinstance(x, str) for x in value))
    if isinstance(value, bool):
        return kind is bool
    return isinstance(value, Mapping if kind is dict else int | float if kind is float else kind)


def check_letter_classes(place: str, table: Mapping[Any, Any]) -> None:
    for name, letters in table.items():
        # A context pattern would read a name of one small letter as that letter.
        if not (isinstance(name, str) and name.isalpha() and (name[1:] or name.isupper())):
            cause = f"a class of letters is named by a word or by one capital, unlike {name!r}"
            raise InputError(f"{place}: {cause}")
        if not (isinstance(letters, str) and letters):
            cause = f"the class {name} must be its letters as one text, not {letters!r}"
            raise InputError(f"{place}: {cause}")


def check_letter_table(place: str, name: str, table: Mapping[Any, Any], most: int = 1) -> None:
    for letter, forms in table.items():
        is_text = isinstance(letter, str) and isinstance(forms, str)
        if not (is_text and len(letter) == 1 and 0 < len(forms) <= most):
            wanted = "one character" if most == 1 else f"up to {most} characters"
            cause = f"{name} gives each character {wanted}, unlike {letter!r} = {forms!r}"
            raise InputError(f"{place}: {cause}")
