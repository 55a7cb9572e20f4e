"""Rules and the letter matrix as data for a spreadsheet or a statistics package."""

from collections.abc import Iterable, Sequence

from g2g_ngram.convert.model import Model
from g2g_ngram.explain.queries.rule_diff import RuleChange
from g2g_ngram.explain.queries.rule_evidence import FoundRule
from g2g_ngram.explain.queries.rule_search import LetterMatrix
from g2g_ngram.explain.views.serialize import TableFormat, as_json, as_table
from g2g_ngram.labels import UNIT_SEPARATOR, side_label
from g2g_ngram.model.rules import EVIDENCE_COLUMNS, MADE_SOURCE, Observed, rule_cells, rule_columns

SHARE_COLUMNS = ("share:", "reverse share:")


def export_rules(model: Model, rules: Iterable[FoundRule], form: TableFormat = "tsv") -> str:
    """The rules as text. `--rules` reads the TSV and CSV back, and they then change nothing."""
    if form == "json":
        return as_json(list(rules))
    contents = model.contents
    styles, sources = contents.styles, [x for x in contents.sources if x != MADE_SOURCE]
    rules = list(rules)
    sides = {found[:2] for found in rules if found.units}
    windows = contents.windows.where(lambda *x: x in sides) if sides else ()
    in_force = {(rule.window, rule.units): rule for rule in (*contents.unit_rules, *windows)}
    shares = [name + source for source in sources for name in SHARE_COLUMNS]
    rows = []
    for found in rules:
        # The probabilities are the rule's own, even if it was found with those of a style.
        rule = in_force[found[:4], found.units]._replace(
            times=found.times,
            examples=found.examples,
            words=found.words,
            prior=found.prior,
            observed=tuple(Observed(*seen[:4]) for seen in found.observed),
        )
        observed = [x for seen in found.observed for x in (seen.share, seen.reverse)]
        cells = rule_cells(rule, len(styles), len(sources))
        status = found.reverse, found.source, found.replaced_by
        rows.append([*cells, *status, *(observed or [None] * len(shares))])
    columns = [*rule_columns(styles, sources), "reverse", "source", "replaced by", *shares]
    return as_table(columns, rows, form)


def export_changes(changes: Sequence[RuleChange], form: TableFormat = "tsv") -> str:
    columns = [name.replace("times", "count") for name in RuleChange._fields[:-1]]
    rows = (
        (*change[:-1], *(UNIT_SEPARATOR.join(x[side] for x in change.units) for side in (0, 1)))
        for change in changes
    )
    return as_table([*columns, *EVIDENCE_COLUMNS[:2]], rows, form)


def export_matrix(matrix: LetterMatrix, form: TableFormat = "tsv") -> str:
    """JSON holds all three tables; TSV and CSV hold P(typed | standard)."""
    if form == "json":
        return as_json(matrix)
    rows = zip(matrix.standard, matrix.probability, strict=True)
    columns = ["standard", *map(side_label, matrix.typed)]
    return as_table(columns, ([side_label(name), *shares] for name, shares in rows), form)
