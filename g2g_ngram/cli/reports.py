"""Shows a report on the terminal, or writes it to a file in the format that was asked for."""

import shutil
import textwrap
from collections.abc import Callable, Iterator

import click
from rich.cells import cell_len

from g2g_ngram.cli.options import Decorated
from g2g_ngram.cli.streams import write_blocks
from g2g_ngram.cli.terminal import printable
from g2g_ngram.display.blocks import Block, Cell, Interlinear, Section, Table, cell_of
from g2g_ngram.display.html import html_page
from g2g_ngram.explain.views.serialize import TABLE_FORMATS, TableFormat
from g2g_ngram.files.text import STANDARD_STREAM, format_suffix

FORMATS = ("text", *TABLE_FORMATS, "html")
INDENT = "  "
BAR_WIDTH = 20

html_option = click.option("--html", metavar="FILE", help="Write one self-contained web page.")
_format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS),
    help="The default is the ending of OUT, or else text.",
)
_output_option = click.option(
    "-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="The file to write."
)


def report_options(command: Decorated) -> Decorated:
    """Adds the parameters `output_format` and `output`."""
    return _format_option(_output_option(command))


def chosen_format(output_format: str | None, output: str) -> str:
    suffix = format_suffix(output)
    return output_format or (suffix if suffix in FORMATS else "text")


def write_report(
    report: Section,
    output_format: str,
    output: str = STANDARD_STREAM,
    *,
    export: Callable[[TableFormat], str] | None = None,
    unfold: bool = False,
) -> None:
    """`export` gives the data behind the report. With `unfold`, text has the folded sections."""
    if export and output_format in TABLE_FORMATS:
        write_blocks(output, [export(output_format)])
    elif output_format == "html":
        write_blocks(output, [html_page(report)])
    else:
        text = "".join(line.rstrip() + "\n" for line in _section(report, unfold, ""))
        if output == STANDARD_STREAM:
            click.echo(text, nl=False)
        else:
            write_blocks(output, [click.unstyle(text)])


def report_lines(report: Section) -> Iterator[str]:
    """The report as text, with its styles."""
    return (line.rstrip() for line in _section(report, False, ""))


def _section(section: Section, unfold: bool, indent: str) -> Iterator[str]:
    note = click.style(INDENT + printable(section.note), dim=True) if section.note else ""
    yield indent + click.style(printable(section.title), bold=True) + note
    for block in section.blocks:
        yield from _block(block, unfold, indent + INDENT)


def _block(block: Block, unfold: bool, indent: str) -> Iterator[str]:
    if isinstance(block, str):
        width = max(shutil.get_terminal_size((100, 0)).columns - len(indent), 40)
        yield from (indent + line for line in textwrap.wrap(printable(block), width))
    elif isinstance(block, Interlinear):
        yield indent + printable(block.typed)
        yield indent + click.style(printable(block.output), bold=True)
    elif isinstance(block, Table):
        yield from (indent + line for line in _table(block))
    elif not block.is_wide and (unfold or not block.is_folded):
        yield ""
        yield from _section(block, unfold, indent)


def _table(table: Table) -> Iterator[str]:
    """Laid out here, since rich would squeeze or cut the words of a table that is too wide."""
    rows = [[_printable(cell_of(value)) for value in row] for row in table.rows]
    if not rows:
        return
    head = [_printable(Cell(x, y.is_number)) for x, y in zip(table.columns, rows[0], strict=True)]
    widths = [max(cell_len(cell.text) for cell in cells) for cells in zip(head, *rows, strict=True)]
    yield click.style(INDENT.join(map(_padded, head, widths)).rstrip(), underline=True)
    for row in rows:
        yield INDENT.join(map(_padded, row, widths))


def _printable(cell: Cell) -> Cell:
    return cell._replace(text=printable(cell.text))


def _padded(cell: Cell, width: int) -> str:
    gap = " " * (width - cell_len(cell.text))
    text = click.style(cell.text, bold=True) if cell.strong else cell.text
    bar = "" if cell.bar is None else " " + ("█" * round(BAR_WIDTH * cell.bar)).ljust(BAR_WIDTH)
    return (gap + text if cell.is_number else text + gap) + bar
