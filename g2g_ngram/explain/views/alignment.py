"""The report on the alignment of two words: its grid, path and windows."""

from collections.abc import Iterator
from itertools import groupby

from g2g_ngram.display.blocks import Cell, Row, Section, Table, count_cell, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.display.trace import steps_table
from g2g_ngram.explain.queries.alignment import Alignment, Window
from g2g_ngram.labels import context_label, side_label, window_label


def alignment_report(alignment: Alignment) -> Report:
    path = set(alignment.path)

    def cost_cell(row: int, column: int) -> Cell:
        cost, is_taken = alignment.grid[row][column], (row, column) in path
        text = "" if cost is None else f"[{cost:.1f}]" if is_taken else f"{cost:.1f}"
        return Cell(text, is_number=True, strong=is_taken, heat=0.6 * is_taken)

    columns = range(len(alignment.standard) + 1)
    grid = [
        [letter and side_label(letter), *(cost_cell(row, column) for column in columns)]
        for row, letter in enumerate(["", *alignment.typed])
    ]
    grid_table = Table(["", "", *map(side_label, alignment.standard)], grid, is_grid=True)
    columns_of_windows = ("unit", "window", "probability", "count", "words", "")
    window_table = Table(columns_of_windows, list(_window_rows(alignment)))
    sections = [
        Section("Grid", [grid_table], "the least cost to each cell; the path is in brackets"),
        Section("Path", [steps_table(step.as_dict() for step in alignment.steps)]),
        Section("Windows", [window_table], "the longest one that is a rule fires"),
    ]
    problem = [f"{alignment.problem} This is the nearest path."] if alignment.problem else []
    note = [alignment.note] if alignment.note else []
    return Report(f"{alignment.typed} → {alignment.standard}", [*problem, *note, *sections])


def _window_rows(alignment: Alignment) -> Iterator[Row]:
    for number, windows in groupby(alignment.windows, key=lambda window: window.step):
        step = alignment.steps[number]
        is_end = step.operation == "word end"
        unit = step.operation if is_end else window_label([(step.typed, step.standard)])
        for place, window in enumerate(windows):
            is_rule = window.probability is not None
            yield (
                "" if place else unit,
                Cell(_label(window), strong=window.fired),
                share_cell(window.probability),
                *(count_cell(count) if is_rule else "" for count in (window.times, window.words)),
                "fires" if window.fired else "" if is_rule else "no rule",
            )


def _label(window: Window) -> str:
    if window.units:
        return window_label(window.units, window.before, window.after)
    unit = window_label([(window.typed, window.standard)])
    context = context_label(window.before, window.after)
    return f"{unit} / {context}" if context else unit
