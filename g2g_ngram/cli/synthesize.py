"""`g2g synthesize`: standard text to typed text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.progress import reading_progress
from g2g_ngram.cli.streams import input_blocks, plan_outputs, stream_options, write_blocks
from g2g_ngram.files.text import STANDARD_STREAM


@click.command("synthesize")
@stream_options
@options.model_option
@options.rules_option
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
    type=click.IntRange(0, 100),
    default=100,
    show_default=True,
    help="The percentage of each line's distinct letters that are replaced.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For other choices.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "pairs"]),
    default="text",
    help="pairs writes typed TAB standard, as `g2g train --pairs` reads it.",
)
def command(
    files: Sequence[str],
    text: str | None,
    output: str,
    encoding: str | None,
    model_path: str | None,
    rules: Sequence[str],
    mapping: Sequence[Path],
    style: str | None,
    noise: int,
    seed: int,
    output_format: str,
) -> None:
    """Type standard text as people would: the reverse of convert."""
    from g2g_ngram.learn.data.mapping import read_mappings
    from g2g_ngram.learn.synthesize import Typist

    if mapping and (model_path or rules):
        raise click.UsageError("--mapping stands in for a model; give one or the other")
    plan = plan_outputs(files, text, output)
    if mapping:
        make = partial(Typist.of_mapping, read_mappings(mapping))
    else:
        make = partial(Typist.of_model, options.load_model(model_path, rules=rules))
    typist = make(style=style, noise=noise, seed=seed)
    write = typist.pairs if output_format == "pairs" else typist.type
    with reading_progress(files or [STANDARD_STREAM], output) as on_read:
        for target, sources in plan.items():
            write_blocks(target, map(write, input_blocks(sources, text, encoding, on_read)))
