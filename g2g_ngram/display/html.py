"""A report as HTML that needs no script and no other file."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from g2g_ngram.display.blocks import Block, Cell, Interlinear, Section, Table, cell_of

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<body style="max-width: 72rem; margin: 2rem auto; padding: 0 1rem; color-scheme: light">
{content}
</body>
</html>
"""


def html_page(report: Section) -> str:
    return PAGE.format(title=escape(report.title), content=html_fragment(report))


def html_fragment(report: Section) -> str:
    """For a notebook: the styles reach nothing outside the fragment."""
    style = files("g2g_ngram.display").joinpath("page.css").read_text("utf-8")
    heading = f"<h1>{_text(report.title)} <small>{_text(report.note)}</small></h1>"
    return f'<style>{style}</style>\n<div class="g2g">{heading}\n{html_blocks(report.blocks)}</div>'


def _text(text: str) -> str:
    """Isolated, so that right-to-left words do not reorder what stands around them."""
    return f"<bdi>{escape(text)}</bdi>" if text else ""


def html_blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Interlinear):
        return _interlinear(block)
    summary = f"<summary>{escape(block.title)} <small>{escape(block.note)}</small></summary>"
    state = "" if block.is_folded else " open"
    return f"<details{state}>{summary}{html_blocks(block.blocks)}</details>"


def _interlinear(line: Interlinear) -> str:
    glosses = "".join(
        f'<span class="{"doubtful" * gloss.is_doubtful}">'
        f"<b>{_text(gloss.output)}</b><small>{_text(gloss.typed)}</small></span>"
        for gloss in line.glosses
    )
    # The direction is that of the first letter, which must be the output's and not be isolated.
    return f'<div class="line" dir="auto"><i hidden>{escape(line.output)}</i>{glosses}</div>'


def _table(table: Table) -> str:
    rows = [[cell_of(value) for value in row] for row in table.rows]
    head = "".join(
        f'<th scope="col" class="{_heading_class(rows, place)}">{_text(name)}</th>'
        for place, name in enumerate(table.columns)
    )
    body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    return (
        f'<div class="scroll" tabindex="0"><table class="{"grid" * table.is_grid}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _heading_class(rows: list[list[Cell]], place: int) -> str:
    return "number" if rows and rows[0][place].is_number else ""


def _cell(cell: Cell) -> str:
    classes = ["number"] * cell.is_number + ["strong"] * cell.strong
    attributes = f' class="{" ".join(classes)}"' if classes else ""
    if cell.heat:
        attributes += f' style="background: rgb(56 140 220 / {0.08 + 0.6 * cell.heat:.2f})"'
    if cell.hint:
        attributes += f' title="{escape(cell.hint)}"'
    bar = ""
    if cell.bar is not None:
        bar = f'<span class="bar"><span style="width: {cell.bar:.1%}"></span></span>'
    return f"<td{attributes}>{_text(cell.text)}{bar}</td>"
