"""The table in a workbook of pairs, words or messages, as the cells that its CSV would have."""

import re
import unicodedata
from collections.abc import Collection

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.dialect import HEADER_SEARCH_ROWS, NumberedCells, column_name
from g2g_ngram.files.text import StrPath
from g2g_ngram.files.workbooks.cells import (
    FORMULA,
    VALUE,
    cell_attributes,
    row_values,
    sheet_rows,
)
from g2g_ngram.files.workbooks.package import SAVE_AGAIN, Sheet, Workbook, open_workbook

Table = list[tuple[int, list[str]]]


def workbook_cells(path: StrPath, names: Collection[str]) -> NumberedCells:
    """The rows of the one visible sheet that is filled, or whose header has most of `names`."""
    with open_workbook(path) as workbook:
        tables = {x.name: _table(workbook, x) for x in workbook.sheets if x.is_visible}
    named = {sheet: _most_named(table, names) for sheet, table in tables.items() if table}
    best = [sheet for sheet in named if named[sheet] == max(named.values())]
    if len(best) > 1:
        cause = f"the sheets {', '.join(map(repr, best))} could each be the table"
        raise InputError.at(path, None, f"{cause}; hide or delete all but one")
    return iter(tables[best[0]] if best else ())


def _table(workbook: Workbook, sheet: Sheet) -> Table:
    table = []
    for row in sheet_rows(workbook.read(sheet.part)):
        if any(map(_is_uncalculated, row.cells.values())):
            cause = f"a formula in the sheet {sheet.name!r} has never been calculated"
            raise InputError.at(workbook.path, row.number, f"{cause}; {SAVE_AGAIN}")
        if values := row_values(row, workbook.shared_strings):
            table.append((row.number, [unicodedata.normalize("NFC", x) for x in values]))
    margin = min((next(at for at, x in enumerate(cells) if x) for _, cells in table), default=0)
    return [(number, cells[margin:]) for number, cells in table]


def _is_uncalculated(cell: re.Match[str]) -> bool:
    """As in a workbook that a program wrote. A result of text may well be empty."""
    if not FORMULA.search(cell[0]) or cell_attributes(cell).get("t") == "str":
        return False
    return not any(stored for _, stored in VALUE.findall(cell[0]))


def _most_named(table: Table, names: Collection[str]) -> int:
    top = table[:HEADER_SEARCH_ROWS]
    return max(len({column_name(x) for x in cells}.intersection(names)) for _, cells in top)
