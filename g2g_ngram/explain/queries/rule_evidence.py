"""A rule as a linguist reads it: what was observed, apart from what the model estimates."""

from collections import defaultdict
from typing import Literal, NamedTuple

from g2g_ngram.convert.contents import Contents
from g2g_ngram.model.replaced import Replacements
from g2g_ngram.model.rules import MADE_SOURCE, Observed, Rule, Unit, Units

RuleSource = Literal["learned", "prior", "user"]


class Observation(NamedTuple):
    """What one source of pairs shows, with no smoothing. A share is None with nothing to count."""

    source: str
    times: int
    standard_times: int
    typed_times: int
    share: float | None
    """Of the uses of the standard letters, those that were typed so."""
    reverse: float | None
    """Of the uses of the typed letters, those that stood for these."""


class FoundRule(NamedTuple):
    typed: str
    standard: str
    before: str
    after: str
    times: int
    probability: float
    """The smoothed P(typed | standard), in the style that was asked for, if any."""
    reverse: float | None
    """The smoothed P(standard | typed). Only units without context, and windows, have it."""
    source: RuleSource
    examples: tuple[str, ...]
    styles: dict[str, float]
    origin: str
    units: Units
    """A window's units. Empty for the rule of one unit."""
    words: int
    """In how many different words it was seen. A model of format 1 has 0 for all."""
    prior: float | None
    """The mapping's P(typed | standard), before any pairs were seen."""
    observed: tuple[Observation, ...]
    replaced_by: str = ""
    """For a window that no longer applies anywhere, the file and line of the user's rule."""


class RuleDescriber:
    def __init__(self, contents: Contents, style: str | None) -> None:
        self._contents, self._style = contents, style
        self._stored = {rule.window: rule for rule in contents.stored_rules}
        self._replacements = Replacements(contents.rulebook, contents.windows)
        self._unit_weights = self._weigh_units()
        self._typed_weights: dict[str, float] = defaultdict(float)
        for (typed, _), weight in self._unit_weights.items():
            self._typed_weights[typed] += weight
        self._window_weights: dict[tuple[str, str, str], float] = {}

    def describe(self, rules: list[Rule]) -> list[FoundRule]:
        self._weigh_windows({rule.typed for rule in rules if rule.units})
        return list(map(self._described, rules))

    def _described(self, rule: Rule) -> FoundRule:
        # The user's new probability does not undo what the pairs showed.
        seen = rule if rule.units else self._stored.get(rule.window, rule)
        real = [x for x in seen.observed if x.source != MADE_SOURCE]
        times = sum(x.times for x in real) if seen.observed else seen.times
        # Format 1 also learned a rule with context from where a spelling was not used.
        is_learned = times or (rule.has_context and not rule.units)
        return FoundRule(
            *rule.window,
            times,
            self._probability(rule),
            self._reverse(rule),
            "user" if rule.origin else "learned" if is_learned else "prior",
            seen.examples,
            dict(zip(self._contents.styles, rule.styles, strict=False)),
            rule.origin,
            rule.units,
            min(seen.words, times),
            seen.prior,
            tuple(_observation(rule, x) for x in real),
            self._replacements.origin(rule),
        )

    def _probability(self, rule: Rule) -> float:
        if self._style and rule.styles and rule.probability:
            return rule.styles[self._contents.styles.index(self._style)]
        return rule.probability

    def _reverse(self, rule: Rule) -> float | None:
        """By Bayes' rule, among the rules with the same typed letters."""
        if rule.units:
            whole = self._window_weights[rule.typed, rule.before, rule.after]
            return min(_expected_times(rule) / (whole or 1), 1)
        if rule.has_context:
            return None
        return self._unit_weights[rule.typed, rule.standard] / (
            self._typed_weights[rule.typed] or 1
        )

    def _weigh_units(self) -> dict[Unit, float]:
        """For each unit, P(typed | standard) times how often training saw the standard letters."""
        seen: dict[str, float] = defaultdict(float)
        share: dict[str, float] = defaultdict(float)
        for rule in self._contents.stored_rules:
            if not rule.has_context:
                seen[rule.standard] += rule.times
                share[rule.standard] += rule.probability
        return {
            (rule.typed, rule.standard): self._probability(rule)
            * (1 + seen[rule.standard] / (share[rule.standard] or 1))
            for rule in self._contents.unit_rules
            if not rule.has_context
        }

    def _weigh_windows(self, typed: set[str]) -> None:
        """Readings that are no window, such as those too rare for one, keep their own counts."""
        weights = self._window_weights = {}
        for rule in self._contents.windows.where(lambda x, _: x in typed) if typed else ():
            key = rule.typed, rule.before, rule.after
            weights.setdefault(key, sum(x.typed_times for x in rule.observed))
            weights[key] += _expected_times(rule) - sum(x.times for x in rule.observed)


def _expected_times(window: Rule) -> float:
    return window.probability * sum(x.standard_times for x in window.observed)


def _observation(rule: Rule, seen: Observed) -> Observation:
    # Nothing could stand anywhere, so an empty side has no count to take a share of.
    share = seen.times / seen.standard_times if rule.standard and seen.standard_times else None
    reverse = seen.times / seen.typed_times if rule.typed and seen.typed_times else None
    return Observation(*seen, share, reverse)
