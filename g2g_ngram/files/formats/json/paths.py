"""Following the paths that name columns, such as `messages.text`, key by key."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.json.scanner import KEY, SHALLOW_VALUE, SPACE, STRING

ANY_KEY = "*"
EVERYTHING = "."
KEYS_REMEMBERED = 1000


class Shortcuts(NamedTuple):
    """Patterns that pass over the members of an object that lead to no column."""

    first_key: re.Pattern[str]
    """From an object's start to the first key that might, which is the group, and its colon."""
    next_key: re.Pattern[str]
    """The same after a value. With no such key, it ends after the object's last value."""
    record: re.Pattern[str]
    """A whole object with one such key, whose value is a string. The groups are those two."""


class Place:
    """A place in a document, and the paths that lead on from it. Lists take no step."""

    def __init__(self, ahead: Sequence[tuple[str | None, Column]], name: str = "") -> None:
        """`ahead` has what is left of each column's path: None if it ends here."""
        self.name = name
        self.columns = [column for rest, column in ahead if rest is None]
        self._ahead = [(rest, column) for rest, column in ahead if rest is not None]
        self.leads_on = bool(self._ahead)
        self._below: dict[str, Place] = {}
        steps = [rest.split(".") for rest, _ in self._ahead]
        # A key may itself hold a full stop.
        keys = {".".join(path[:length]) for path in steps for length in range(1, len(path) + 1)}
        keys.update(column.into for _, column in self._ahead if column.into is not None)
        self.is_in_place = bool(self.columns) and all(x.into is None for x in self.columns)
        self.shortcuts = _shortcuts(frozenset(keys)) if keys and ANY_KEY not in keys else None

    @classmethod
    def top(cls, columns: Iterable[Column]) -> "Place":
        return cls([(_path(column), column) for column in columns])

    def below(self, key: str) -> "Place":
        if key not in self._below:
            if len(self._below) > KEYS_REMEMBERED:
                self._below.clear()
            ahead = [
                (rest[len(step) + 1 :] if rest != step else None, column)
                for rest, column in self._ahead
                for step in dict.fromkeys((key, ANY_KEY))
                if rest == step or rest.startswith(step + ".")
            ]
            self._below[key] = Place(ahead, f"{self.name}.{key}" if self.name else key)
        return self._below[key]


def _path(column: Column) -> str | None:
    # Telegram's entities are the pieces of one message, and are converted together.
    if column.into is None and column.name.endswith("text_entities.text"):
        return column.name.removesuffix(".text")
    return None if column.name == EVERYTHING else column.name


@lru_cache(maxsize=256)
def _shortcuts(keys: frozenset[str]) -> Shortcuts:
    wanted = f'"(?:{"|".join(map(re.escape, keys))})"'
    other = rf'{SPACE}(?!{wanted})"[^"\\\0-\x1f]*+"{SPACE}:{SPACE}(?:{SHALLOW_VALUE})'
    first_key = rf"(?:{other}{SPACE},)*+{KEY.pattern}"
    others = rf"(?:{SPACE},{other})*+"
    return Shortcuts(
        re.compile(first_key),
        re.compile(rf"{others}(?:{SPACE},{KEY.pattern}|(?={SPACE}\}}))"),
        re.compile(rf"{SPACE}\{{{first_key}{SPACE}({STRING}){others}{SPACE}\}}"),
    )
