"""Rules and the letter matrix as data for a spreadsheet or a statistics package."""

from collections.abc import Iterable

from g2g_ngram.convert.model import Model
from g2g_ngram.explain.queries.rule_search import FoundRule, LetterMatrix
from g2g_ngram.explain.views.serialize import TableFormat, as_json, as_table
from g2g_ngram.labels import side_label
from g2g_ngram.model.rules import rule_cells, rule_columns


def export_rules(model: Model, rules: Iterable[FoundRule], form: TableFormat = "tsv") -> str:
    """The rules as text. `--rules` reads the TSV and CSV back, and they then change nothing."""
    if form == "json":
        return as_json(list(rules))
    styles, sources = model.contents.styles, model.contents.sources
    in_force = {(rule.window, rule.units): rule for rule in model.contents.rules}
    columns = rule_columns(styles, sources)
    rows = []
    for found in rules:
        cells = rule_cells(in_force[found[:4], found.units], len(styles), len(sources))
        rows.append([*cells, found.reverse, found.source])
    return as_table([*columns, "reverse", "source"], rows, form)


def export_matrix(matrix: LetterMatrix, form: TableFormat = "tsv") -> str:
    """JSON holds all three tables; TSV and CSV hold P(typed | standard)."""
    if form == "json":
        return as_json(matrix)
    rows = zip(matrix.standard, matrix.probability, strict=True)
    columns = ["standard", *map(side_label, matrix.typed)]
    return as_table(columns, ([side_label(name), *shares] for name, shares in rows), form)
