"""The report on a line's trace. Like the studio's page, it is drawn from the result's JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from g2g_ngram.display.blocks import (
    Block,
    Cell,
    Gloss,
    Interlinear,
    Row,
    Section,
    Table,
    count_cell,
    percent,
    score_cell,
    share_cell,
)
from g2g_ngram.display.report import Report
from g2g_ngram.labels import (
    LANGUAGES,
    WRITING,
    context_label,
    kind_label,
    ngram_label,
    part_label,
    side_label,
    window_label,
)
from g2g_ngram.model.rules import WORD_END, WORD_START

DOUBTFUL = 0.8
SHOWN_CANDIDATES = 4
LEAST_STYLE = 0.05
CHARGE_HEADINGS = {"score": "spelling", "sequence": "order"}

Fields = Mapping[str, Any]
"""What `as_dict` gives for a token, a candidate or a step."""


class Line(Protocol):
    """What the report needs of a Result."""

    typed: str
    output: str
    styles: dict[str, float]

    @property
    def language(self) -> str: ...

    def as_dict(self) -> Fields: ...


def trace_report(
    result: Line, *, candidates: int = SHOWN_CANDIDATES, folded: bool = False
) -> Report:
    """A line, and a section for each token that is a word or a copied span.

    With `folded`, only the doubtful tokens of a line are open.
    """
    tokens = result.as_dict()["tokens"]
    folded = folded and len(tokens) > 1
    glosses = [Gloss(x["typed"], x["output"], x["confidence"] < DOUBTFUL) for x in tokens]
    blocks: list[Block] = [Interlinear(result.typed, result.output, glosses)]
    styles = sorted(result.styles.items(), key=lambda style: -style[1])
    if likely := [f"{name} {share:.0%}" for name, share in styles if share >= LEAST_STYLE]:
        blocks.append(f"Language: {LANGUAGES[result.language]}. Style: {', '.join(likely)}.")
    for token in tokens:
        winner = token["candidates"][0] if "candidates" in token else None
        if winner and (winner["source"] != "copied" or winner["reason"] or token["writing"]):
            blocks.append(_token_section(token, result.typed, candidates, folded))
    return Report("Explanation", blocks)


def steps_table(steps: Iterable[Fields], parts: Mapping[str, float] | None = None) -> Table:
    """Each step's rule and what it charges. With a candidate's `parts`, also what that comes to."""
    steps = list(steps)
    charges = {"score": "rules", "sequence": "sequence"}
    shown = [name for name in charges if any(step[name] for step in steps)]
    rows: list[Row] = []
    for step in steps:
        is_end = step["operation"] == "word end"
        is_learned = step["probability"] and not step["origin"]
        rows.append(
            [
                *(WORD_END if is_end else side_label(step[x]) for x in ("typed", "standard")),
                _rule_label(step),
                share_cell(step["probability"]),
                count_cell(step["count"]) if is_learned else "",
                count_cell(step["words"]) if is_learned and step["words"] else "",
                *(score_cell(step[x] if step[x] or step["probability"] else None) for x in shown),
                step["origin"] or ", ".join(step["examples"]),
            ]
        )
    if shown and all(step["score"] is not None for step in steps):
        totals = {"sum": [sum(step[name] for step in steps) for name in shown]}
        if parts is not None:
            totals["weighted"] = [parts.get(charges[name], 0) for name in shown]
        for label, scores in totals.items():
            cells = (score_cell(score, strong=True) for score in scores)
            rows.append(["", "", Cell(label, strong=True), "", "", "", *cells, ""])
    headings = [CHARGE_HEADINGS[name] for name in shown]
    columns = ("typed", "standard", "rule", "probability", "count", "words", *headings, "examples")
    return Table(columns, rows)


def _token_section(token: Fields, line: str, most: int, folded: bool) -> Section:
    shown, rest = token["candidates"][:most], token["candidates"][most:]
    blocks: list[Block] = []
    if token["writing"]:
        blocks.append(f"Writing: {'; '.join(WRITING.get(x, x) for x in token['writing'])}.")
    if shown[0]["reason"]:
        blocks.append(f"Copied: it is taken for {shown[0]['reason']}.")
    if shown[0]["source"] != "copied" or shown[1:]:
        blocks.append(_candidates_table(shown, token["end"], line))
    if rest:
        blocks.append("Also: " + ", ".join(map(_also, rest)))
    if any(x["pruned"] and x["score"] > shown[0]["score"] for x in token["candidates"]):
        blocks.append("A pruned rival scores higher: converting dropped it too early.")
    for place, candidate in enumerate(shown):
        if candidate["rules"]:
            title = f"Rules for {candidate['text']}"
            steps = [steps_table(candidate["rules"], candidate["parts"])]
            blocks.append(Section(title, steps, candidate["origin"], is_folded=place > 0))
    note = f"{LANGUAGES[token['language']]}, confidence {percent(token['confidence'])}"
    is_folded = folded and token["confidence"] >= DOUBTFUL
    return Section(f"{token['typed']} → {token['output']}", blocks, note, is_folded)


def _candidates_table(shown: Sequence[Fields], token_end: int, line: str) -> Table:
    names = dict.fromkeys(name for candidate in shown for name in candidate["parts"])
    rows: list[Row] = [
        ["probability", *map(_share, shown)],
        ["kind", *(Cell(kind_label(x), is_number=True) for x in shown)],
        ["n-gram", *(Cell(_ngrams(x), is_number=True) for x in shown)],
    ]
    for name in names:
        rows.append([part_label(name), *(score_cell(x["parts"].get(name)) for x in shown)])
    rows.append([Cell("score", strong=True), *(score_cell(x["score"], strong=True) for x in shown)])
    headings = [
        x["text"] + f" (for {line[x['start'] : x['end']]})" * (x["end"] != token_end) for x in shown
    ]
    return Table(["", *headings], rows)


def _ngrams(candidate: Fields) -> str:
    return " + ".join(ngram_label(**ngram) for ngram in candidate["ngrams"])


def _rule_label(step: Fields) -> str:
    """The window or unit of a step's rule, or the kind of typo that the step is."""
    if step["window"]:
        return window_label(step["window"], step["before"], step["after"])
    if step["operation"] != "rule":
        return str(step["operation"])
    if (step["before"], step["after"]) == (WORD_START, WORD_END):
        return "whole word"
    label = window_label([(step["typed"], step["standard"])])
    if context := context_label(step["before"], step["after"]):
        label += f" / {context}"
    return f"{label}, {step['apart']} typed apart" if step["apart"] else label


def _also(candidate: Fields) -> str:
    return f"{candidate['text']} ({candidate['score']:.2f}{', pruned' * candidate['pruned']})"


def _share(candidate: Fields) -> Cell:
    if candidate["pruned"]:
        return Cell("pruned", is_number=True, hint="converting drops it early")
    return share_cell(candidate["probability"])
