"""Records and tables as TSV, CSV or JSON text."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Literal

TableFormat = Literal["tsv", "csv", "json"]
TABLE_FORMATS: tuple[TableFormat, ...] = ("tsv", "csv", "json")
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def plain(value: Any) -> Any:
    """Named tuples, at any depth, as the dicts and lists that JSON has."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.as_dict() if hasattr(value, "as_dict") else value


def as_json(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False) + "\n"


def as_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], form: TableFormat) -> str:
    return "".join(table_blocks(columns, rows, form))


def table_blocks(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], form: TableFormat
) -> Iterator[str]:
    """The table a row at a time, so that it need not fit in memory."""
    if form == "json":
        yield "["
        for number, row in enumerate(rows):
            yield ", " * bool(number) + as_json(dict(zip(columns, row, strict=True)))[:-1]
        yield "]\n"
        return
    text = io.StringIO()
    # Without the byte-order mark, a spreadsheet reads a CSV file in the local code page.
    text.write("\ufeff" if form == "csv" else "")
    writer = csv.writer(text, delimiter="," if form == "csv" else "\t", lineterminator="\n")
    for cells in chain([columns], ([_cell(value) for value in row] for row in rows)):
        writer.writerow(cells)
        yield text.getvalue()
        text.seek(0)
        text.truncate()


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.4g}"
    is_formula = isinstance(value, str) and len(value) > 1 and value.startswith(FORMULA_SIGNS)
    return "'" + value if is_formula else value
