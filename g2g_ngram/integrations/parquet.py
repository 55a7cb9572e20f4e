"""Converting columns of a Parquet file. Extra: `[parquet]`."""

from collections.abc import Callable, Sequence

from g2g_ngram.files.columns import Column, ConvertMany
from g2g_ngram.files.rewrite import rewrite_file
from g2g_ngram.files.text import StrPath


def convert_parquet(
    source: StrPath,
    target: StrPath,
    convert_many: ConvertMany,
    columns: Sequence[Column],
    *,
    on_read: Callable[[int], None] | None = None,
) -> None:
    """Write `source` to `target`, which may be the same file, with `columns` converted.

    The other columns keep their stored bytes.
    """
    rewrite_file(source, target, convert_many, "parquet", columns, on_read=on_read)
