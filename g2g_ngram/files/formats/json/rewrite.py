"""Converting the strings at some paths of a JSON document, or of each in a row of them."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import (
    Column,
    ConvertMany,
    has_text,
    missing_column,
    taken_name,
    textless_column,
)
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.json.draft import Draft
from g2g_ngram.files.formats.json.paths import EVERYTHING, Place
from g2g_ngram.files.formats.json.scanner import KEY, SCALAR, SPACE, Scanner
from g2g_ngram.files.formats.json.strings import USUAL, Strings, strings_of
from g2g_ngram.files.formats.json.values import Piece, text_strings
from g2g_ngram.files.formats.prose import END, NOTHING

VALUE_START = re.compile(rf"{SPACE}(?:{SCALAR}|(\{{)|(\[))")
AFTER_MEMBER = re.compile(rf"{SPACE}(?:(,)|\}})")
AFTER_ITEM = re.compile(rf"{SPACE}(?:(,)|\])")
FIRST_MEMBER = re.compile(rf'({SPACE})(?:(?=")|(\}}))')
FIRST_ITEM = re.compile(rf"{SPACE}(?:(\])|(?=.))")
BLOCKS_SAMPLED = 64  # for a character that shows how strings are spelt
VALUES_SURVEYED = 5000  # for the paths that an error offers


def rewrite_json(job: Job) -> None:
    _rewrite(job, BLOCKS_SAMPLED)


def rewrite_json_lines(job: Job) -> None:
    _rewrite(job, 0)


def _rewrite(job: Job, blocks_sampled: int) -> None:
    text = job.read_text()
    blocks, sample, strings = iter(text), list[str](), None
    while not strings and len(sample) < blocks_sampled and (block := next(blocks, "")):
        sample.append(block)
        strings = strings_of(block)
    with job.text_writer(text) as write:
        blocks = chain(sample, blocks)
        convert_json(blocks, write, job.convert_many, job.columns, text.name, strings or USUAL)


def convert_json(
    blocks: Iterable[str],
    write: Callable[[str], object],
    convert_many: ConvertMany,
    columns: Sequence[Column],
    name: str = "the file",
    strings: Strings = USUAL,
) -> None:
    """Converts every string at or below the paths that `columns` name."""
    if any(column.name == EVERYTHING and column.into is not None for column in columns):
        raise InputError(f"the path {EVERYTHING!r} is the whole document; convert it in place")
    _Walk(blocks, Draft(convert_many, strings, write), columns, name, strings).run()


class _Walk:
    """One pass down the document, which copies it to the draft and marks the strings."""

    def __init__(
        self,
        blocks: Iterable[str],
        draft: Draft,
        columns: Sequence[Column],
        name: str,
        strings: Strings,
    ) -> None:
        self.scanner = Scanner(blocks, name, self._release)
        self.draft, self.columns = draft, columns
        self.name, self.strings = name, strings
        self.new_keys = {column.into for column in columns}
        self.copied = 0
        """The offset up to which the scanner's text is in the draft."""
        self.unseen, self.textless = dict.fromkeys(columns), dict.fromkeys(columns)
        self.to_survey = VALUES_SURVEYED
        self.paths_seen: dict[str, None] = {}

    def run(self) -> None:
        top = Place.top(self.columns)
        try:
            while self.scanner.has_more():
                if top.columns:
                    self._column_value(top)
                else:
                    self._value(top)
        except RecursionError:
            raise self.scanner.error("is too deeply nested to read as JSON") from None
        if self.unseen and self.paths_seen:
            raise missing_column(self.name, next(iter(self.unseen)).name, list(self.paths_seen))
        if textless := [column for column in self.textless if column not in self.unseen]:
            raise textless_column(self.name, textless[0].name, "numbers or empty values")

    def _release(self) -> None:
        self.draft.copy(self.scanner.text[self.copied : self.scanner.at])
        self.copied = 0
        self.draft.flush()

    def _value(self, place: Place) -> None:
        scanner = self.scanner
        if place.shortcuts and not self.textless and self._record(place, place.shortcuts.record):
            return
        found = scanner.take(VALUE_START, "a value")
        if not found.lastindex:
            if self.to_survey:
                self.to_survey -= 1
                self.paths_seen[place.name or EVERYTHING] = None
            return
        if not (place.leads_on or self.to_survey):
            scanner.at -= 1
            if scanner.skip_held_value():
                return
            scanner.at += 1
        if found[1]:
            self._members(place)
        elif not scanner.take(FIRST_ITEM, "a value or ]")[1]:
            self._value(place)
            while scanner.take(AFTER_ITEM, "a comma or ]")[1]:
                self._value(place)

    def _record(self, place: Place, pattern: re.Pattern[str]) -> bool:
        """Takes the commonest kind of object in one step, if such a one comes next."""
        found = pattern.match(self.scanner.text, self.scanner.at)
        if not (found and place.below(self.strings.read(found[1])).is_in_place):
            return False
        start, end = found.span(2)
        self.draft.add(found.string, self.copied, end, [(start, end, NOTHING, END)])
        self.copied, self.scanner.at = end, found.end()
        return True

    def _members(self, place: Place) -> None:
        scanner = self.scanner
        indent, is_empty = scanner.take(FIRST_MEMBER, "a key in double quotes").groups()
        if is_empty:
            return
        copies: list[tuple[str, str, list[Piece]]] = []
        taken = []
        shortcuts = None if self.to_survey else place.shortcuts
        found = shortcuts and scanner.take_if(shortcuts.first_key)
        while True:
            key = self.strings.read((found or scanner.take(KEY, "a key in double quotes"))[1])
            if key in self.new_keys:
                taken.append(key)
            below = place.below(key)
            if below.columns:
                copies += self._column_value(below)
            else:
                self._value(below)
            if (found := shortcuts and scanner.take_if(shortcuts.next_key)) and found[1]:
                continue
            after = scanner.take(AFTER_MEMBER, "a comma or }")
            if not after[1]:
                break
        if copies:
            self._add_members(copies, taken, after.start(), indent)

    def _column_value(self, place: Place) -> list[tuple[str, str, list[Piece]]]:
        """Converts the next value, or gives its copies: a new key, a source and its strings."""
        scanner = self.scanner
        value, start = scanner.take_value()
        text, end = scanner.text, scanner.at
        if isinstance(value, str):
            pieces: list[Piece] = [(start, end, NOTHING, END)]
        else:
            pieces = text_strings(value, text, start, end)
        if self.textless:
            self._note(place, has_text(self.strings.read(text[x[0] : x[1]]) for x in pieces))
        copies = []
        for column in place.columns:
            if column.into is not None:
                moved = [(x[0] - start, x[1] - start, x[2], x[3]) for x in pieces]
                copies.append((column.into, text[start:end], moved))
            elif self.copied < end:
                self.draft.add(text, self.copied, end, pieces)
                self.copied = end
        return copies

    def _note(self, place: Place, is_text: bool) -> None:
        for column in place.columns:
            self.unseen.pop(column, None)
            if is_text:
                self.textless.pop(column, None)
        if not self.unseen:
            self.to_survey = 0

    def _add_members(
        self, copies: list[tuple[str, str, list[Piece]]], taken: list[str], at: int, indent: str
    ) -> None:
        """`at` is the end of the object's last member."""
        self.draft.copy(self.scanner.text[self.copied : at])
        self.copied = at
        order = [column.into for column in self.columns]
        for key, source, pieces in sorted(copies, key=lambda copy: order.index(copy[0])):
            if key in taken:
                raise self.scanner.error(taken_name(key))
            taken.append(key)
            self.draft.copy(f",{indent or ' '}{self.strings.spell(key)}: ")
            self.draft.add(source, 0, len(source), pieces)
