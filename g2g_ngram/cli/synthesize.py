"""`g2g synthesize`: standard text to typed text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.formats import Layout, file_format, format_options, rewrite
from g2g_ngram.cli.progress import reading_progress
from g2g_ngram.cli.spelling_lists import ListFormat, SpellingLists
from g2g_ngram.cli.streams import input_blocks, plan_outputs, stream_options, write_blocks
from g2g_ngram.convert.model import Model
from g2g_ngram.files.formats.table import Format, named_format
from g2g_ngram.files.suffixes import refuse_binary
from g2g_ngram.files.text import STANDARD_STREAM

if TYPE_CHECKING:
    from g2g_ngram.convert.spellings import Speller
    from g2g_ngram.learn.data.mapping import Mapping
    from g2g_ngram.learn.synthesize import Typist

FULL_NOISE = 100


@click.command("synthesize")
@stream_options
@options.model_options
@click.option(
    "--mapping",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="Type by this table of letters, not by a model's rules. Repeatable.",
)
@click.option(
    "--style",
    metavar="NAME",
    help="A style of the model or the mapping, or a fixed scheme such as elot743. "
    "By default each line draws its own.",
)
@click.option(
    "--noise",
    type=click.IntRange(0, FULL_NOISE),
    default=FULL_NOISE,
    show_default=True,
    help="The percentage of each line's distinct letters that are replaced.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For other choices.")
@click.option(
    "--top",
    type=options.NBEST_SIZE,
    metavar="K",
    help="List the K likeliest spellings of each line or cell, instead of drawing one.",
)
@click.option(
    "--min-probability",
    type=click.FloatRange(0, 1),
    default=0,
    metavar="P",
    help="With --top: leave out the spellings that are less likely, but never the first.",
)
@click.option("--each-word", is_flag=True, help="With --top: list those of each word by itself.")
@click.option(
    "--separator",
    type=options.utf8_text,
    metavar="TEXT",
    help="Between spellings. The default is a TAB, in a cell |, and with --each-word a space.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(get_args(ListFormat)),
    default="text",
    help="pairs writes typed TAB standard, as `g2g train --pairs` reads it. With --top, jsonl "
    "has the probabilities, and synonyms is a file for Solr or Elasticsearch.",
)
@format_options
def command(
    files: Sequence[str],
    text: str | None,
    output: str,
    encoding: str | None,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    mapping: Sequence[Path],
    style: str | None,
    noise: int,
    seed: int,
    top: int | None,
    min_probability: float,
    each_word: bool,
    separator: str | None,
    output_format: ListFormat,
    layout: Layout,
) -> None:
    """Type standard text as people would: the reverse of convert.

    Draws one spelling of each line at random, or with --top lists the likeliest ones.
    """
    if mapping and (model_path or rules or words):
        raise click.UsageError("--mapping stands in for a model; give one or the other")
    if top and (noise != FULL_NOISE or seed):
        raise click.UsageError("--top draws nothing at random, so it takes no --noise or --seed")
    for_lists = {
        "--words": words,
        "--min-probability": min_probability,
        "--each-word": each_word,
        "--separator": separator,
        f"--format {output_format}": output_format not in ("text", "pairs"),
    }
    for option, is_given in for_lists.items():
        if is_given and not top:
            raise click.UsageError(f"{option} needs --top K")
    if separator is not None and (output_format != "text" or not separator):
        raise click.UsageError("--separator is for --format text, and cannot be empty")
    plan = plan_outputs(files, text, output)
    formats = {target: _format(sources, target, layout) for target, sources in plan.items()}
    if any(formats.values()) and (text is not None or output_format != "text"):
        raise click.UsageError("--text and --format are for plain text only")
    if top and any(found and not found.has_columns for found in formats.values()):
        raise click.UsageError("--top is for plain text and for columns")
    source = _mapping(mapping) if mapping else options.load_model(model_path, words, rules)
    write: Callable[[str], str]
    if top:
        lists = SpellingLists(_speller(source, style), top, min_probability, each_word, separator)
        write, write_cells = partial(lists.block, output_format), lists.cells
    else:
        typist = _typist(source, style=style, noise=noise, seed=seed)
        write = typist.pairs if output_format == "pairs" else typist.type
        write_cells = typist.type_many
    with reading_progress(files or [STANDARD_STREAM], output) as on_read:
        for target, sources in plan.items():
            if found := formats[target]:
                rewrite(sources[0], target, write_cells, found, layout, encoding, on_read)
            else:
                write_blocks(target, map(write, input_blocks(sources, text, encoding, on_read)))


def _format(sources: Sequence[str], target: str, layout: Layout) -> Format | None:
    """Only standard letters change, so any text file is plain text unless an option says more."""
    is_binary = any(found and found.holds != "text" for found in map(named_format, sources))
    if layout.column_names or layout.input_format or is_binary:
        return file_format(sources, target, layout)
    for source in sources:
        refuse_binary(source)
    return None


# The imports below are late, since listing a model's spellings needs no numpy.
def _mapping(paths: Sequence[Path]) -> "Mapping":
    from g2g_ngram.learn.data.mapping import read_mappings

    return read_mappings(paths)


def _speller(source: "Model | Mapping", style: str | None) -> "Speller":
    from g2g_ngram.convert.spellings import Speller

    if isinstance(source, Model):
        return source.speller(style)
    return Speller(source.rulebook(), dict.fromkeys(source.styles, 1), style=style)


def _typist(source: "Model | Mapping", **choices: object) -> "Typist":
    from g2g_ngram.learn.synthesize import Typist

    if isinstance(source, Model):
        return Typist.of_model(source, **choices)
    return Typist.of_mapping(source, None, **choices)
