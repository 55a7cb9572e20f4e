"""What differs between the rules of two models."""

from collections.abc import Iterable
from typing import NamedTuple

from g2g_ngram.explain.queries.rule_evidence import FoundRule
from g2g_ngram.model.rules import Units


class RuleChange(NamedTuple):
    """A probability is None in the model that lacks the rule, or has it replaced."""

    typed: str
    standard: str
    before: str
    after: str
    old: float | None
    new: float | None
    old_times: int
    new_times: int
    units: Units = ()


def diff_rules(old: Iterable[FoundRule], new: Iterable[FoundRule]) -> list[RuleChange]:
    """Compares two results of `find_rules`: units first, then by size of change."""
    olds, news = ({(x[:4], x.units): x for x in rules if not x.replaced_by} for rules in (old, new))
    changes = []
    for key in olds | news:
        pair = olds.get(key), news.get(key)
        was, now = (rule.probability if rule else None for rule in pair)
        if was != now:
            old_times, new_times = (rule.times if rule else 0 for rule in pair)
            changes.append(RuleChange(*key[0], was, now, old_times, new_times, key[1]))
    return sorted(changes, key=_rank)


def _rank(change: RuleChange) -> tuple[bool, bool, bool, float]:
    # Many windows come and go with a change of the data; they must not bury the changed ones.
    has_context = bool(change.before or change.after or change.units)
    is_in_one = bool(change.units) and None in (change.old, change.new)
    size = (
        change.old_times + change.new_times
        if is_in_one
        else abs((change.new or 0) - (change.old or 0))
    )
    return has_context, bool(change.units), is_in_one, -size
