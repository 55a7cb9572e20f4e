"""What differs between the rules of two models."""

from collections.abc import Iterable
from typing import NamedTuple

from g2g_ngram.explain.queries.rule_search import FoundRule


class RuleChange(NamedTuple):
    """A probability is None in the model that lacks the rule."""

    typed: str
    standard: str
    before: str
    after: str
    old: float | None
    new: float | None
    old_times: int
    new_times: int


def diff_rules(old: Iterable[FoundRule], new: Iterable[FoundRule]) -> list[RuleChange]:
    """Compares two results of `find_rules`: rules without context first, then by size of change."""
    olds, news = ({rule[:4]: rule for rule in rules} for rules in (old, new))
    changes = []
    for window in olds | news:
        pair = olds.get(window), news.get(window)
        was, now = (rule.probability if rule else None for rule in pair)
        if was != now:
            changes.append(RuleChange(*window, was, now, *(x.times if x else 0 for x in pair)))
    return sorted(
        changes, key=lambda x: (bool(x.before or x.after), -abs((x.new or 0) - (x.old or 0)))
    )
