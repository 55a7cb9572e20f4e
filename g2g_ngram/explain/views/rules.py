"""The reports on what a model knows: rules, the matrix, a diff, words and word rules."""

from collections.abc import Sequence

from g2g_ngram.display.blocks import Cell, Section, Table, count_cell, percent, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.explain.queries.rule_diff import RuleChange
from g2g_ngram.explain.queries.rule_search import FoundRule, LetterMatrix
from g2g_ngram.explain.queries.word_search import FoundWord, FoundWordRule
from g2g_ngram.labels import context_label, side_label

WINDOW_COLUMNS = ("typed", "standard", "context")
LEAST_SHARE = 0.005


def rules_report(rules: Sequence[FoundRule]) -> Report:
    rows = [
        (
            *_window(rule),
            share_cell(rule.probability),
            share_cell(rule.reverse),
            count_cell(rule.times),
            rule.source,
            rule.origin or ", ".join(rule.examples),
        )
        for rule in rules
    ]
    columns = (*WINDOW_COLUMNS, "probability", "reverse", "count", "source", "examples")
    note = "probability is P(typed | standard); reverse is P(standard | typed)"
    return Report("Rules", [Table(columns, rows)], note)


def matrix_report(matrix: LetterMatrix) -> Report:
    """The heat maps are wider than a terminal, so their rows are also given as lists."""
    spellings = []
    for row, standard in enumerate(matrix.standard):
        ranked = sorted(zip(matrix.probability[row], matrix.typed, strict=True), reverse=True)
        common = (f"{side_label(x)} {share:.0%}" for share, x in ranked if share > LEAST_SHARE)
        count = count_cell(sum(matrix.times[row]))
        spellings.append((side_label(standard), count, ", ".join(common)))
    blocks = [
        Section(title, [_heat_map(matrix, rows)], "standard down, typed across", is_wide=True)
        for title, is_long in (("Letters", False), ("Digraphs", True))
        if (rows := [row for row, x in enumerate(matrix.standard) if (len(x) > 1) == is_long])
    ]
    blocks.append(Section("Spellings", [Table(("standard", "count", "typed as"), spellings)]))
    return Report("Alignment matrix", blocks, "P(typed | standard), in percent")


def _heat_map(matrix: LetterMatrix, rows: list[int]) -> Table:
    columns = {
        column: typed
        for column, typed in enumerate(matrix.typed)
        if any(matrix.probability[row][column] > LEAST_SHARE for row in rows)
    }
    cells = [
        [Cell(side_label(matrix.standard[row]))]
        + [
            _heat_cell(typed, matrix.probability[row][column], matrix.times[row][column])
            for column, typed in columns.items()
        ]
        for row in rows
    ]
    return Table(["", *map(side_label, columns.values())], cells, is_grid=True)


def diff_report(changes: Sequence[RuleChange]) -> Report:
    rows = [
        (
            *_window(change),
            "added" if change.old is None else "removed" if change.new is None else "changed",
            *(share_cell(change.old), share_cell(change.new)),
            *(count_cell(change.old_times), count_cell(change.new_times)),
        )
        for change in changes
    ]
    columns = (*WINDOW_COLUMNS, "", "old", "new", "old count", "new count")
    return Report("Changed rules", [Table(columns, rows)])


def words_report(words: Sequence[FoundWord]) -> Report:
    rows = [(word.word, count_cell(word.times), word.origin) for word in words]
    return Report("Lexicon", [Table(("word", "count", ""), rows)])


def word_rules_report(rules: Sequence[FoundWordRule]) -> Report:
    rows = [(*x[:3], count_cell(x.times), share_cell(x.probability), x.origin) for x in rules]
    columns = ("typed", "standard", "kind", "count", "probability", "")
    return Report("Whole-word rules", [Table(columns, rows)])


def _window(rule: FoundRule | RuleChange) -> tuple[str, str, str]:
    return side_label(rule.typed), side_label(rule.standard), context_label(rule.before, rule.after)


def _heat_cell(typed: str, share: float, times: int) -> Cell:
    if not share:
        return Cell("")
    hint = f"{side_label(typed)}: {percent(share)}, seen {times:,} times"
    return Cell(f"{100 * share:.0f}" if share > LEAST_SHARE else "·", heat=share, hint=hint)
