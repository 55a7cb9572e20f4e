"""`g2g convert`: text, columns of tables, chats, subtitles and pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.formats import Layout, are_chats, file_format, format_options, rewrite
from g2g_ngram.cli.progress import reading_progress
from g2g_ngram.cli.streams import input_blocks, plan_outputs, stream_options, write_blocks
from g2g_ngram.convert.model import MAX_JOBS
from g2g_ngram.convert.options import Options
from g2g_ngram.files.formats.table import FORMATS
from g2g_ngram.files.text import STANDARD_STREAM, split_keeping_ends, split_lines

if TYPE_CHECKING:
    from g2g_ngram import Model
    from g2g_ngram.convert.ranking import Rank
    from g2g_ngram.integrations.rescoring import Rescorer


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
@format_options
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Convert on N threads. By default a large input uses every available core.",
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
    layout: Layout,
    jobs: int | None,
) -> None:
    """Convert text, columns of a table, chats, subtitles or pages.

    Reads standard input unless files or --text are given, and writes one line for each line.
    Files may be compressed (.gz, .xz), and so may the output.
    """
    ranked = nbest is not None or rank != options.DEFAULT_RANK
    jsonl = output_format == "jsonl"
    plan = plan_outputs(files, text, output)
    formats = {target: file_format(sources, target, layout) for target, sources in plan.items()}
    if any(formats.values()) and (ranked or jsonl or text is not None):
        raise click.UsageError("--text, --nbest, --rank and --format jsonl are for plain text only")
    if not (layout.input_format or ranked or jsonl or text is not None):
        for target, sources in plan.items():
            if not formats[target] and are_chats(sources, encoding):
                formats[target] = FORMATS["whatsapp"]
    if rescore and (rank != options.DEFAULT_RANK or (jobs or 1) > 1):
        raise click.UsageError("--rescore goes with neither --rank nor --jobs")
    model = options.load_model(model_path, words, rules)
    rescorer = options.load_rescorer(model, rescore, rescore_weight)
    convert_many = partial(model.convert_many, options=conversion, jobs=jobs)
    if rescorer:
        convert_many = partial(rescorer.convert_many, options=conversion)
    with reading_progress(files or [STANDARD_STREAM], output) as on_read:
        for target, sources in plan.items():
            if found := formats[target]:
                rewrite(sources[0], target, convert_many, found, layout, encoding, on_read)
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
                blocks = model.convert_blocks(
                    blocks, options=conversion, jobs=jobs, jsonl=jsonl, whole_lines=False
                )
            write_blocks(target, blocks)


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
