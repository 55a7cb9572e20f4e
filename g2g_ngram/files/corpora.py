"""A linguist's material: plain text, a chat, a column of a table, or pairs with a reference."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.chats import chat_messages, checked_chat, starts_chat
from g2g_ngram.files.small_tables.dialect import column_name
from g2g_ngram.files.small_tables.pair_columns import WORD, check_script
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.files.suffixes import WORKBOOK_SUFFIXES, refuse_unread
from g2g_ngram.files.tables import PAIRS_SAMPLED, read_pairs, read_records, read_table, whole_count
from g2g_ngram.files.text import (
    STANDARD_STREAM,
    StrPath,
    format_suffix,
    read_blocks,
    read_lines,
    split_lines,
)

LINES_SAMPLED = 200
# `g2g convert` reads these, but here their keys and tags would count as typed words.
UNREAD_SUFFIXES = "jsonl ndjson json parquet pq html htm xhtml vtt ass ssa"
InputFormat = Literal["text", "whatsapp"]
# Between two cells that hold something, so not the TABs that indent or end a line.
INNER_TAB = re.compile(r"\S *\t\s*\S")
SEPARATOR = re.compile(r"[\t,;]")


class Message(NamedTuple):
    """A line of a text, or a row of a table."""

    typed: str
    standard: str | None = None
    """The reference, if there is one."""
    writer: str | None = None
    file: str = ""
    line: int = 0
    times: int = 1
    """The count that a file of pairs gives the row."""
    group: str | None = None


def read_messages(
    path: StrPath,
    standard_letters: Collection[str],
    *,
    column: str | None = None,
    reference: str | None = None,
    writer: str | None = None,
    group: str | None = None,
    pairs: bool | None = None,
    encoding: str | None = None,
    input_format: InputFormat | None = None,
) -> Iterator[Message]:
    """The messages of a file. `column`, `reference`, `writer` and `group` name columns.

    Without `column`, a file is plain text, pairs, or a WhatsApp export, whose senders are the
    writers. If `pairs` does not say which, it holds pairs when its lines have a typed cell and one
    in the script of `standard_letters`.
    """
    is_workbook = format_suffix(path) in WORKBOOK_SUFFIXES
    if not input_format and format_suffix(path) in UNREAD_SUFFIXES.split():
        cause = "only plain text, WhatsApp exports, CSV, TSV and workbooks are read here"
        fix = "export its texts as one of those, or take it all as prose: --input-format text"
        raise InputError.at(path, None, f"{cause}; {fix}")
    if not (input_format or is_workbook):
        refuse_unread(path)
    if input_format == "whatsapp":
        if column or reference or writer or group or pairs:
            raise InputError("a WhatsApp export has no columns; its senders are the writers")
        blocks = checked_chat(path, read_blocks(path, encoding))
        return _chat(path, chain.from_iterable(map(split_lines, blocks)))
    if reference and not column:
        raise InputError("--reference needs --column, which names the column with the typed text")
    if column and pairs and not reference:
        raise InputError("with --column, name the column of the standard text with --reference")
    if column:
        messages = _named_columns(path, (column, reference, writer, group), encoding)
    elif pairs:
        messages = _pairs(path, writer, group, encoding)
    elif is_workbook:
        return _presumed_pairs(path, standard_letters, writer, group, encoding)
    else:
        lines = read_lines(path, encoding)
        top = list(islice(lines, LINES_SAMPLED))
        if pairs is None and not (input_format or writer or group) and starts_chat("\n".join(top)):
            return _chat(path, chain(top, lines))
        if pairs is None and _holds_pairs(path, top, standard_letters):
            return _presumed_pairs(path, standard_letters, writer, group, encoding)
        if writer or group:
            option = "--writer" if writer else "--group"
            raise InputError(f"{option} needs --column, which names the column with the text")
        if pairs is None:
            _refuse_table(path, top)
        numbered = enumerate(chain(top, lines), 1)
        messages = (Message(x, None, None, str(path), line) for line, x in numbered)
    sample = list(islice(messages, PAIRS_SAMPLED))
    if rows := [(x.line, (x.typed, x.standard)) for x in sample if x.standard]:
        check_script(path, rows, standard_letters)
    return (message for message in chain(sample, messages) if message.typed.strip())


def _chat(path: StrPath, lines: Iterable[str]) -> Iterator[Message]:
    for line, sender, typed in chat_messages(lines):
        if typed:
            yield Message(typed, None, sender, str(path), line)


def _presumed_pairs(
    path: StrPath,
    standard_letters: Collection[str],
    writer: str | None,
    group: str | None,
    encoding: str | None,
) -> Iterator[Message]:
    try:
        return read_messages(
            path, standard_letters, writer=writer, group=group, pairs=True, encoding=encoding
        )
    except InputError as error:
        hint = "it was taken for pairs; for another table, use --column and any --reference"
        raise InputError(f"{error} ({hint})") from None


def _named_columns(
    path: StrPath, names: Sequence[str | None], encoding: str | None
) -> Iterator[Message]:
    keys = [name and column_name(name) for name in names]
    required = list(dict.fromkeys(filter(None, keys)))
    for line, row in read_records(path, required, encoding=encoding):
        typed, standard, writer, group = (row[key] if key else None for key in keys)
        yield Message(typed or "", standard, writer, str(path), line, 1, group)


def _pairs(
    path: StrPath, writer: str | None, group: str | None, encoding: str | None
) -> Iterator[Message]:
    if not writer and not group:
        for pair in read_pairs(path, encoding=encoding):
            yield Message(pair.typed, pair.standards[0], None, str(path), pair.line, pair.times)
        return
    keys = [name and column_name(name) for name in (writer, group)]
    needed = list(dict.fromkeys(["typed", "standard", *filter(None, keys)]))
    names, rows = read_table(path, [*needed, "count"], len(needed), True, encoding)
    if not names:
        raise InputError.at(path, None, f"needs a header row that names {', '.join(needed)}")
    for line, cells in rows:
        row = dict(zip(names, cells, strict=False))
        times = whole_count(path, line, row.get("count") or "1") or 1
        who, within = (row[key] if key else None for key in keys)
        yield Message(cells[0], cells[1], who, str(path), line, times, within)


def _holds_pairs(path: StrPath, lines: Sequence[str], standard_letters: Collection[str]) -> bool:
    script = main_script(standard_letters)
    worded = [line for line in lines if WORD.search(line)]
    scripts = (set(map(main_script, SEPARATOR.split(line))) - {""} for line in worded)
    mixed = sum(script in found and len(found) > 1 for found in scripts)
    # A header and a title are in one script, and in a short file they may be most of the lines.
    is_table = format_suffix(path) == "csv" or _has_tabs(lines)
    if not mixed or (3 * mixed < len(worded) if is_table else 10 * mixed < 9 * len(worded)):
        return False
    if not is_table:
        # One or two lines of chat in both scripts are no sign of a table.
        if len(worded) < 3:
            return False
        cause = "its lines have both typed and standard text"
        fix = "add --pairs if they are pairs, or --no-pairs to read each line as one text"
        raise InputError.at(path, None, f"{cause}; {fix}")
    if path == STANDARD_STREAM or not Path(path).is_file():
        raise InputError.at(path, None, "holds pairs, and a pipe is read only once; add --pairs")
    return True


def _has_tabs(lines: Sequence[str]) -> bool:
    filled = [line for line in lines if line.strip()]
    return 2 * sum(INNER_TAB.search(line) is not None for line in filled) > len(filled)


def _refuse_table(path: StrPath, lines: Sequence[str]) -> None:
    """Read as text, its ids, names and references would all count as typed words."""
    if format_suffix(path) == "csv" or _has_tabs(lines):
        raise InputError.at(
            path,
            None,
            "is a table; name the column of its text with --column, or add --pairs if it is typed "
            "TAB standard, or --no-pairs to read each line as one text",
        )
