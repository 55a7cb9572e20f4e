"""`g2g convert`: text, columns of tables, chats, subtitles and pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.progress import reading_progress
from g2g_ngram.cli.streams import input_blocks, plan_outputs, stream_options, write_blocks
from g2g_ngram.convert.options import Options
from g2g_ngram.files.formats.table import FORMATS, Format, named_format
from g2g_ngram.files.small_tables.whatsapp import is_chat_file
from g2g_ngram.files.suffixes import refuse_misleading_name, refuse_unread
from g2g_ngram.files.text import STANDARD_STREAM, split_keeping_ends, split_lines

if TYPE_CHECKING:
    from g2g_ngram import Model
    from g2g_ngram.convert.ranking import Rank
    from g2g_ngram.files.columns import ConvertMany
    from g2g_ngram.integrations.rescoring import Rescorer

PLAIN_TEXT = "text"
# These may go by each other's names.
ALIKE = ({"csv", "tsv"}, {"json", "jsonl"})
WITH_COLUMNS = ", ".join(name for name, row in FORMATS.items() if row.has_columns)


@click.command("convert")
@stream_options
@options.model_options
@options.conversion_options
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    help="jsonl gives each line's tokens, with their offsets and confidence.",
)
@click.option(
    "--nbest",
    type=options.NBEST_SIZE,
    metavar="K",
    help="Give the K best readings of each line, separated by TABs.",
)
@click.option(
    "--pruned/--no-pruned",
    default=True,
    help="With --nbest: also search for the readings that converting prunes. JSONL marks them.",
)
@options.rank_option
@options.rescore_options
@click.option(
    "--column",
    "column_names",
    type=options.utf8_text,
    multiple=True,
    metavar="NAME",
    help=f"Convert this column of a table ({WITH_COLUMNS}). In JSON it is a path, such as "
    "messages.text. Repeatable.",
)
@click.option(
    "--no-header", is_flag=True, help="The table has no header: --column is a number, from 1."
)
@click.option(
    "--into",
    "new_names",
    type=options.utf8_text,
    multiple=True,
    metavar="NAME",
    help="Keep the column, and add its conversion under this name. One for each --column.",
)
@click.option(
    "--input-format",
    type=click.Choice([PLAIN_TEXT, *FORMATS]),
    help="The format of input whose name does not tell it.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Convert on N threads."
)
def command(
    files: Sequence[str],
    text: str | None,
    output: str,
    encoding: str | None,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    conversion: Options,
    output_format: str,
    nbest: int | None,
    pruned: bool,
    rank: "Rank",
    rescore: str | None,
    rescore_weight: float | None,
    column_names: Sequence[str],
    no_header: bool,
    new_names: Sequence[str],
    input_format: str | None,
    jobs: int,
) -> None:
    """Convert text, columns of a table, chats, subtitles or pages.

    Reads standard input unless files or --text are given, and writes one line for each line.
    Files may be compressed (.gz, .xz), and so may the output.
    """
    _check_columns(column_names, new_names, no_header)
    ranked = nbest is not None or rank != options.DEFAULT_RANK
    jsonl = output_format == "jsonl"
    plan = plan_outputs(files, text, output)
    formats = {
        target: _file_format(sources, target, input_format, bool(column_names))
        for target, sources in plan.items()
    }
    if any(formats.values()) and (ranked or jsonl or text is not None):
        raise click.UsageError("--text, --nbest, --rank and --format jsonl are for plain text only")
    if not (input_format or ranked or jsonl or text is not None):
        for target, sources in plan.items():
            if not formats[target] and _are_chats(sources, encoding):
                formats[target] = FORMATS["whatsapp"]
    if rescore and (rank != options.DEFAULT_RANK or jobs > 1):
        raise click.UsageError("--rescore goes with neither --rank nor --jobs")
    model = options.load_model(model_path, words, rules)
    rescorer = options.load_rescorer(model, rescore, rescore_weight)
    convert_many = partial(model.convert_many, options=conversion, jobs=jobs)
    if rescorer:
        convert_many = partial(rescorer.convert_many, options=conversion)
    with reading_progress(files or [STANDARD_STREAM], output) as on_read:
        for target, sources in plan.items():
            if file_format := formats[target]:
                columns = column_names, new_names, not no_header
                _rewrite(sources[0], target, convert_many, file_format, *columns, encoding, on_read)
                continue
            blocks = input_blocks(sources, text, encoding, on_read)
            if ranked and not (nbest or jsonl):
                blocks = (_reranked(model, block, rank, conversion) for block in blocks)
            elif ranked or (rescorer and jsonl):
                blocks = _ranked_blocks(
                    model, rescorer, blocks, nbest or 1, rank, pruned, conversion, jsonl
                )
            elif rescorer:
                blocks = _rescored_lines(rescorer, blocks, conversion)
            else:
                blocks = model.convert_blocks(blocks, options=conversion, jobs=jobs, jsonl=jsonl)
            write_blocks(target, blocks)


def _check_columns(column_names: Sequence[str], new_names: Sequence[str], no_header: bool) -> None:
    if no_header and not column_names:
        raise click.UsageError("--no-header needs --column, with the number of a column")
    if new_names and len(new_names) != len(column_names):
        raise click.UsageError("give one --into for each --column, or none")
    for names in (column_names, new_names):
        if len(set(names)) < len(names):
            raise click.UsageError("a column is named twice; name each one once")


def _are_chats(sources: Sequence[str], encoding: str | None) -> bool:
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


def _file_format(
    sources: Sequence[str], target: str, stated: str | None, has_columns: bool
) -> Format | None:
    """The format of the files that go into `target`, if the options suit it."""
    for source in sources:
        found = _source_format(source, stated, has_columns)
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


def _rewrite(
    source: str,
    target: str,
    convert_many: "ConvertMany",
    file_format: Format,
    column_names: Sequence[str],
    new_names: Sequence[str],
    has_header: bool,
    encoding: str | None,
    on_read: Callable[[int], None] | None,
) -> None:
    # Imported here to keep them out of the start-up time of plain text.
    from g2g_ngram.files.columns import Column
    from g2g_ngram.files.rewrite import rewrite_file

    columns = list(map(Column, column_names, new_names) if new_names else map(Column, column_names))
    rewrite_file(
        source,
        target,
        convert_many,
        file_format.name,
        columns,
        encoding=encoding,
        has_header=has_header,
        on_read=on_read,
    )


def _rescored_lines(
    rescorer: "Rescorer", blocks: Iterable[str], conversion: Options
) -> Iterator[str]:
    """A line at a time, since a block may take a network hours."""
    for block in blocks:
        for line in split_keeping_ends(block):
            yield rescorer.convert(line, options=conversion)


def _reranked(model: "Model", block: str, rank: "Rank", conversion: Options) -> str:
    return "".join(
        model.nbest(line, 1, options=conversion, rank=rank)[0].text
        + line[len(line.rstrip("\r\n")) :]
        for line in split_keeping_ends(block)
    )


def _ranked_blocks(
    model: "Model",
    rescorer: "Rescorer | None",
    blocks: Iterable[str],
    k: int,
    rank: "Rank",
    pruned: bool,
    conversion: Options,
    jsonl: bool,
) -> Iterator[str]:
    import json

    nbest = rescorer.nbest if rescorer else partial(model.nbest, rank=rank, pruned=pruned)

    def show(line: str) -> str:
        readings = nbest(line, k, options=conversion)
        if not jsonl:
            # A TAB inside a reading would pass for the start of the next one.
            return "\t".join(reading.text.replace("\t", " ") for reading in readings)
        listed = [{"text": x.text, "score": x.score, "pruned": x.pruned} for x in readings]
        result = (rescorer or model).analyse(line, options=conversion).as_dict()
        return json.dumps({**result, "nbest": listed}, ensure_ascii=False)

    for block in blocks:
        yield "".join(show(line) + "\n" for line in split_lines(block))
