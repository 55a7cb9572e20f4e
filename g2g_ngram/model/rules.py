"""Rules, and the table in which a model stores them and a linguist edits them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import read_records
from g2g_ngram.files.text import StrPath
from g2g_ngram.labels import UNIT_SEPARATOR

WORD_START, WORD_END = "^", "$"
COLUMNS = ("typed", "standard", "before", "after", "count", "probability", "examples")
EVIDENCE_COLUMNS = ("typed units", "standard units", "words", "prior", "sequence")
STYLE_COLUMN = "style:"
# Each of these, before a source's name, in the order of Observed's counts.
SOURCE_COLUMNS = ("count:", "of standard:", "of typed:")
EXAMPLE_SEPARATOR = " | "
ADDED_PROBABILITY = 0.5
COUNT_DIGITS = 18
MADE_SOURCE = "typed by the mapping"  # for want of real pairs, so no evidence

Unit = tuple[str, str]
"""Typed letters, and the standard letters that they stand for."""
Units = tuple[Unit, ...]
START: Unit = ("", WORD_START)
END: Unit = ("", WORD_END)


class Observed(NamedTuple):
    """What one source of pairs shows of a rule, with no smoothing."""

    source: str
    times: int
    standard_times: int
    """How often the rule's standard letters stand there, however they were typed."""
    typed_times: int


class Rule(NamedTuple):
    """How likely `standard` is to be typed as `typed`.

    A learned rule is a window: one unit, or the several in `units`, perhaps at a word's edge,
    which is "^" in `before` or "$" in `after`. Your own rule may also give up to two standard
    letters there. Only the rule of a single unit has `styles` and a `prior`.
    """

    typed: str
    standard: str
    before: str = ""
    after: str = ""
    times: int = 0
    probability: float = 0
    examples: tuple[str, ...] = ()
    styles: tuple[float, ...] = ()
    origin: str = ""
    """The file and line, for a rule of the user's."""
    units: Units = ()
    """Empty for a single unit, unless this is a learned rule for it at a word's edge."""
    words: int = 0
    """In how many different standard words it was seen."""
    prior: float | None = None
    """The mapping's probability."""
    sequence: float | None = None
    """The probability of the window's last unit after the ones before it."""
    observed: tuple[Observed, ...] = ()

    @classmethod
    def of_window(cls, chain: Units, **evidence: Any) -> "Rule":
        """`chain` is the units, with START and END if the window holds those edges."""
        opens, closes = chain[0] == START, chain[-1] == END
        units = chain[opens : len(chain) - closes]
        typed, standard = "".join([x for x, _ in units]), "".join([x for _, x in units])
        before, after = WORD_START * opens, WORD_END * closes
        return cls(typed, standard, before, after, units=units if chain[1:] else (), **evidence)

    @property
    def has_context(self) -> bool:
        """Whether it is more than a single unit's own rule."""
        return bool(self.before or self.after or self.units)

    @property
    def window(self) -> tuple[str, str, str, str]:
        return self.typed, self.standard, self.before, self.after

    @property
    def chain(self) -> Units:
        if not self.units:
            return ((self.typed, self.standard),)
        return (START,) * bool(self.before) + self.units + (END,) * bool(self.after)


def rule_columns(styles: Sequence[str], sources: Sequence[str] = ()) -> list[str]:
    return [
        *COLUMNS,
        *(STYLE_COLUMN + style for style in styles),
        *EVIDENCE_COLUMNS,
        *(column + source for source in sources for column in SOURCE_COLUMNS),
    ]


def rule_cells(rule: Rule, styles: int, sources: int = 0) -> list[str]:
    """A cell for each column of a table with this many styles and sources."""
    counts = [str(count) for observed in rule.observed for count in observed[1:]]
    return [
        *rule.window,
        str(rule.times),
        f"{rule.probability:.4g}",
        EXAMPLE_SEPARATOR.join(rule.examples),
        *([f"{probability:.4g}" for probability in rule.styles] or [""] * styles),
        UNIT_SEPARATOR.join([typed for typed, _ in rule.units]),
        UNIT_SEPARATOR.join([standard for _, standard in rule.units]),
        str(rule.words),
        "" if rule.prior is None else f"{rule.prior:.4g}",
        "" if rule.sequence is None else f"{rule.sequence:.4g}",
        *(counts or [""] * len(SOURCE_COLUMNS) * sources),
    ]


def rules_as_table(
    rules: Iterable[Rule], styles: Sequence[str], sources: Sequence[str] = ()
) -> str:
    cells = (rule_cells(rule, len(styles), len(sources)) for rule in rules)
    return "".join("\t".join(row) + "\n" for row in (rule_columns(styles, sources), *cells))


def read_rules(path: StrPath, styles: Sequence[str]) -> Iterator[tuple[int, Rule]]:
    """Each rule with its line. Only the columns `typed` and `standard` are required."""
    for line, row in read_records(path, COLUMNS[:2], strip=False):
        yield line, parse_rule(path, line, row, styles)


def parse_rule(
    path: StrPath,
    line: int,
    row: Mapping[str, str],
    styles: Sequence[str],
    sources: Sequence[str] = (),
) -> Rule:
    """`row` has the cells by their columns' names in lower case."""

    def number(column: str) -> float | None:
        return _probability(path, line, row.get(column.lower(), ""))

    def count(column: str) -> int:
        cell = row.get(column.lower(), "")
        return int(cell) if cell.isdecimal() and len(cell) <= COUNT_DIGITS else 0

    typed, standard, before, after, _, _, examples = (row.get(name, "") for name in COLUMNS)
    overall = number("probability")
    overall = ADDED_PROBABILITY if overall is None else overall
    by_style = [number(STYLE_COLUMN + style) for style in styles]
    sides = [row.get(name, "").split(UNIT_SEPARATOR) for name in EVIDENCE_COLUMNS[:2]]
    # A row that was copied for another rule may still have the old one's units.
    has_units = len(sides[0]) == len(sides[1]) and list(map("".join, sides)) == [typed, standard]
    return Rule(
        typed,
        standard,
        before.strip(),
        after.strip(),
        count("count"),
        overall,
        tuple(examples.split(EXAMPLE_SEPARATOR)) if examples else (),
        tuple(overall if x is None else x for x in by_style) if set(by_style) - {None} else (),
        units=tuple(zip(*sides, strict=True)) if has_units and (typed or standard) else (),
        words=count("words"),
        prior=number("prior"),
        sequence=number("sequence"),
        observed=tuple(Observed(x, *(count(name + x) for name in SOURCE_COLUMNS)) for x in sources),
    )


def _probability(path: StrPath, line: int, cell: str) -> float | None:
    text = cell.strip().replace(",", ".")
    if not text:
        return None
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number <= 1:
        cause = f"the probability {cell!r} must be a number from 0 (forbidden) to 1"
        raise InputError.at(path, line, cause)
    return number
