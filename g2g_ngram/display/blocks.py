"""What a report says, apart from how a terminal or a browser shows it."""

from collections.abc import Sequence
from typing import NamedTuple


class Cell(NamedTuple):
    """`bar` and `heat` run from 0 to 1: the length of a bar beside the text, or a shade behind."""

    text: str
    is_number: bool = False
    strong: bool = False
    bar: float | None = None
    heat: float = 0
    hint: str = ""


Row = Sequence[Cell | str]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Row]
    is_grid: bool = False


class Gloss(NamedTuple):
    typed: str
    output: str
    is_doubtful: bool


class Interlinear(NamedTuple):
    """A line and its output, token under token."""

    typed: str
    output: str
    glosses: Sequence[Gloss]


class Section(NamedTuple):
    """A heading over paragraphs, tables and more sections.

    A folded one is shown on request; a wide one is left out of a terminal.
    """

    title: str
    blocks: "Sequence[Block]"
    note: str = ""
    is_folded: bool = False
    is_wide: bool = False


Block = str | Table | Interlinear | Section


def cell_of(value: Cell | str) -> Cell:
    return Cell(value) if isinstance(value, str) else value


def count_cell(count: int) -> Cell:
    return Cell(f"{count:,}", is_number=True)


def percent(share: float) -> str:
    """Only nothing is 0% and only everything is 100%."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def share_cell(share: float | None, *, bar: bool = False) -> Cell:
    if share is None:
        return Cell("", is_number=True)
    return Cell(percent(share), is_number=True, bar=share if bar else None)


def score_cell(score: float | None, form: str = "z.2f", *, strong: bool = False) -> Cell:
    return Cell("" if score is None else format(score, form), is_number=True, strong=strong)
