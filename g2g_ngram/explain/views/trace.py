"""The reports on one line: its trace, a why-not answer, and the alignment of a word."""

from collections.abc import Sequence

from g2g_ngram.convert.result import Candidate, Ngram, Result, Step, Token
from g2g_ngram.explain.labels import (
    LANGUAGES,
    SOURCES,
    WRITING,
    context_label,
    part_label,
    side_label,
    step_context,
)
from g2g_ngram.explain.queries.alignment import Alignment
from g2g_ngram.explain.queries.why_not import WhyNot
from g2g_ngram.explain.views.page import (
    Block,
    Cell,
    Gloss,
    Interlinear,
    Row,
    Section,
    Table,
    count_cell,
    percent,
    share_cell,
)

DOUBTFUL = 0.8
SHOWN_CANDIDATES = 4
LEAST_STYLE = 0.05


def trace_report(
    result: Result, *, candidates: int = SHOWN_CANDIDATES, folded: bool = False
) -> Section:
    """A line, and a section for each token that is a word or a copied span.

    With `folded`, only the doubtful tokens of a line are open.
    """
    folded = folded and len(result.tokens) > 1
    glosses = [Gloss(x.typed, x.output, x.confidence < DOUBTFUL) for x in result.tokens]
    blocks: list[Block] = [Interlinear(result.typed, result.output, glosses)]
    styles = sorted(result.styles.items(), key=lambda style: -style[1])
    if likely := [f"{name} {share:.0%}" for name, share in styles if share >= LEAST_STYLE]:
        blocks.append(f"Language: {LANGUAGES[result.language]}. Style: {', '.join(likely)}.")
    for token in result.tokens:
        winner = token.candidates[0] if token.candidates else None
        if winner and (winner.source != "copied" or winner.reason or token.writing):
            blocks.append(_token_section(token, result.typed, candidates, folded))
    return Section("Explanation", blocks)


def why_not_report(answer: WhyNot) -> Section:
    blocks: list[Block] = [answer.message]
    if answer.remedy:
        advice = "This line in a --words file gives it: " + answer.remedy.replace("\t", " <TAB> ")
        blocks.append(advice + " (wherever that is typed)" * ("\t" in answer.remedy))
    if answer.parts:
        rows = [(part_label(name), _score(gap, "+z.2f")) for name, gap in answer.parts.items()]
        total = (Cell("score", strong=True), _score(-(answer.margin or 0), "+z.2f", strong=True))
        blocks.append(Table(("", f"{answer.wanted} minus {answer.output}"), [*rows, total]))
    if answer.steps and answer.verdict not in ("fixed", "copied"):
        steps = [_steps_table(answer.steps)]
        blocks.append(Section("Rules", steps, is_folded=answer.verdict != "no rule"))
    return Section(f"Why not {answer.wanted}?", blocks, f"{answer.typed} → {answer.output}")


def alignment_report(alignment: Alignment) -> Section:
    path = set(alignment.path)

    def cost_cell(row: int, column: int) -> Cell:
        cost, is_taken = alignment.grid[row][column], (row, column) in path
        text = "" if cost is None else f"[{cost:.1f}]" if is_taken else f"{cost:.1f}"
        return Cell(text, is_number=True, strong=is_taken, heat=0.6 * is_taken)

    columns = range(len(alignment.standard) + 1)
    grid = [
        [letter and side_label(letter), *(cost_cell(row, column) for column in columns)]
        for row, letter in enumerate(["", *alignment.typed])
    ]
    windows = [
        (
            *(side_label(window.typed), side_label(window.standard)),
            Cell(context_label(window.before, window.after) or "anywhere", strong=window.fired),
            share_cell(window.probability),
            count_cell(window.times) if window.probability is not None else "",
            "fires" if window.fired else "backs off" if window.probability is None else "",
        )
        for window in alignment.windows
    ]
    grid_table = Table(["", "", *map(side_label, alignment.standard)], grid, is_grid=True)
    window_table = Table(("typed", "standard", "context", "probability", "count", ""), windows)
    sections = [
        Section("Grid", [grid_table], "the least cost to each cell; the path is in brackets"),
        Section("Path", [_steps_table(alignment.steps)]),
        Section("Windows", [window_table], "the longest one that is a rule fires"),
    ]
    return Section(f"{alignment.typed} → {alignment.standard}", sections)


def _token_section(token: Token, line: str, most: int, folded: bool) -> Section:
    shown = token.candidates[:most]
    blocks: list[Block] = []
    if token.writing:
        blocks.append(f"Writing: {'; '.join(WRITING.get(x, x) for x in token.writing)}.")
    if shown[0].reason:
        blocks.append(f"Copied: it is taken for {shown[0].reason}.")
    if shown[0].source != "copied" or shown[1:]:
        blocks.append(_candidates_table(shown, token, line))
    if rest := token.candidates[most:]:
        blocks.append("Also: " + ", ".join(f"{x.text} ({x.score:.2f})" for x in rest))
    for place, candidate in enumerate(shown):
        if candidate.rules:
            steps = [_steps_table(candidate.rules)]
            blocks.append(
                Section(f"Rules for {candidate.text}", steps, candidate.origin, place > 0)
            )
    note = f"{LANGUAGES[token.language]}, confidence {percent(token.confidence)}"
    is_folded = folded and token.confidence >= DOUBTFUL
    return Section(f"{token.typed} → {token.output}", blocks, note, is_folded)


def _candidates_table(shown: Sequence[Candidate], token: Token, line: str) -> Table:
    names = dict.fromkeys(name for candidate in shown for name in candidate.parts)
    rows: list[Row] = [
        ["probability", *(share_cell(x.probability) for x in shown)],
        ["kind", *(Cell(x.reason or SOURCES[x.source], is_number=True) for x in shown)],
        ["n-gram", *(Cell(" + ".join(map(_ngram, x.ngrams)), is_number=True) for x in shown)],
    ]
    for name in names:
        rows.append([part_label(name), *(_score(x.parts.get(name)) for x in shown)])
    rows.append([Cell("score", strong=True), *(_score(x.score, strong=True) for x in shown)])
    headings = [
        x.text if x.end == token.end else f"{x.text} (for {line[x.start : x.end]})" for x in shown
    ]
    return Table(["", *headings], rows)


def _ngram(ngram: Ngram) -> str:
    return " ".join(ngram.words) + f" (backed off {ngram.backed_off})" * bool(ngram.backed_off)


def _score(score: float | None, form: str = "z.2f", *, strong: bool = False) -> Cell:
    return Cell("" if score is None else format(score, form), True, strong)


def _steps_table(steps: Sequence[Step]) -> Table:
    rows = [
        (
            *(side_label(step.typed), side_label(step.standard), step_context(step)),
            share_cell(step.probability),
            count_cell(step.count) if step.probability and not step.origin else "",
            step.origin or ", ".join(step.examples),
        )
        for step in steps
    ]
    return Table(("typed", "standard", "context", "probability", "count", "examples"), rows)
