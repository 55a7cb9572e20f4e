"""Converting columns of one sheet.

A converted cell gets its text inline. So it is text whatever it starts with, and other cells
that shared its string keep theirs.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column, ConvertMany, convert_cells, has_text
from g2g_ngram.files.formats.prose import END, NOTHING, Seam, convert_pieces
from g2g_ngram.files.formats.workbook.header import Header
from g2g_ngram.files.formats.workbook.layout import Layout
from g2g_ngram.files.workbooks.cells import (
    FORMULA,
    RUN,
    VALUE,
    Cell,
    Row,
    cell_attributes,
    read_cell,
    sheet_rows,
)
from g2g_ngram.files.workbooks.markup import (
    column_letters,
    escaped,
    prefix_of,
    unescaped,
)
from g2g_ngram.files.workbooks.package import Sheet, Workbook

BATCH_ROWS = 4096
LONGEST_CELL = 32_767
LAST_COLUMN = 16_384
# A hint at the columns that a row uses, which new cells would make wrong.
SPANS = re.compile(r"""\sspans=["'][^"']*["']""")
ANY_PREFIX = re.compile(r"(</?)(?:[\w.-]+:)?")

Edit = tuple[int, int, str]
"""What takes the place of a slice of the sheet's XML."""


class SheetRewriter:
    def __init__(
        self, workbook: Workbook, sheet: Sheet, xml: str, header: Header, convert_many: ConvertMany
    ) -> None:
        self.workbook, self.sheet, self.xml, self.header = workbook, sheet, xml, header
        self.convert_many = partial(convert_cells, convert_many)
        self.layout = Layout(workbook, sheet, xml)
        added = [column for column in header.places if column.into is not None]
        width = self.layout.width(header.row) if added else 0
        if width + len(added) > LAST_COLUMN:
            raise self._error(None, "has no free column; convert in place")
        self.new_places = {column: width + at for at, column in enumerate(added, 1)}
        self.prefix = prefix_of(next(sheet_rows(xml)).source[0])
        self.with_text: set[Column] = set()
        self.has_rows = False

    def changed_parts(self) -> dict[str, str]:
        rows = (row for row in sheet_rows(self.xml) if row.number >= self.header.row and row.cells)
        pieces, done = list[str](), 0
        while batch := list(islice(rows, BATCH_ROWS)):
            self.has_rows = self.has_rows or batch[-1].number > self.header.row
            for start, end, cell in sorted(self._edits(batch), key=lambda edit: edit[:2]):
                pieces += self.xml[done:start], cell
                done = end
        xml = "".join([*pieces, self.xml[done:]])
        if not self.new_places:
            return {self.sheet.part: xml}
        new = [(x.into or "", self.header.places[x], at) for x, at in self.new_places.items()]
        return self.layout.widened(xml, self.header.row, new)

    def _edits(self, rows: list[Row]) -> Iterator[Edit]:
        added: dict[int, dict[int, str]] = {}
        for column, place in self.header.places.items():
            new_place = self.new_places.get(column)
            for row, cell, runs in self._converted(rows, column, place):
                old = row.cells[place]
                if new_place:
                    new = self._cell(old, new_place, row.number, cell, runs)
                    added.setdefault(row.number, {})[new_place] = new
                elif runs:
                    yield *old.span(), self._cell(old, place, row.number, cell, runs)
        for row in rows:
            if row.number in added:
                yield from _insertions(row, added[row.number])

    def _converted(
        self, rows: list[Row], column: Column, place: int
    ) -> Iterator[tuple[Row, Cell, str]]:
        """The cells of a column, each with the XML of its new text, or "" if it gets none."""
        cells, texts, seams = [], list[str](), list[Seam]()
        for row in rows:
            if place not in row.cells:
                continue
            old = row.cells[place]
            cell = read_cell(old, self.workbook.shared_strings)
            if row.number == self.header.row:
                yield row, cell, self._runs(cell._replace(rich_text=""), [column.into or ""])
            elif self.layout.is_label(place, row.number):
                continue
            elif not cell.is_text:
                yield row, cell, ""
            elif column.into is not None or not self._is_computed(old, place, row.number):
                runs = [unescaped(x) for x in RUN.findall(cell.rich_text) if x] or [cell.value]
                cells.append((row, cell, len(texts), len(texts) + len(runs)))
                texts += runs
                seams += [NOTHING] * (len(runs) - 1) + [END]
        if column not in self.with_text and has_text(texts):
            self.with_text.add(column)
        outputs = convert_pieces(texts, seams, self.convert_many)
        for row, cell, start, end in cells:
            if sum(map(len, outputs[start:end])) > LONGEST_CELL:
                cause = f"a cell would pass Excel's {LONGEST_CELL:,} characters; split its text"
                raise self._error(row.number, cause)
            if column.into is not None or outputs[start:end] != texts[start:end]:
                yield row, cell, self._runs(cell, outputs[start:end])

    def _is_computed(self, cell: re.Match[str], column: int, row: int) -> bool:
        return FORMULA.search(cell[0]) is not None or self.layout.is_computed(column, row)

    def _runs(self, cell: Cell, texts: list[str]) -> str:
        """The XML of a cell's runs with other texts, in the fonts that they had."""
        tags = [f'<{self.prefix}t xml:space="preserve">{escaped(text)}' for text in texts]
        if cell.rich_text.count("<") <= 2:
            return f"{tags[0]}</{self.prefix}t>" if texts[0] else ""
        tags.reverse()
        runs = ANY_PREFIX.sub(rf"\g<1>{self.prefix}", cell.rich_text)
        return RUN.sub(lambda found: tags.pop() if found[1] else found[0], runs)

    def _cell(self, old: re.Match[str], column: int, row: int, cell: Cell, runs: str) -> str:
        """A cell in the style of `old`. Without `runs`, it has the same number or other value."""
        given, prefix = cell_attributes(old), self.prefix
        tag = f'<{prefix}c r="{column_letters(column)}{row}"'
        if "s" in given:
            tag += f' s="{given["s"]}"'
        if runs:
            return f'{tag} t="inlineStr"><{prefix}is>{runs}</{prefix}is></{prefix}c>'
        if cell.is_text or not cell.value or not (value := VALUE.search(old[0])):
            return tag + "/>"
        return f'{tag} t="{given.get("t", "n")}">{value[0]}</{prefix}c>'

    def _error(self, row: int | None, cause: str) -> InputError:
        return InputError.at(f"{self.workbook.path}, sheet {self.sheet.name!r}", row, cause)


def _insertions(row: Row, cells: dict[int, str]) -> Iterator[Edit]:
    """Cells stay in the order of their columns. A new one may take an empty one's place."""
    if spans := SPANS.search(row.source.string, *row.source.span(1)):
        yield *spans.span(), ""
    for column, new in cells.items():
        if column in row.cells:
            yield *row.cells[column].span(), new
        else:
            end = row.cells[max(at for at in row.cells if at < column)].end()
            yield end, end, new
