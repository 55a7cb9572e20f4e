"""From one file to another, in any format of which only a part is converted."""

from collections.abc import Callable, Sequence

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column, ConvertMany
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.table import FORMATS, MAY_LACK_HEADER
from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.text import StrPath


def rewrite_file(
    source: StrPath,
    target: StrPath,
    convert_many: ConvertMany,
    file_format: str,
    columns: Sequence[Column] = (),
    *,
    encoding: str | None = None,
    has_header: bool = True,
    on_read: Callable[[int], None] | None = None,
) -> None:
    """Write `source` to `target`, which may be the same file, with its text converted."""
    if file_format not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {file_format!r}")
    row = FORMATS[file_format]
    if row.has_columns != bool(columns):
        cause = "has columns: name at least one" if row.has_columns else "has no columns"
        raise InputError.at(source, None, f"is read as {file_format}, which {cause}")
    if not has_header and file_format not in MAY_LACK_HEADER:
        cause = f"is read as {file_format}; only {', '.join(MAY_LACK_HEADER)} may have no header"
        raise InputError.at(source, None, cause)
    refuse_misleading_name(target, row.holds)
    row.rewriter()(Job(source, target, convert_many, columns, encoding, on_read, has_header))
