"""What a sheet says of its areas: tables, merged cells, arrays and the widths of columns."""

import re
from collections.abc import Sequence

from g2g_ngram.files.workbooks.cells import Area, sheet_rows
from g2g_ngram.files.workbooks.markup import (
    all_attributes,
    attributes,
    column_letters,
    element,
    escaped,
    prefix_of,
    with_attribute,
)
from g2g_ngram.files.workbooks.package import Sheet, Workbook

NewColumn = tuple[str, int, int]
"""Its name, the column that it is made from, and its own column."""


class Layout:
    def __init__(self, workbook: Workbook, sheet: Sheet, xml: str) -> None:
        self._part, self._xml = sheet.part, xml
        self._tables = {x: workbook.read(x) for x in workbook.related(sheet.part, "table").values()}
        pivots = map(workbook.read, workbook.related(sheet.part, "pivotTable").values())
        computed = [x for x in all_attributes("f", xml) if x.get("t") in ("array", "dataTable")]
        computed += [x for pivot in pivots for x in all_attributes("location", pivot)]
        self._computed = [Area.of(x["ref"]) for x in computed if ":" in x["ref"]]
        self._areas, self._labels = list(self._computed), []
        for table in self._tables.values():
            given = all_attributes("table", table)[0]
            self._areas.append(area := Area.of(given["ref"]))
            if given.get("headerRowCount") != "0":
                self._labels.append(area._replace(bottom=area.top))
            if given.get("totalsRowCount", "0") != "0":
                self._labels.append(area._replace(top=area.bottom))

    def is_computed(self, column: int, row: int) -> bool:
        """Whether a cell is in the result of an array formula or a pivot table."""
        return any(area.holds(column, row) for area in self._computed)

    def is_label(self, column: int, row: int) -> bool:
        """A table repeats its header and totals, and Excel takes any difference for damage."""
        return any(area.holds(column, row) for area in self._labels)

    def width(self, top: int) -> int:
        """The last column that is in use from the row `top` down."""
        merged = [Area.of(x["ref"]) for x in all_attributes("mergeCell", self._xml)]
        edges = {area.right for area in (*self._areas, *merged) if area.bottom >= top}
        for row in sheet_rows(self._xml):
            if row.number >= top:
                edges.update(column for column, cell in row.cells.items() if cell[2])
        return max(edges, default=0)

    def widened(self, xml: str, header_row: int, new: Sequence[NewColumn]) -> dict[str, str]:
        """The parts that change when the sheet, which is now `xml`, has gained columns."""
        first, last = new[0][2], new[-1][2]
        xml = element("dimension").sub(lambda found: _reaching(found[0], last), xml, 1)
        xml = element("cols").sub(lambda found: _with_widths(found, new), xml, 1)

        def adjoins(area: Area) -> bool:
            return (area.top, area.right + 1) == (header_row, first)

        # Sorting by a filter would otherwise part the new cells from their rows.
        if any(adjoins(Area.of(x.get("ref", "A0"))) for x in all_attributes("autoFilter", xml)[:1]):
            xml = element("autoFilter").sub(lambda found: _reaching(found[0], last), xml, 1)
        changed = {self._part: xml}
        for part, table in self._tables.items():
            given = all_attributes("table", table)[0]
            is_plain = "tableType" not in given and given.get("headerRowCount") != "0"
            if is_plain and adjoins(Area.of(given["ref"])):
                changed[part] = _with_columns(table, new)
        return changed


def _reaching(xml: str, column: int) -> str:
    """The element that `xml` starts with, with its area reaching `column`."""
    area = Area.of(attributes(xml[: xml.index(">")])["ref"])
    left, right = map(column_letters, (area.left, max(area.right, column)))
    return with_attribute(xml, "ref", f"{left}{area.top}:{right}{area.bottom}")


def _with_widths(columns: re.Match[str], new: Sequence[NewColumn]) -> str:
    """A new column is as wide as the one that it is made from, unless it has a width already."""
    given = all_attributes("col", columns[0])
    added = [
        f'<{prefix_of(columns[0])}col min="{at}" max="{at}" width="{x["width"]}" customWidth="1"/>'
        for _, source, at in new
        for x in given
        if "width" in x and int(x["min"]) <= source <= int(x["max"])
        if all(int(other["max"]) < at for other in given)
    ]
    return _appended(columns, added)


def _with_columns(table: str, new: Sequence[NewColumn]) -> str:
    ids = [int(x["id"]) for x in all_attributes("tableColumn", table)]

    def extended(columns: re.Match[str]) -> str:
        added = [
            f'<{prefix_of(columns[0])}tableColumn id="{at}" name="{escaped(name, quote=True)}"/>'
            for at, (name, _, _) in enumerate(new, max(ids) + 1)
        ]
        return with_attribute(_appended(columns, added), "count", str(len(ids) + len(new)))

    for name in ("table", "autoFilter"):
        table = element(name).sub(lambda found: _reaching(found[0], new[-1][2]), table, 1)
    return element("tableColumns").sub(extended, table, 1)


def _appended(parent: re.Match[str], children: Sequence[str]) -> str:
    end = parent.end(2) - parent.start()
    return parent[0][:end] + "".join(children) + parent[0][end:]
