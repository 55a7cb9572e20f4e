"""The report on where a wanted word lost."""

from g2g_ngram.display.blocks import Block, Cell, Section, Table, score_cell
from g2g_ngram.display.report import Report
from g2g_ngram.display.trace import steps_table
from g2g_ngram.explain.queries.why_not import WhyNot
from g2g_ngram.labels import part_label


def why_not_report(answer: WhyNot) -> Report:
    blocks: list[Block] = [answer.message]
    if answer.remedy:
        line = answer.remedy.replace("\t", " <TAB> ")
        blocks.append(f"This line in a --words file gives it: {line}")
    if answer.caution:
        blocks.append(answer.caution)
    if answer.parts:
        rows = [(part_label(name), score_cell(gap, "+z.2f")) for name, gap in answer.parts.items()]
        total = (
            Cell("score", strong=True),
            score_cell(-(answer.margin or 0), "+z.2f", strong=True),
        )
        blocks.append(Table(("", f"{answer.wanted} minus {answer.output}"), [*rows, total]))
    if answer.steps and answer.verdict not in ("fixed", "copied"):
        steps = [steps_table(step.as_dict() for step in answer.steps)]
        blocks.append(Section("Rules", steps, is_folded=answer.verdict != "no rule"))
    place = f"{answer.typed} → {answer.output}" if answer.typed else ""
    return Report(f"Why not {answer.wanted}?", blocks, place)
