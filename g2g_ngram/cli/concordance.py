"""`g2g concordance`: every use of a spelling in a corpus, as keyword in context."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from g2g_ngram.cli import options
from g2g_ngram.cli.reports import INDENT, chosen_format, report_lines, report_options
from g2g_ngram.cli.streams import corpus_format_option, write_blocks
from g2g_ngram.cli.terminal import printable
from g2g_ngram.display.blocks import Section
from g2g_ngram.explain.queries.concordance import MAX_WIDTH, WIDTH, Concordance, Use, concordance
from g2g_ngram.explain.views import concordance as view
from g2g_ngram.explain.views.serialize import TABLE_FORMATS
from g2g_ngram.files.corpora import read_messages
from g2g_ngram.files.output import writes_into
from g2g_ngram.files.text import STANDARD_STREAM
from g2g_ngram.labels import NOTHING

WORD_WIDTH = 14
_text_option = partial(click.option, type=options.utf8_text)


@click.command("concordance")
@click.argument("files", nargs=-1, required=True, type=options.INPUT_FILE, metavar="FILE...")
@_text_option("--typed", metavar="LETTERS", help="The typed letters to look for.")
@_text_option("--standard", metavar="LETTERS", help="The standard letters to look for.")
@_text_option("--context", metavar="PATTERN", help="Such as ^_, _V, ρ_ε$ or _[voiceless].")
@_text_option("--column", metavar="NAME", help="The column of a table with the text.")
@_text_option("--reference", metavar="NAME", help="The column with its standard spelling.")
@_text_option("--writer", metavar="NAME", help="The column that names each text's writer.")
@click.option(
    "--pairs/--no-pairs",
    default=None,
    help="Whether the files are typed TAB standard. The default is to tell by their scripts.",
)
@click.option(
    "--width",
    type=click.IntRange(1, MAX_WIDTH),
    default=WIDTH,
    metavar="N",
    help=f"The characters shown on each side. The default is {WIDTH}.",
)
@click.option("--limit", type=click.IntRange(0), default=0, metavar="N", help="Stop after N uses.")
@report_options
@options.encoding_option
@corpus_format_option
@options.model_options
def command(
    files: Sequence[str],
    typed: str | None,
    standard: str | None,
    context: str | None,
    width: int,
    limit: int,
    output_format: str | None,
    output: str,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    **reading: Any,
) -> None:
    """List every use of a spelling in a corpus, with the text around it.

    Give --typed, --standard or both. Pairs are aligned with their reference, and plain text with
    what the model makes of it.
    """
    if typed is None and standard is None:
        raise click.UsageError("give the spelling to look for with --typed, --standard or both")
    for file in files:
        if writes_into(output, file) or _is_same_file(output, file):
            raise click.UsageError(f"{file} is also where the output goes; name another file")
    model = options.load_model(model_path, words, rules)
    letters = model.contents.alphabet.standard
    messages = (x for file in files for x in read_messages(file, letters, **reading))
    found = concordance(
        model, messages, typed=typed, standard=standard, context=context, width=width
    )
    # A file that cannot be read should give its error alone, with no header above it.
    uses = islice(chain(list(islice(found, 1)), found), limit or None)
    form = chosen_format(output_format, output)
    if form in TABLE_FORMATS:
        write_blocks(output, view.export_concordance(uses, form))
    elif form == "html":
        write_blocks(output, view.concordance_page(found, uses))
    elif output == STANDARD_STREAM:
        for line in _lines(found, uses):
            click.echo(line)
    else:
        write_blocks(output, (click.unstyle(line) + "\n" for line in _lines(found, uses)))


def _is_same_file(output: str, file: str) -> bool:
    return Path(output).is_file() and Path(file).is_file() and Path(output).samefile(file)


def _lines(found: Concordance, uses: Iterable[Use]) -> Iterator[str]:
    """The columns have fixed widths, so that each line can be shown as soon as it is found."""
    yield from report_lines(Section("Concordance", [], view.search_label(found)))
    for use in uses:
        left, right, word = map(printable, (use.left, use.right, use.standard_word))
        left, right = left[-found.width :], right[: found.width]  # Escapes made them longer.
        # Without colour, as in a pipe, only the brackets show the keyword.
        keyword = f"[{printable(use.keyword) or NOTHING}]"
        place = printable(f"{use.file}:{use.line}{INDENT}{use.writer or ''}".rstrip())
        yield INDENT.join(
            [
                "",
                _gap(left, found.width) + left + click.style(keyword, bold=True) + right
                + _gap(keyword + right, found.width + len("[two]")),
                word + _gap(word, WORD_WIDTH),
                click.style(place, dim=True),
            ]
        )  # fmt: skip
    yield ""
    yield from report_lines(Section("Spellings", view.concordance_summary(found)))


def _gap(text: str, width: int) -> str:
    return " " * (width - cell_len(text))
