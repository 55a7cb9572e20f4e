"""Profiles as a figure for print: a panel for each letter, with each share and its interval."""

import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.explain.queries.statistics import LEAST_CLUSTERS
from g2g_ngram.explain.queries.variation import Difference, Share
from g2g_ngram.explain.views.figure_files import choose_fonts, drawable, figure_settings
from g2g_ngram.explain.views.profile_labels import (
    by_variation,
    letter_label,
    p_label,
    shares_by_letter,
    source_note,
    writer_name,
)
from g2g_ngram.labels import side_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANELS = 6
MOST_SPELLINGS = 4
LEAST_SHARE = 0.01  # in some series, for a spelling to get a row
LONGEST_NAME = 32
# Okabe and Ito's colours suit colour-blind readers, and the markers suit print in grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9", "#777777")
MARKERS = "os^Dv<>p"
# In inches: a journal's page and column.
WIDTHS = {1: 3.4, 2: 5.2, 3: 6.8}
CAPTION_LETTERS_PER_INCH = 18


class _Panel(NamedTuple):
    title: str
    spellings: list[str]
    series: list[list[Share]]
    test: Difference | None
    omits_spellings: bool


def profile_figure(profiles: Sequence[Profile], letters: Sequence[str] = ()) -> "Figure":
    """A matplotlib figure of these standard letters, or else of those that vary most."""
    corpus = profiles[0]
    names, panels = _panels(profiles, letters)
    if not panels:
        raise InputError("there is nothing to draw: no spellings were found")
    # The contexts of one letter stand in one row.
    in_a_row = len(corpus.contexts) if len(profiles) > 1 else 0
    columns = in_a_row if in_a_row in (2, 3) else 2 if len(panels) == 4 else min(len(panels), 3)
    width = WIDTHS[columns]
    lines = [panels[at : at + columns] for at in range(0, len(panels), columns)]
    heights = [max(len(x.spellings) for x in line) * (0.16 + 0.11 * len(names)) for line in lines]
    caption = textwrap.wrap(_caption(profiles, panels), int(width * CAPTION_LETTERS_PER_INCH))
    per_line = max(min(len(names), int(width / (0.5 + 0.075 * max(map(len, names))))), 1)
    legend_height = 0.1 + 0.18 * math.ceil(len(names) / per_line) if len(names) > 1 else 0
    height = sum(heights) + 0.55 * len(lines) + 0.3 + 0.12 * len(caption) + legend_height
    with figure_settings():
        from matplotlib.figure import Figure

        figure = Figure((width, height), layout="constrained")
        grid = figure.add_gridspec(len(lines), columns, height_ratios=heights)
        for at, panel in enumerate(panels):
            axes = figure.add_subplot(grid[divmod(at, columns)])
            _draw(axes, panel)
            axes.set_ylabel("typed as" * (at % columns == 0))
            axes.set_xlabel("share of uses (%)" * (at + columns >= len(panels)))
        if len(names) > 1:
            _add_legend(figure, names, per_line)
        figure.supxlabel("\n".join(caption), x=0.01, ha="left", fontsize=6.5, gid="caption")
        choose_fonts(figure)
    return figure


def _panels(profiles: Sequence[Profile], letters: Sequence[str]) -> tuple[list[str], list[_Panel]]:
    """The names of the series, and the panels."""
    # By name, so that a group keeps its colour from one figure to the next.
    corpus, writers = profiles[0], sorted(profiles[1 : len(COLOURS) + 1], key=writer_name)
    contexts = corpus.contexts or [""]
    theirs = [shares_by_letter(x) for x in writers or [corpus]]
    tests = {x[:2]: x for x in corpus.differences}
    is_by_context = not writers and len(contexts) > 1
    if is_by_context:
        contexts = contexts[: len(COLOURS)]
    if not letters:
        room = PANELS if is_by_context else max(PANELS // len(contexts), 2)
        letters = (by_variation(corpus) or list(corpus.spellings))[:room]
    panels = []
    for letter in filter(corpus.spellings.__contains__, letters):
        for context in [""] if is_by_context else contexts:
            if is_by_context:
                series = [theirs[0].get((letter, x), []) for x in contexts]
            else:
                series = [own.get((letter, context), []) for own in theirs]
            seen = {x.typed for shares in series for x in shares if x.share >= LEAST_SHARE}
            spellings = [x for x in corpus.spellings[letter] if x in seen][:MOST_SPELLINGS]
            omits = any(x.times and x.typed not in spellings for one in series for x in one)
            title, test = letter_label(letter, context), tests.get((letter, context))
            panels.append(_Panel(title, spellings or [" "], series, test, omits))
    names = contexts if is_by_context else map(writer_name, writers or [corpus])
    return [drawable(name, LONGEST_NAME) for name in names], panels


def _draw(axes: "Axes", panel: _Panel) -> None:
    rows = len(panel.spellings)
    for number, shares in enumerate(panel.series):
        offset = 0.8 * ((number + 0.5) / len(panel.series) - 0.5)
        for share in shares:
            if share.typed not in panel.spellings:
                continue
            y, colour = panel.spellings.index(share.typed) + offset, COLOURS[number]
            if share.low is not None and share.high is not None:
                axes.plot([100 * share.low, 100 * share.high], [y, y], color=colour, linewidth=1.1)
            face = "white" if share.low is None else colour
            axes.plot(100 * share.share, y, MARKERS[number], color=colour, mfc=face, markersize=4)
    for row in range(1, rows, 2):
        axes.axhspan(row - 0.5, row + 0.5, color="0.955", linewidth=0, zorder=0)
    if any(panel.series):
        axes.set_yticks(range(rows), map(side_label, panel.spellings), fontsize=9)
    else:
        axes.set_yticks([])
        axes.text(50, 0, "no uses", ha="center", va="center")
    axes.set(xlim=(-4, 104), ylim=(rows - 0.5, -0.5), axisbelow=True)
    axes.set_xticks(range(0, 101, 25))
    axes.grid(axis="x", color="0.86", linewidth=0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.set_title(drawable(panel.title, LONGEST_NAME), loc="left", fontsize=11)
    uses = sum(share.times for shares in panel.series for share in shares)
    notes = [f"n = {uses:,}"]
    if panel.test:
        p = panel.test.p_adjusted
        notes.append("not tested" if p is None else f"p = {p_label(p)}")
    axes.set_title("\n".join(notes), loc="right", fontsize=6.5)


def _add_legend(figure: "Figure", names: Sequence[str], columns: int) -> None:
    from matplotlib.lines import Line2D

    keys = [
        Line2D([], [], color=COLOURS[x], marker=MARKERS[x], markersize=4, linewidth=1.1)
        for x in range(len(names))
    ]
    blanks = [" "] * len(keys)
    legend = figure.legend(keys, blanks, loc="outside upper center", ncols=columns, frameon=False)
    # Given as labels, names such as _V would be left out.
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)


def _caption(profiles: Sequence[Profile], panels: Sequence[_Panel]) -> str:
    corpus, cluster = profiles[0], profiles[-1].grouped_by
    drawn = [share for panel in panels for shares in panel.series for share in shares]
    notes = []
    if any(share.low is not None for share in drawn):
        notes.append(f"Lines are 95% intervals, grouped by {cluster}.")
    if any(share.low is None for share in drawn):
        notes.append(
            f"Hollow marks have under {LEAST_CLUSTERS} {cluster}s: too few for an interval."
        )
    if any(panel.test and panel.test.p for panel in panels):
        tests = sum(x.p is not None for x in corpus.differences)
        holm = f", Holm-adjusted for {tests} tests" * (tests > 1)
        notes.append(f"p: permutation test between {corpus.compared}, grouped by {cluster}{holm}.")
    everyone = len(profiles) - 1 or len(corpus.contexts)
    if everyone > len(COLOURS):
        which = "first" if corpus.compared == "contexts" else "largest"
        notes.append(
            f"The {len(COLOURS)} {which} of {everyone:,} {corpus.compared} are drawn; "
            "a test is not limited to them."
        )
    if any(panel.omits_spellings for panel in panels):
        notes.append("Rare spellings are not drawn.")
    return " ".join([*notes, "n: uses of the letter.", source_note(profiles)])
