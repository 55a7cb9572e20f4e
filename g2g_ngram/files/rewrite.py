"""From one file to another, in the formats that hold more than text: tables and subtitles."""

import codecs
from collections.abc import Callable, Sequence
from typing import Literal

from g2g_ngram.files.columns import Column, ConvertMany
from g2g_ngram.files.formats.delimited import convert_delimited
from g2g_ngram.files.formats.json_lines import convert_json_lines
from g2g_ngram.files.formats.subtitles import convert_subtitles
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.text import StrPath, TextFile

TextFormat = Literal["csv", "tsv", "jsonl", "srt"]


def rewrite_file(
    source: StrPath,
    target: StrPath,
    convert_many: ConvertMany,
    file_format: TextFormat,
    columns: Sequence[Column] = (),
    *,
    encoding: str | None = None,
    on_read: Callable[[int], None] | None = None,
) -> None:
    """Write `source` to `target`, which may be the same file, with its text converted.

    A byte-order mark is kept, with the encoding that it names. Otherwise the result is UTF-8,
    since another `encoding` may lack the letters that conversion gives.
    """
    refuse_misleading_name(target)
    text = TextFile(source, encoding, on_read)
    # Without a mark, Excel would read the result in the old encoding.
    needs_mark = (
        file_format in ("csv", "tsv") and codecs.lookup(encoding or "utf-8").name != "utf-8"
    )
    if file_format == "srt":
        blocks = convert_subtitles(text, convert_many)
    elif file_format == "jsonl":
        blocks = convert_json_lines(text, convert_many, columns, name=text.name)
    else:
        usual = "\t" if file_format == "tsv" else ","
        blocks = convert_delimited(
            text, convert_many, columns, name=text.name, usual_separator=usual
        )
    with replacing_binary_file(target) as stream:
        for index, block in enumerate(blocks):
            mark = "\ufeff" if index == 0 and (text.marked_encoding or needs_mark) else ""
            stream.write((mark + block).encode(text.marked_encoding or "utf-8"))
