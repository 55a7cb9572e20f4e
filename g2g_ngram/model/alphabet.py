"""A model's letters: their one-byte codes, and how written words fold to the trie's keys."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from g2g_ngram.core.tables.hash_table import build_table
from g2g_ngram.schema.layout import APOSTROPHE, OUTSIDE

# Codes 0 to 3: no letter, the space, a whole number, the apostrophe.
NUMBER_SIGN = "#"
RESERVED = f"\0 {NUMBER_SIGN}'"
APOSTROPHES = "'’‘΄`´ʼ᾽"
MAX_MARKS = 3  # written letters that may fold to one other
MARKED_LETTERS = 16  # from a word's end, whose marks a form can hold


class _Codes(dict[int, int]):
    def __missing__(self, character: int) -> int:
        return OUTSIDE


@dataclass(frozen=True)
class Alphabet:
    """Lower-case letters of both scripts. A letter's code is its place in `letters`."""

    letters: str
    typed: str
    standard: str
    marks: Mapping[str, str] = field(default_factory=dict)
    """For a plain letter, its marked forms. The first is the stressed one."""
    finals: Mapping[str, str] = field(default_factory=dict)
    same_script: bool = False

    @cached_property
    def _folds(self) -> dict[int, str]:
        folds = {ord(mark): plain for plain, marks in self.marks.items() for mark in marks}
        folds |= {ord(final): plain for plain, final in self.finals.items()}
        return folds | dict.fromkeys(map(ord, APOSTROPHES), "'")

    @cached_property
    def codes(self) -> Mapping[int, int]:
        """By code point, for `str.translate`."""
        codes = _Codes((ord(letter), code) for code, letter in enumerate(self.letters))
        codes.update(dict.fromkeys(map(ord, APOSTROPHES), APOSTROPHE))
        return codes

    def fold(self, text: str) -> str:
        """`text` without case, marks or final forms."""
        return text.lower().translate(self._folds)

    def encode(self, text: str) -> bytes:
        return text.translate(self.codes).encode("latin-1")

    def decode(self, codes: bytes) -> str:
        return "".join(
            self.letters[code] if code < len(self.letters) else "\ufffd" for code in codes
        )

    def lacks(self, text: str) -> str:
        """The first letter of `text` that has no code, or ""."""
        return next((letter for letter in text if self.codes[ord(letter)] == OUTSIDE), "")

    def key(self, word: str) -> bytes:
        return self.encode(self.fold(word))

    @cached_property
    def _mark_digits(self) -> dict[int, str | None]:
        digits: dict[int, str | None] = dict.fromkeys(map(ord, self.letters))
        for plain, marks in self.marks.items():
            digits |= {ord(letter): str(mark) for mark, letter in enumerate(plain + marks)}
        return digits

    def marks_of(self, words: Sequence[str]) -> list[int]:
        """What turns each lower-case word's key back into it: a mark for each markable letter."""
        lines = "\n".join(words).translate(self._mark_digits).split("\n") if words else []
        return [int(digits[-MARKED_LETTERS:] or "0", MAX_MARKS + 1) for digits in lines]


def table_of(entries: Iterable[tuple[int, int]]) -> bytes:
    """A kernel's hash table of (key, value) pairs."""
    values = dict(entries)
    return build_table(array("Q", values), array("I", values.values()))
