"""Converting fields of a JSON Lines file. Everything else stays exactly as it was."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from json.encoder import encode_basestring

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import (
    Column,
    ConvertMany,
    convert_cells,
    has_text,
    missing_column,
    refuse_taken_names,
    textless_column,
)
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.text import split_keeping_ends

_KEY = r'\s*("(?:[^"\\]++|\\.)*+")\s*:\s*'
FIRST_KEY = re.compile(r"\s*\{" + _KEY)
NEXT_KEY = re.compile(r"\s*," + _KEY)
SURROGATE = re.compile("[\ud800-\udfff]")
# Numbers are only passed over, so their size must not matter.
_decode_value = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode

Fields = dict[str, tuple[object, int, int]]
"""For each key of a line's object: its value, and where that value starts and ends."""


def rewrite_json_lines(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, convert_json_lines(text, job.convert_many, job.columns, name=text.name))


def convert_json_lines(
    blocks: Iterable[str],
    convert_many: ConvertMany,
    columns: Sequence[Column],
    *,
    name: str = "the file",
) -> Iterator[str]:
    """Convert the top-level fields that `columns` name. Values that are not text pass through."""
    first_line = 1
    unseen = textless = [column.name for column in columns]
    example: Fields = {}
    for block in blocks:
        lines = split_keeping_ends(block)
        objects = [_fields(name, number, line) for number, line in enumerate(lines, first_line)]
        example = example or next(filter(None, objects), {})
        unseen = [key for key in unseen if not any(key in fields for fields in objects)]
        textless = [key for key in textless if not has_text(x[key][0] for x in objects if key in x)]
        edits: list[list[tuple[int, int, str]]] = [[] for _ in lines]
        for column in columns:
            for index, fields in enumerate(objects):
                if column.into in fields:
                    refuse_taken_names(name, first_line + index, columns, list(fields))
            for index, edit in _edits(lines, objects, column, convert_many):
                edits[index].append(edit)
        yield "".join(map(_edited, lines, edits))
        first_line += len(lines)
    if unseen and example:
        raise missing_column(name, unseen[0], list(example))
    if textless and example:
        raise textless_column(name, textless[0], "numbers, lists, objects or empty values")


def _fields(name: str, number: int, line: str) -> Fields:
    fields: Fields = {}
    end = 0
    key = FIRST_KEY.match(line)
    try:
        while key:
            start = key.end()
            value, end = _decode_value(line, start)
            quoted = key[1]
            fields[json.loads(quoted) if "\\" in quoted else quoted[1:-1]] = value, start, end
            key = NEXT_KEY.match(line, end)
        if line[end:].strip() == "}" if fields else "".join(line.split()) in ("", "{}"):
            return fields
        json.loads(line)
        cause = "is not a JSON object"
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON ({error.msg}, at character {error.pos + 1})"
    except (RecursionError, ValueError):
        cause = "is too large or too deeply nested to read as JSON"
    raise InputError.at(name, number, f"{cause}; each line must hold one whole object")


def _edits(
    lines: list[str], objects: list[Fields], column: Column, convert_many: ConvertMany
) -> Iterator[tuple[int, tuple[int, int, str]]]:
    """For the lines that change: the span to replace, and the text to put there."""
    found = [
        (index, *fields[column.name])
        for index, fields in enumerate(objects)
        if column.name in fields
    ]
    texts = [value for _, value, _, _ in found if isinstance(value, str)]
    outputs = iter(convert_cells(convert_many, texts))
    new_key = None if column.into is None else f", {encode_basestring(column.into)}: "
    for index, value, start, end in found:
        if isinstance(value, str) and (output := next(outputs)) != value:
            # Half an emoji, as in a truncated post, can only be written as an escape.
            written = json.dumps(output) if SURROGATE.search(output) else encode_basestring(output)
        else:
            written = lines[index][start:end]
        if new_key:
            start = end = len(lines[index].rstrip()[:-1].rstrip())
            written = new_key + written
        yield index, (start, end, written)


def _edited(line: str, edits: list[tuple[int, int, str]]) -> str:
    if len(edits) > 1:
        edits.sort(key=lambda edit: edit[0])
    for start, end, text in reversed(edits):
        line = line[:start] + text + line[end:]
    return line
