"""`g2g train`."""

import re
import sys
from pathlib import Path
from typing import Any

import click

import g2g_ngram
from g2g_ngram.cli.info import summary_lines

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SIZE = re.compile(r"(\d+(?:\.\d+)?) *([km]?)b?", re.IGNORECASE)
SIZE_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def size_in_bytes(text: str) -> int:
    if not (match := SIZE.fullmatch(text)):
        raise click.BadParameter("give it like 6MB or 800kB")
    return round(float(match[1]) * SIZE_UNITS[match[2].lower()])


def word_list(text: str) -> Path:
    """A file, or a list of the package wordfreq."""
    return Path(text if text.startswith("wordfreq:") else str(FILE(text)))


def word_list_option(name: str, purpose: str) -> Any:
    return click.option(name, type=word_list, metavar="LIST", multiple=True, help=purpose)


@click.command("train")
@click.argument("recipe", metavar="[RECIPE.toml]", type=FILE, required=False)
@click.option(
    "--language",
    metavar="CODE",
    help="Start from the letter table and word list of a language, such as ru or hi.",
)
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that the recipe's paths start from. The default is the recipe's own.",
)
@click.option("--pairs", type=FILE, multiple=True, help="Words or lines: typed TAB standard.")
@click.option("--mapping", type=FILE, multiple=True, help="Letters: typed TAB standard.")
@click.option("--corpus", type=FILE, multiple=True, help="Clean text in the standard script.")
@word_list_option("--lexicon", "A word a line, perhaps TAB its count; or wordfreq:CODE.")
@word_list_option("--foreign", "Words to keep as typed, such as wordfreq:en.")
@word_list_option("--borrowed", "Foreign words that these writers often use.")
@word_list_option("--other-language", "Words of a language whose lines are kept as typed.")
@click.option("--abbreviations", type=FILE, multiple=True, help="Short forms: typed TAB in full.")
@click.option("--arpa", type=FILE, multiple=True, help="A word model from lmplz, to replace ours.")
@click.option("--unlabelled", type=FILE, multiple=True, help="Typed text with no answers.")
@click.option("--dev", type=FILE, multiple=True, help="Pairs to tune on, not to learn from.")
@click.option("--size", type=size_in_bytes, metavar="SIZE", help="Prune to a budget, such as 6MB.")
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), required=True)
def command(output: Path, **given: Any) -> None:
    """Train a model from a recipe, from files, or from both. File options may be repeated."""
    model = g2g_ngram.train(output, progress=sys.stderr.isatty(), **given)
    click.echo("\n".join(summary_lines(model.folder.manifest)))
