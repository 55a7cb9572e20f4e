"""The options that say which part of a file is text, for the commands that rewrite it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from g2g_ngram.cli.options import utf8_text
from g2g_ngram.files.chats import is_chat_file
from g2g_ngram.files.formats.table import FORMATS, Format, named_format
from g2g_ngram.files.suffixes import refuse_misleading_name, refuse_unread
from g2g_ngram.files.text import STANDARD_STREAM

if TYPE_CHECKING:
    from g2g_ngram.files.columns import ConvertMany

PLAIN_TEXT = "text"
# These may go by each other's names.
ALIKE = ({"csv", "tsv"}, {"json", "jsonl"})
WITH_COLUMNS = ", ".join(name for name, row in FORMATS.items() if row.has_columns)

_OPTIONS = (
    click.option(
        "--column",
        "column_names",
        type=utf8_text,
        multiple=True,
        metavar="NAME",
        help=f"Rewrite this column of a table ({WITH_COLUMNS}). In JSON it is a path, such as "
        "messages.text. Repeatable.",
    ),
    click.option(
        "--no-header", is_flag=True, help="The table has no header: --column is a number, from 1."
    ),
    click.option(
        "--into",
        "new_names",
        type=utf8_text,
        multiple=True,
        metavar="NAME",
        help="Keep the column, and add the result under this name. One for each --column.",
    ),
    click.option(
        "--input-format",
        type=click.Choice([PLAIN_TEXT, *FORMATS]),
        help="The format of input whose name does not tell it.",
    ),
)


class Layout(NamedTuple):
    column_names: Sequence[str]
    new_names: Sequence[str]
    no_header: bool
    input_format: str | None


def format_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameter `layout`, a Layout record."""

    @wraps(command)
    def with_record(**given: Any) -> None:
        layout = Layout._make(map(given.pop, Layout._fields))
        _check_columns(layout.column_names, layout.new_names, layout.no_header)
        command(layout=layout, **given)

    for option in reversed(_OPTIONS):
        option(with_record)
    return with_record


def _check_columns(column_names: Sequence[str], new_names: Sequence[str], no_header: bool) -> None:
    if no_header and not column_names:
        raise click.UsageError("--no-header needs --column, with the number of a column")
    if new_names and len(new_names) != len(column_names):
        raise click.UsageError("give one --into for each --column, or none")
    for names in (column_names, new_names):
        if len(set(names)) < len(names):
            raise click.UsageError("a column is named twice; name each one once")


def are_chats(sources: Sequence[str], encoding: str | None) -> bool:
    chats = [source for source in sources if is_chat_file(source, encoding)]
    if chats and len(sources) > 1:
        raise _cannot_be_joined(chats[0])
    return bool(chats)


def _cannot_be_joined(source: str) -> click.UsageError:
    return click.UsageError(f"{source} cannot be joined to other files; give -o a folder/")


def _source_format(source: str, stated: str | None, has_columns: bool) -> Format | None:
    """None is plain text."""
    found = FORMATS.get(stated) if stated else named_format(source)
    if not (stated or found):
        refuse_unread(source)
    if has_columns and not (stated or found):
        # Any separator is found from the header, so this also serves Excel's Unicode .txt.
        return FORMATS["csv"]
    if has_columns and not (found and found.has_columns):
        name = found.name if found else PLAIN_TEXT
        raise click.UsageError(f"{source} is read as {name}, which has no columns")
    if found and found.has_columns and not has_columns:
        other = f", or convert all of its text with --input-format {PLAIN_TEXT}"
        raise click.UsageError(
            f"{source} has columns: name one with --column" + other * (found.holds == "text")
        )
    return found


def file_format(sources: Sequence[str], target: str, layout: Layout) -> Format | None:
    """The format of the files that go into `target`, if the options suit it."""
    for source in sources:
        found = _source_format(source, layout.input_format, bool(layout.column_names))
        if not found:
            continue
        if len(sources) > 1:
            raise _cannot_be_joined(source)
        if found.holds != "text" and STANDARD_STREAM in (source, target):
            raise click.UsageError(f"{found.holds} goes from a file to a file; name both, with -o")
        refuse_misleading_name(target, found.holds)
        named = named_format(target)
        if named and named is not found and {named.name, found.name} not in ALIKE:
            raise click.UsageError(f"{target} would hold {found.name}, as {source} does; rename it")
    return found


def rewrite(
    source: str,
    target: str,
    convert_many: "ConvertMany",
    found: Format,
    layout: Layout,
    encoding: str | None,
    on_read: Callable[[int], None] | None,
) -> None:
    # Imported here to keep them out of the start-up time of plain text.
    from g2g_ngram.files.columns import Column
    from g2g_ngram.files.rewrite import rewrite_file

    names, new_names = layout.column_names, layout.new_names
    rewrite_file(
        source,
        target,
        convert_many,
        found.name,
        list(map(Column, names, new_names) if new_names else map(Column, names)),
        encoding=encoding,
        has_header=not layout.no_header,
        on_read=on_read,
    )
