"""CSV and TSV text cut into raw cells, quotes and all, so that joining them gives it back.

The `csv` module cannot do this: it forgets which cells were quoted and how each row ended.
"""

import re
from collections.abc import Iterable, Iterator

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import count_line_ends

Record = tuple[str, str]
"""A row's text and its line end."""

LONGEST_OPEN_ROW = 1 << 24
QUOTED_CELL = re.compile(r' *+"(?:[^"]++|"")*+" *+')


class RecordSplitter:
    """A cell is quoted only if its quotes enclose all of it but spaces. Other quotes are text."""

    def __init__(self, separator: str, *, trust_quotes: bool = False) -> None:
        self.separator = separator
        between = re.escape(separator)
        cell_end = rf"(?![^{between}\r\n])"
        bare = rf"[^{between}\r\n]*+"
        # Many TSV files have no quoting, so there two stray quotes must not join rows.
        inside = (
            r'(?:[^"\t]++|"")*+' if separator == "\t" and not trust_quotes else r'(?:[^"]++|"")*+'
        )
        whole_cell = rf'(?> *+"{inside}" *+{cell_end}|{bare})'
        open_cell = rf'(?> *+"{inside}(?:" *+{cell_end}|\Z)|{bare})'
        self._whole_records, self._open_records = (
            re.compile(rf"(?!\Z)({cell}(?:{between}{cell})*+)(\r\n?|\n|\Z)")
            for cell in (whole_cell, open_cell)
        )
        self._cells = re.compile(rf"{between}({QUOTED_CELL.pattern}{cell_end}|[^{between}]*+)")

    def records(self, text: str) -> list[Record]:
        return self._whole_records.findall(text)

    def batches(
        self, name: str, blocks: Iterable[str], line: int = 1
    ) -> Iterator[tuple[int, list[Record]]]:
        """Whole records with the first one's line number. A quoted cell may span blocks."""
        held = ""
        for block in blocks:
            if len(held) > LONGEST_OPEN_ROW:
                cause = f"a quote opens here and is not closed within {LONGEST_OPEN_ROW} characters"
                raise InputError.at(name, line, cause)
            text = held + block
            records = self._open_records.findall(text)
            held = "" if not records or records[-1][1] else records.pop()[0]
            if records:
                yield line, records
                line += count_line_ends(text) - count_line_ends(held)
        if held:
            yield line, self.records(held)

    def cells(self, record: str) -> list[str]:
        if '"' not in record:
            return record.split(self.separator)
        return self._cells.findall(self.separator + record)


def is_quoted(cell: str) -> bool:
    return '"' in cell and QUOTED_CELL.fullmatch(cell) is not None


def unquote(cell: str) -> str:
    return cell.strip(" ")[1:-1].replace('""', '"') if is_quoted(cell) else cell


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
