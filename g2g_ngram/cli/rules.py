"""`g2g rules`: search, compare and export what a model knows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.reports import chosen_format, report_options, write_report
from g2g_ngram.convert.model import Model
from g2g_ngram.display.blocks import Section
from g2g_ngram.explain.queries.rule_diff import diff_rules
from g2g_ngram.explain.queries.rule_search import RULE_SOURCES, Spelling, find_rules, letter_matrix
from g2g_ngram.explain.queries.word_search import (
    FoundWord,
    FoundWordRule,
    find_word_rules,
    find_words,
)
from g2g_ngram.explain.views import rules as rule_view
from g2g_ngram.explain.views.exports import export_changes, export_matrix, export_rules
from g2g_ngram.explain.views.serialize import TableFormat, as_table

Found = TypeVar("Found")

TEXT_ROWS = 40
FILTERS_OF = {
    "--matrix": {"style"},
    "--lexicon": {"min_count"},
    "--word-rules": {"typed", "standard", "min_count"},
}
_text_option = partial(click.option, type=options.utf8_text)


@click.command("rules")
@_text_option("--typed", metavar="LETTERS", help="What can these typed letters be?")
@_text_option("--standard", metavar="LETTERS", help="How are these standard letters written?")
@_text_option(
    "--context", metavar="PATTERN", help="none, any, or such as ^_, _V, ρ_ε$ or _[voiceless]."
)
@_text_option("--style", metavar="NAME", help="Give this style's probabilities.")
@click.option("--min-count", type=click.IntRange(0), metavar="N", help="Seen at least N times.")
@click.option("--source", type=click.Choice(RULE_SOURCES), help="What supports the rule.")
@click.option("--matrix", is_flag=True, help="Show the character alignment matrix.")
@click.option("--diff", metavar="DIR", help="Show what has changed since the model in DIR.")
@_text_option("--lexicon", metavar="PREFIX", help="List the words that start so.")
@click.option("--word-rules", is_flag=True, help="List abbreviations and whole-word rules.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"The most rows; 0 is all. The default is {TEXT_ROWS} as text, and otherwise all.",
)
@report_options
@options.model_options
def command(
    matrix: bool,
    diff: str | None,
    lexicon: str | None,
    word_rules: bool,
    limit: int | None,
    output_format: str | None,
    output: str,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    **given: Any,
) -> None:
    """Search, compare and export a model's rules and words.

    A rule is one unit, such as th for θ, or a window of several, such as th·a for θ·α. In a
    context, _ is the spelling, ^ and $ are the word's edges, V is a vowel and C a consonant.

    A table of rules exported as TSV or CSV can be edited and given to --rules.
    """
    filters = {name: value for name, value in given.items() if value is not None}
    views = {"--matrix": matrix, "--word-rules": word_rules}
    views |= {"--diff": diff is not None, "--lexicon": lexicon is not None}
    _check_options([view for view, is_asked in views.items() if is_asked], filters)
    model = options.load_model(model_path, words, rules)
    form = chosen_format(output_format, output)
    if limit is None:
        limit = TEXT_ROWS if form == "text" else 0
    write = partial(_write_list, limit=limit, form=form, output=output)
    if matrix:
        table = letter_matrix(model, **filters)
        export = partial(export_matrix, table)
        write_report(rule_view.matrix_report(table), form, output, export=export)
    elif diff is not None:
        old, new = (find_rules(x, **filters) for x in (options.load_model(diff), model))
        write(diff_rules(old, new), rule_view.diff_report, export_changes)
    elif lexicon is not None:
        found = [x for x in find_words(model, lexicon) if x.times >= filters.get("min_count", 0)]
        write(found, rule_view.words_report, _exporter(FoundWord._fields))
    elif word_rules:
        listed = find_word_rules(model, **filters)
        write(listed, rule_view.word_rules_report, _exporter(FoundWordRule._fields))
    else:
        view = partial(rule_view.rules_report, folded=not filters.keys() & {"typed", "standard"})
        export_found = partial(export_rules, model)
        write(find_rules(model, **filters), view, export_found, hint=_hint(model, filters))


def _hint(model: Model, filters: dict[str, Any]) -> str:
    """Why a search may have found nothing."""
    typed, standard = filters.get("typed"), filters.get("standard")
    spelling = Spelling.asked(model, typed, standard)
    if misplaced := spelling.misplaced(model):
        return f"{misplaced}."
    if "style" in filters:
        return "Only single units without context have styles."
    if units := spelling.longer_units(model):
        return rule_view.longer_units_note(units)
    if "context" in filters or len(typed or standard or "") > 1:
        return (
            "Only a short window seen in several words is a rule; `g2g concordance` has no limit."
        )
    return ""


def _check_options(views: list[str], filters: dict[str, Any]) -> None:
    if len(views) > 1:
        raise click.UsageError(f"give either {views[0]} or {views[1]}, not both")
    for view in views:
        if unused := sorted(filters.keys() - FILTERS_OF.get(view, filters.keys())):
            raise click.UsageError(f"--{unused[0].replace('_', '-')} does not go with {view}")


def _exporter(fields: Sequence[str]) -> Callable[[Sequence[Any], TableFormat], str]:
    return partial(as_table, [name.replace("times", "count") for name in fields])


def _write_list(
    found: Sequence[Found],
    view: Callable[[Sequence[Found]], Section],
    export: Callable[[Sequence[Found], TableFormat], str],
    *,
    limit: int,
    form: str,
    output: str,
    hint: str = "",
) -> None:
    shown = found[: limit or None]
    report = view(shown if form in ("text", "html") else [])
    if not found:
        report = report._replace(blocks=[f"None found. {hint}".strip()])
    elif len(shown) < len(found):
        more = f"These are {len(shown):,} of {len(found):,}; --limit 0 shows all."
        report = report._replace(blocks=[report.blocks[0], more, *report.blocks[1:]])
    write_report(report, form, output, export=partial(export, shown))
