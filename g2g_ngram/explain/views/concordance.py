"""A concordance as a table or a web page, written a use at a time."""

import unicodedata
from collections.abc import Iterable, Iterator
from html import escape

from g2g_ngram.display.blocks import Block, Section, Table, count_cell, share_cell
from g2g_ngram.display.html import html_blocks, html_page
from g2g_ngram.explain.queries.concordance import Concordance, Use
from g2g_ngram.explain.views.rules import longer_units_note
from g2g_ngram.explain.views.serialize import TableFormat, table_blocks
from g2g_ngram.labels import NOTHING, side_label

COLUMNS = [name.replace("times", "count").replace("_", " ") for name in Use._fields]
PAGE_COLUMNS = ("", "keyword in context", "standard", "file", "line", "writer")


def export_concordance(uses: Iterable[Use], form: TableFormat = "tsv") -> Iterator[str]:
    """The pieces of the text, for `writelines`."""
    return table_blocks(Use._fields if form == "json" else COLUMNS, uses, form)


def concordance_page(found: Concordance, uses: Iterable[Use] | None = None) -> Iterator[str]:
    """The pieces of one self-contained page. `uses` are those of `found` to show, if not all."""
    empty = html_page(Section("Concordance", [Table(PAGE_COLUMNS, [])], search_label(found)))
    head, table_end, tail = empty.partition("</tbody></table></div>")
    # What comes before the keyword stands to its right in a script that is written leftward.
    kinds = [unicodedata.bidirectional(x) for x in found.model.contents.alphabet.typed]
    is_leftward = kinds.count("R") + kinds.count("AL") > kinds.count("L")
    yield head.replace("<table ", '<table dir="rtl" ') if is_leftward else head
    yield from map(_row, found if uses is None else uses)
    yield table_end + html_blocks(concordance_summary(found)) + tail


def search_label(found: Concordance) -> str:
    sides = (
        found.spelling._replace(standard=found.marked or found.spelling.standard)._asdict().items()
    )
    asked = [f"{name} {side_label(letters)}" for name, letters in sides if letters is not None]
    return ", ".join(asked + [f"context {found.context}"] * bool(found.context))


def concordance_summary(found: Concordance) -> list[Block]:
    """What the uses that were read add up to."""
    total = found.counts.total()
    rows = [
        (side_label(typed), side_label(standard), count_cell(times), share_cell(times / total))
        for (typed, standard), times in found.counts.most_common()
    ]
    blocks: list[Block] = [Table(("typed", "standard", "uses", "share"), rows)]
    if not rows:
        blocks = ["None found."]
    if units := found.spelling.longer_units(found.model):
        blocks.append(longer_units_note(units))
    if not found.is_finished:
        blocks.append("The search stopped at the limit, so the corpus may have more.")
    if found.unaligned:
        blocks.append(
            f"Words with these letters that no rules spell, left out: {found.unaligned:,}."
        )
    return blocks


def _row(use: Use) -> str:
    others = (use.standard_word, use.file, str(use.line), use.writer or "")
    return (
        f'<tr><td class="lead"><bdi>{escape(use.left)}</bdi></td>'
        f'<td class="keyword"><bdi><mark>{escape(use.keyword or NOTHING)}</mark>'
        f"{escape(use.right)}</bdi></td>"
        f"{''.join(f'<td><bdi>{escape(text)}</bdi></td>' for text in others)}</tr>\n"
    )
