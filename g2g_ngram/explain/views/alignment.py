"""The report on the alignment of two words: its grid, path and windows."""

from g2g_ngram.display.blocks import Cell, Section, Table, count_cell, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.display.trace import steps_table
from g2g_ngram.explain.queries.alignment import Alignment
from g2g_ngram.labels import context_label, side_label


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
    windows = [
        (
            *(side_label(window.typed), side_label(window.standard)),
            Cell(context_label(window.before, window.after) or "anywhere", strong=window.fired),
            share_cell(window.probability),
            count_cell(window.times) if window.probability is not None else "",
            "fires" if window.fired else "backs off" if window.probability is None else "",
        )
        for window in alignment.windows
    ]
    grid_table = Table(["", "", *map(side_label, alignment.standard)], grid, is_grid=True)
    window_table = Table(("typed", "standard", "context", "probability", "count", ""), windows)
    sections = [
        Section("Grid", [grid_table], "the least cost to each cell; the path is in brackets"),
        Section("Path", [steps_table(step.as_dict() for step in alignment.steps)]),
        Section("Windows", [window_table], "the longest one that is a rule fires"),
    ]
    return Report(f"{alignment.typed} → {alignment.standard}", sections)
