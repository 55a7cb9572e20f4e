"""The reports on what a model knows: rules, the matrix, a diff, words and word rules."""

from collections.abc import Sequence

from g2g_ngram.explain.labels import context_label, side_label
from g2g_ngram.explain.page import Cell, Section, Table, count_cell, percent, share_cell
from g2g_ngram.explain.rule_diff import RuleChange
from g2g_ngram.explain.rule_search import FoundRule, LetterMatrix
from g2g_ngram.explain.word_search import FoundWord, FoundWordRule

WINDOW_COLUMNS = ("typed", "standard", "context")
LEAST_SHARE = 0.005


def rules_report(rules: Sequence[FoundRule]) -> Section:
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
    return Section("Rules", [Table(columns, rows)], note)


def matrix_report(matrix: LetterMatrix) -> Section:
    """The heat map is wider than a terminal, so its rows are also given as lists."""
    spellings, heat_map = [], []
    for standard, shares, counts in zip(
        matrix.standard, matrix.probability, matrix.times, strict=True
    ):
        ranked = sorted(zip(shares, matrix.typed, strict=True), reverse=True)
        common = (f"{side_label(x)} {share:.0%}" for share, x in ranked if share > LEAST_SHARE)
        spellings.append((side_label(standard), count_cell(sum(counts)), ", ".join(common)))
        cells = map(_heat_cell, matrix.typed, shares, counts)
        heat_map.append([Cell(side_label(standard)), *cells])
    grid = Table(["", *map(side_label, matrix.typed)], heat_map, is_grid=True)
    blocks = [
        Section("Heat map", [grid], "a row for each standard letter, in percent", is_wide=True),
        Section("Spellings", [Table(("standard", "count", "typed as"), spellings)]),
    ]
    return Section("Alignment matrix", blocks, "P(typed | standard)")


def diff_report(changes: Sequence[RuleChange]) -> Section:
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
    return Section("Changed rules", [Table(columns, rows)])


def words_report(words: Sequence[FoundWord]) -> Section:
    rows = [(word.word, count_cell(word.times), word.origin) for word in words]
    return Section("Lexicon", [Table(("word", "count", ""), rows)])


def word_rules_report(rules: Sequence[FoundWordRule]) -> Section:
    rows = [(*x[:3], count_cell(x.times), share_cell(x.probability), x.origin) for x in rules]
    columns = ("typed", "standard", "kind", "count", "probability", "")
    return Section("Whole-word rules", [Table(columns, rows)])


def _window(rule: FoundRule | RuleChange) -> tuple[str, str, str]:
    return side_label(rule.typed), side_label(rule.standard), context_label(rule.before, rule.after)


def _heat_cell(typed: str, share: float, times: int) -> Cell:
    if not share:
        return Cell("")
    hint = f"{side_label(typed)}: {percent(share)}, seen {times:,} times"
    return Cell(f"{100 * share:.0f}" if share > LEAST_SHARE else "·", heat=share, hint=hint)
