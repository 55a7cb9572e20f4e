"""Rules, and the table in which a model stores them and a linguist edits them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import read_records
from g2g_ngram.files.text import StrPath

WORD_START, WORD_END = "^", "$"
COLUMNS = ("typed", "standard", "before", "after", "count", "probability", "examples")
STYLE_COLUMN = "style:"
EXAMPLE_SEPARATOR = " | "
ADDED_PROBABILITY = 0.5
COUNT_DIGITS = 18


class Rule(NamedTuple):
    """How likely `standard` is to be typed as `typed`, between standard letters.

    `before` and `after` are the rest of the window, up to two letters each; "^" and "$" are the
    word's edges. A rule with neither is a unit's own, and only that has `styles`.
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

    @property
    def has_context(self) -> bool:
        return bool(self.before or self.after)

    @property
    def window(self) -> tuple[str, str, str, str]:
        return self.typed, self.standard, self.before, self.after


def rule_columns(styles: Sequence[str]) -> list[str]:
    return [*COLUMNS, *(STYLE_COLUMN + style for style in styles)]


def rule_cells(rule: Rule) -> list[str]:
    return [
        *rule.window,
        str(rule.times),
        f"{rule.probability:.4g}",
        EXAMPLE_SEPARATOR.join(rule.examples),
        *(f"{probability:.4g}" for probability in rule.styles),
    ]


def rules_as_table(rules: Iterable[Rule], styles: Sequence[str]) -> str:
    rows = [rule_columns(styles), *map(rule_cells, rules)]
    return "".join("\t".join(row) + "\n" for row in rows)


def read_rules(path: StrPath, styles: Sequence[str]) -> Iterator[tuple[int, Rule]]:
    """Each rule with its line. Only the columns `typed` and `standard` are required."""
    return parse_rules(path, read_records(path, COLUMNS[:2], strip=False), styles)


def parse_rules(
    path: StrPath, rows: Iterable[tuple[int, dict[str, str]]], styles: Sequence[str]
) -> Iterator[tuple[int, Rule]]:
    columns = [name.lower() for name in rule_columns(styles)]
    for line, row in rows:
        cells = [row.get(name, "") for name in columns]
        typed, standard, before, after, times, probability, examples, *by_style = cells
        numbers = [_probability(path, line, cell) for cell in (probability, *by_style)]
        overall = ADDED_PROBABILITY if numbers[0] is None else numbers[0]
        has_styles = any(number is not None for number in numbers[1:])
        rule = Rule(
            typed,
            standard,
            before.strip(),
            after.strip(),
            int(times) if times.isdecimal() and len(times) <= COUNT_DIGITS else 0,
            overall,
            tuple(examples.split(EXAMPLE_SEPARATOR)) if examples else (),
            tuple(overall if n is None else n for n in numbers[1:]) if has_styles else (),
        )
        yield line, rule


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
