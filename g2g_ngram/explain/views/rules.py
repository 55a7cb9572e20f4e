"""The reports on what a model knows: rules, the matrix, a diff, words and word rules."""

from collections.abc import Sequence

from g2g_ngram.display.blocks import Block, Cell, Section, Table, count_cell, percent, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.explain.queries.rule_diff import RuleChange
from g2g_ngram.explain.queries.rule_evidence import FoundRule
from g2g_ngram.explain.queries.rule_search import LetterMatrix
from g2g_ngram.explain.queries.word_search import FoundWord, FoundWordRule
from g2g_ngram.labels import UNIT_SEPARATOR, context_label, side_label, window_label
from g2g_ngram.model.rules import Unit

WINDOW_COLUMNS = ("typed", "standard", "context")
LEAST_SHARE = 0.005
UNITS_NAMED = 6


def rules_report(rules: Sequence[FoundRule], *, folded: bool = False) -> Report:
    """With `folded`, the tables of what was observed are shown only on request."""
    rows = [
        (
            *_window(rule),
            share_cell(None if rule.replaced_by else rule.probability),
            share_cell(None if rule.replaced_by else rule.reverse),
            share_cell(rule.prior),
            count_cell(rule.times),
            count_cell(rule.words) if rule.words or not rule.times else Cell("", is_number=True),
            *_source(rule),
        )
        for rule in rules
    ]
    numbers = ("probability", "reverse", "prior", "count", "words")
    blocks: list[Block] = [Table((*WINDOW_COLUMNS, *numbers, "source", "examples"), rows)]
    if seen := [rule for rule in rules if rule.observed]:
        blocks += [_observed(seen, is_reverse, folded) for is_reverse in (False, True)]
    return Report(
        "Rules", blocks, "probability is P(typed | standard); reverse is P(standard | typed)"
    )


def _source(rule: FoundRule) -> tuple[str, str]:
    if rule.replaced_by:
        return "replaced", f"by {rule.replaced_by}"
    return rule.source, rule.origin or ", ".join(rule.examples)


def _observed(rules: Sequence[FoundRule], is_reverse: bool, folded: bool) -> Section:
    """A count and a share for each source of pairs."""
    rows = []
    for rule in rules:
        row: list[Cell | str] = [*_window(rule)]
        for seen in rule.observed:
            whole, share = (
                (seen.typed_times, seen.reverse)
                if is_reverse
                else (seen.standard_times, seen.share)
            )
            count = f"{seen.times:,}" + f"/{whole:,}" * (share is not None)
            row += [Cell(count, is_number=True), share_cell(share)]
        rows.append(row)
    sources = [name for seen in rules[0].observed for name in (seen.source, "")]
    given, other = ("typed", "standard") if is_reverse else ("standard", "typed")
    return Section(
        f"Observed P({other} | {given})",
        [Table((*WINDOW_COLUMNS, *sources), rows)],
        f"not smoothed: the count out of all uses of the {given} letters",
        is_folded=folded,
    )


def longer_units_note(units: Sequence[Unit]) -> str:
    named = ", ".join(window_label([unit]) for unit in units[:UNITS_NAMED])
    return f"Longer units hold these letters too, and need a search of their own: {named}" + (
        " and others." if units[UNITS_NAMED:] else "."
    )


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
    typed, standard = (
        UNIT_SEPARATOR.join(map(side_label, side))
        for side in zip(*rule.units or [(rule.typed, rule.standard)], strict=True)
    )
    return typed, standard, context_label(rule.before, rule.after)


def _heat_cell(typed: str, share: float, times: int) -> Cell:
    if not share:
        return Cell("")
    hint = f"{side_label(typed)}: {percent(share)}, seen {times:,} times"
    return Cell(f"{100 * share:.0f}" if share > LEAST_SHARE else "·", heat=share, hint=hint)
