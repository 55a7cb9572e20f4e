"""The formats. A new one takes a module beside this one, and a row here."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from g2g_ngram.files.suffixes import WORKBOOK, WORKBOOK_SUFFIXES
from g2g_ngram.files.text import StrPath, format_suffix

if TYPE_CHECKING:
    from g2g_ngram.files.formats.job import Rewriter


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    has_columns: bool
    module: str
    """Below this package. It is imported on first use, so that plain text does not wait for it."""
    function: str
    holds: str = "text"
    """What messages call its content. Any but text cannot go through a pipe."""

    def rewriter(self) -> "Rewriter":
        module = import_module(f"{__package__}.{self.module}")
        return cast("Rewriter", getattr(module, self.function))


FORMATS = {
    row.name: row
    for row in (
        Format("csv", ("csv",), True, "delimited.rewrite", "rewrite_csv"),
        Format("tsv", ("tsv", "tab"), True, "delimited.rewrite", "rewrite_tsv"),
        Format("xlsx", WORKBOOK_SUFFIXES, True, "workbook.rewrite", "rewrite_workbook", WORKBOOK),
        Format("json", ("json",), True, "json.rewrite", "rewrite_json"),
        Format("jsonl", ("jsonl", "ndjson"), True, "json.rewrite", "rewrite_json_lines"),
        Format("parquet", ("parquet", "pq"), True, "parquet.rewrite", "rewrite_parquet", "Parquet"),
        Format("srt", ("srt",), False, "subtitles.cues", "rewrite_srt"),
        Format("vtt", ("vtt",), False, "subtitles.cues", "rewrite_vtt"),
        Format("ass", ("ass", "ssa"), False, "subtitles.ass", "rewrite_ass"),
        Format("html", ("html", "htm", "xhtml"), False, "pages.html", "rewrite_html"),
        Format("markdown", ("md", "markdown"), False, "pages.markdown", "rewrite_markdown"),
        Format("whatsapp", (), False, "whatsapp", "rewrite_whatsapp"),
    )
}
MAY_LACK_HEADER = ("csv", "tsv", "xlsx")


def named_format(path: StrPath) -> Format | None:
    """The format that a file's name tells, if any."""
    suffix = format_suffix(path)
    return next((row for row in FORMATS.values() if suffix in row.suffixes), None)
