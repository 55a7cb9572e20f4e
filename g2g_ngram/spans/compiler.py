"""Compiles patterns.toml to the automaton that core/text/spans.pyx reads.

The build runs this. Python's own parser reads the patterns.
Each character of a pattern becomes a position (Glushkov's construction), and each set
of positions that a text can reach becomes a state.
"""

import re
import struct
import tomllib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from pathlib import Path
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

from g2g_ngram.schema.layout import MAX_PATTERNS
from g2g_ngram.schema.trace import SpanRole

FOLDER = Path(__file__).parent
SOURCES = (FOLDER / "patterns.toml", FOLDER / "lists.toml")
COMPILED = FOLDER / "patterns.bin"

ROLES = [role.public for role in SpanRole]
# Beyond Latin-1, a character is told only by its kind: symbol, blank, letter or digit.
CHARACTERS = "".join(map(chr, range(256))) + "€\u2003α٣"
HEADER = struct.Struct(f"<2Q5I{MAX_PATTERNS}s{MAX_PATTERNS}s{len(CHARACTERS)}s")


class Pattern(NamedTuple):
    """A row of patterns.toml, with its expressions written out for `re.VERBOSE`."""

    reason: str
    pattern: str
    role: str = "noun"
    cost: int = 0
    before: str = ""
    not_before: str = ""
    after: str = ""
    not_after: str = ""


def read_patterns() -> list[Pattern]:
    document, lists = (tomllib.loads(path.read_text("utf-8")) for path in SOURCES)
    parts = {
        case(name): "|".join(re.escape(case(word)) for word in words.split())
        for name, words in lists.items()
        for case in (str.upper, str.capitalize, str)
    } | document["parts"]

    def written_out(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return re.sub(r"\$(\w+)", lambda name: f"(?:{written_out(parts[name[1]])})", value)

    return [Pattern(**{x: written_out(row[x]) for x in row}) for row in document["span"]]


def read_reasons() -> list[str]:
    return [row["reason"] for row in tomllib.loads(SOURCES[0].read_text("utf-8"))["span"]]


class Fragment(NamedTuple):
    """Part of an expression: the positions that it may begin and end with, as bits."""

    first: int
    last: int
    may_be_empty: bool


EMPTY = Fragment(0, 0, True)


class Positions:
    """The characters of many expressions, and which may follow which."""

    def __init__(self) -> None:
        self.characters: list[int] = []  # by position: bits of CHARACTERS
        self.follow: list[int] = []
        self.verdicts: dict[int, int] = {}  # by last position: the bit that a match sets
        self.silences: dict[int, int] = {}  # by last position: those that a match there ends

    def add(self, expression: str, verdict: int, backwards: bool) -> int:
        """Gives the first positions. An alternative with `*?` ends at its first match."""
        tree = _parser.parse(expression, re.VERBOSE)
        *start, (operation, branches) = tree
        first = 0
        for branch in branches[1] if operation == _parser.BRANCH else [tree[-1:]]:
            before = len(self.follow)
            fragment = self._sequence([*start, *branch], backwards)
            first |= fragment.first
            for position in _bits(fragment.last):
                self.verdicts[position] = verdict
                if any(operation == _parser.MIN_REPEAT for operation, _ in branch):
                    self.silences[position] = (1 << len(self.follow)) - (1 << before)
        return first

    def _sequence(self, items: Sequence[Any], backwards: bool) -> Fragment:
        ordered = reversed(items) if backwards else items
        return reduce(self._then, (self._item(x, y, backwards) for x, y in ordered), EMPTY)

    def _item(self, operation: Any, value: Any, backwards: bool) -> Fragment:
        if operation == _parser.SUBPATTERN:
            return self._sequence(value[-1], backwards)
        if operation == _parser.BRANCH:
            branches = [self._sequence(branch, backwards) for branch in value[1]]
            return Fragment(*(reduce(or_, column) for column in zip(*branches, strict=True)))
        if operation in (_parser.MAX_REPEAT, _parser.MIN_REPEAT):
            least, most, items = value
            is_endless = most == _parser.MAXREPEAT
            count = max(least, 1) if is_endless else most
            copies = [self._sequence(items, backwards) for _ in range(count)]
            if is_endless:
                self._then(copies[-1], copies[-1])
            copies[least:] = (copy._replace(may_be_empty=True) for copy in copies[least:])
            return reduce(self._then, copies)
        self.characters.append(_matching(operation, tuple(value) if type(value) is list else value))
        self.follow.append(0)
        position = 1 << len(self.follow) - 1
        return Fragment(position, position, False)

    def _then(self, one: Fragment, other: Fragment) -> Fragment:
        for position in _bits(one.last):
            self.follow[position] |= other.first
        return Fragment(
            one.first | other.first * one.may_be_empty,
            other.last | one.last * other.may_be_empty,
            one.may_be_empty and other.may_be_empty,
        )


@cache
def _matching(operation: Any, value: Any) -> int:
    """The bits of the CHARACTERS that one item of an expression matches."""
    if operation not in (_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY):
        raise ValueError(f"a pattern cannot use {operation}; give it `before` or `after`")
    state = _parser.State()
    state.flags = re.UNICODE
    item = _compiler.compile(_parser.SubPattern(state, [(operation, value)]))
    found: int = sum(1 << match.start() for match in item.finditer(CHARACTERS))
    if not found:
        raise ValueError(f"a pattern names only characters of Latin-1, unlike {value}")
    return found


def _bits(number: int) -> Iterator[int]:
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


def _numbered(values: Iterable[Any]) -> list[int]:
    numbers: dict[Any, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


def _determinise(
    positions: Positions, starts: Sequence[int], samples: Sequence[int]
) -> tuple[list[list[int]], list[int]]:
    """Each state's moves by class of character, and its verdict. The starts follow state 0."""
    classes_of = [
        [number for number, sample in enumerate(samples) if characters >> sample & 1]
        for characters in positions.characters
    ]
    states = [(0, 0), *((start, 0) for start in starts)]  # positions that may come next, verdict
    numbers = {state: number for number, state in enumerate(states)}

    @cache
    def state_after(read: tuple[int, ...]) -> int:
        follow = reduce(or_, (positions.follow[x] for x in read), 0)
        silenced = reduce(or_, (positions.silences.get(x, 0) for x in read), 0)
        state = follow & ~silenced, reduce(or_, (positions.verdicts.get(x, 0) for x in read), 0)
        if numbers.setdefault(state, len(states)) == len(states):
            states.append(state)
        return numbers[state]

    moves = []
    for expected, _ in states:
        read: list[list[int]] = [[] for _ in samples]
        for position in _bits(expected):
            for number in classes_of[position]:
                read[number].append(position)
        moves.append([state_after(tuple(x)) for x in read])
    return moves, [verdict for _, verdict in states]


def _merge_alike(moves: list[list[int]], verdicts: list[int]) -> list[int]:
    """A new number for each state, the same for states that no text tells apart (Moore)."""
    groups, previous = _numbered(verdicts), None
    while groups != previous:
        previous = groups
        groups = _numbered(
            (group, *map(previous.__getitem__, row))
            for group, row in zip(previous, moves, strict=True)
        )
    return groups


def compile_patterns(patterns: Sequence[Pattern]) -> bytes:
    if len(patterns) > MAX_PATTERNS:
        raise ValueError(f"there may be at most {MAX_PATTERNS} patterns")
    positions = Positions()

    def add(column: str, shift: int = 0) -> int:
        expressions = enumerate(getattr(pattern, column) for pattern in patterns)
        backwards = column.endswith("before")
        return sum(positions.add(x, 1 << place + shift, backwards) for place, x in expressions if x)

    starts = [
        add("pattern"),
        *(add(side) | add(f"not_{side}", MAX_PATTERNS) for side in ("before", "after")),
    ]
    sets = set(positions.characters)
    classes = _numbered(tuple(x >> at & 1 for x in sets) for at in range(len(CHARACTERS)))
    samples = [classes.index(number) for number in range(max(classes) + 1)]
    moves, verdicts = _determinise(positions, starts, samples)
    groups = _merge_alike(moves, verdicts)
    kept = {group: state for state, group in enumerate(groups)}.values()
    header = HEADER.pack(
        sum(1 << place for place, pattern in enumerate(patterns) if pattern.before),
        sum(1 << place for place, pattern in enumerate(patterns) if pattern.after),
        *(len(kept), len(samples), *groups[1:4]),
        bytes(ROLES.index(pattern.role) for pattern in patterns),
        bytes(pattern.cost for pattern in patterns),
        bytes(classes),
    )
    stored_verdicts = b"".join(verdicts[state].to_bytes(16, "little") for state in kept)
    stored_moves = array("H", (groups[target] for state in kept for target in moves[state]))
    return header + stored_verdicts + stored_moves.tobytes()


def write_automaton() -> None:
    newest = max(path.stat().st_mtime for path in (*SOURCES, Path(__file__)))
    if not COMPILED.exists() or COMPILED.stat().st_mtime < newest:
        COMPILED.write_bytes(compile_patterns(read_patterns()))
