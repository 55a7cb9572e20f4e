"""Asks a model's rules "how is θ written?" and "what can x be?"."""

from collections import defaultdict
from typing import Literal, NamedTuple, get_args

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.labels import NOTHING
from g2g_ngram.model.rules import Rule, Unit, Units

RuleSource = Literal["learned", "prior", "user"]
RULE_SOURCES: tuple[RuleSource, ...] = get_args(RuleSource)
ANY_CONTEXT, NO_CONTEXT = "any", "none"


class FoundRule(NamedTuple):
    typed: str
    standard: str
    before: str
    after: str
    times: int
    probability: float
    """P(typed | standard) in this context, and in the style that was asked for, if any."""
    reverse: float | None
    """P(standard | typed). Only a rule without context has it."""
    source: RuleSource
    examples: tuple[str, ...]
    styles: dict[str, float]
    origin: str
    units: Units


class LetterMatrix(NamedTuple):
    """The rules without context. Each table has a row for each of `standard`."""

    standard: list[str]
    typed: list[str]
    times: list[list[int]]
    probability: list[list[float]]
    reverse: list[list[float]]


def find_rules(
    model: Model,
    *,
    typed: str | None = None,
    standard: str | None = None,
    context: str | None = None,
    style: str | None = None,
    min_count: int = 0,
    source: str | None = None,
) -> list[FoundRule]:
    """The rules in force that pass every filter, those without context first.

    `typed` and `standard` match a whole side, whatever its case and accents; "" is nothing.
    `context` is "none", "any", or a pattern such as `^_`, `_α` or `ρ_ε$`; letters alone match on
    either side. With `style`, the probabilities are that style's, which only rules without
    context have.

    >>> from g2g_ngram import load
    >>> find_rules(load(), standard="θ")[0].typed
    'th'
    """
    names = model.contents.styles
    if style is not None and style not in names:
        raise InputError(f"the model has no style {style!r}; it has: {', '.join(names) or 'none'}")
    if source is not None and source not in RULE_SOURCES:
        raise InputError(f"a rule's source is one of {', '.join(RULE_SOURCES)}, not {source!r}")
    typed, standard = (
        side and model.fold(side).replace(NOTHING, "").replace("␣", " ")
        for side in (typed, standard)
    )
    pattern = context and model.fold(context)
    joint = _joint_weights(model, style)
    by_typed: dict[str, float] = defaultdict(float)
    for (letters, _), weight in joint.items():
        by_typed[letters] += weight

    def described(rule: Rule) -> FoundRule:
        reverse = None
        if not rule.has_context:
            reverse = joint[rule.typed, rule.standard] / (by_typed[rule.typed] or 1)
        return FoundRule(
            *rule.window,
            rule.times,
            _probability(rule, names, style),
            reverse,
            _source(rule),
            rule.examples,
            dict(zip(names, rule.styles, strict=False)),
            rule.origin,
            rule.units,
        )

    found = [
        described(rule)
        for rule in model.contents.rules
        if typed in (None, rule.typed)
        and standard in (None, rule.standard)
        and source in (None, _source(rule))
        and rule.times >= min_count
        and not (style and rule.has_context)
        and (not pattern or _fits(rule, pattern))
    ]
    if typed is not None:
        return sorted(found, key=lambda x: (x.reverse is None, -(x.reverse or 0), -x.times))
    return sorted(
        found, key=lambda x: (x.reverse is None, x.standard, x.after, x.before, -x.probability)
    )


def letter_matrix(model: Model, *, style: str | None = None) -> LetterMatrix:
    """Which typed letters go with which standard ones: the character alignment matrix."""
    rules = {rule[:2]: rule for rule in find_rules(model, context=NO_CONTEXT, style=style)}
    rows = sorted({standard for _, standard in rules})
    # Each typed form stands near its likeliest reading, which draws a diagonal.
    reading = {x.typed: x.standard for x in sorted(rules.values(), key=lambda x: x.reverse or 0)}
    columns = sorted(reading, key=lambda typed: (reading[typed], typed))
    cells = [[rules.get((typed, standard)) for typed in columns] for standard in rows]
    return LetterMatrix(
        rows,
        columns,
        [[rule.times if rule else 0 for rule in row] for row in cells],
        [[rule.probability if rule else 0 for rule in row] for row in cells],
        [[(rule and rule.reverse) or 0 for rule in row] for row in cells],
    )


def _joint_weights(model: Model, style: str | None) -> dict[Unit, float]:
    """For each unit, P(typed | standard) times how often training saw the standard letters."""
    seen: dict[str, float] = defaultdict(float)
    share: dict[str, float] = defaultdict(float)
    for rule in model.contents.stored_rules:
        if not rule.has_context:
            seen[rule.standard] += rule.times
            share[rule.standard] += rule.probability
    return {
        (rule.typed, rule.standard): _probability(rule, model.contents.styles, style)
        * (1 + seen[rule.standard] / (share[rule.standard] or 1))
        for rule in model.contents.rules
        if not rule.has_context
    }


def _probability(rule: Rule, names: list[str], style: str | None) -> float:
    has_style = style and rule.styles and rule.probability
    return rule.styles[names.index(style or "")] if has_style else rule.probability


def _source(rule: Rule) -> RuleSource:
    """A rule with context and no count was learned too: from where the spelling was not used."""
    if rule.origin:
        return "user"
    return "learned" if rule.times or rule.has_context else "prior"


def _fits(rule: Rule, pattern: str) -> bool:
    if pattern in (ANY_CONTEXT, NO_CONTEXT):
        return rule.has_context == (pattern == ANY_CONTEXT)
    before, gap, after = pattern.partition("_")
    if not gap:
        return pattern in rule.before or pattern in rule.after
    return rule.has_context and rule.before.endswith(before) and rule.after.startswith(after)
