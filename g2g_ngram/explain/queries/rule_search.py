"""Asks a model's rules "how is θ written?" and "what can x be?"."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, get_args

from g2g_ngram.checks import checked_text
from g2g_ngram.convert.contents import Contents
from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.rule_evidence import FoundRule, RuleDescriber, RuleSource
from g2g_ngram.labels import NOTHING, UNIT_SEPARATOR
from g2g_ngram.model.contexts import GAP, Context
from g2g_ngram.model.rules import Rule, Unit

RULE_SOURCES: tuple[RuleSource, ...] = get_args(RuleSource)
ANY_CONTEXT, NO_CONTEXT = "any", "none"


class LetterMatrix(NamedTuple):
    """The rules without context. Each table has a row for each of `standard`."""

    standard: list[str]
    typed: list[str]
    times: list[list[int]]
    probability: list[list[float]]
    reverse: list[list[float]]


class Spelling(NamedTuple):
    """The folded letters that a search asks for. None is any."""

    typed: str | None
    standard: str | None

    @classmethod
    def asked(cls, model: Model, typed: str | None, standard: str | None) -> "Spelling":
        """Takes the sides as reports show them too, such as `th·∅`."""

        def folded(name: str, side: str | None) -> str | None:
            if side is None:
                return None
            return cls.joined(model, model.fold(checked_text(name, side)))

        return cls(folded("typed", typed), folded("standard", standard))

    @staticmethod
    def joined(model: Model, side: str) -> str:
        """The letters of a side as reports show it."""
        separator = model.contents.alphabet.lacks(UNIT_SEPARATOR)
        return side.replace(NOTHING, "").replace(separator, "").replace("␣", " ")

    def misplaced(self, model: Model) -> str:
        """Says so if a side has letters that it never can have."""
        alphabet = model.contents.alphabet
        standard = set(alphabet.standard)
        if strange := [x for x in self.standard or "" if x not in standard and x not in "' "]:
            return f"{strange[0]!r} is no standard letter of this model"
        if strange := [x for x in self.typed or "" if x.isalpha() and x in standard]:
            return (
                ""
                if alphabet.same_script
                else f"{strange[0]!r} is a standard letter, not a typed one"
            )
        return ""

    def longer_units(self, model: Model) -> list[Unit]:
        """The units that hold these letters and more, so that a search passes them by."""
        rules = sorted(model.contents.unit_rules, key=lambda rule: -rule.times)
        units = dict.fromkeys((rule.typed, rule.standard) for rule in rules)
        return [x for x in units if "" not in self and self.is_within(*x) and not self.is_whole(*x)]

    def is_whole(self, typed: str, standard: str) -> bool:
        return self.typed in (None, typed) and self.standard in (None, standard)

    def is_within(self, typed: str, standard: str) -> bool:
        return (self.typed or "") in typed and (self.standard or "") in standard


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
    """The rules that pass every filter: units first, and then windows, commonest first.

    `typed` and `standard` match a whole side, whatever its case and accents; "" is nothing.
    `context` is "none" for single units, "any" for all others, or a pattern such as `^_`, `_V` or
    `ρ_ε$`; letters alone match on either side. A pattern finds the windows that hold the spelling
    in that context, shortest first. With `style`, the probabilities are that style's, which only
    units without context have. A window that the user's rules put out of use has `replaced_by`.

    >>> from g2g_ngram import load
    >>> find_rules(load(), standard="θ")[0].typed
    'th'
    >>> find_rules(load(), typed="tha")[0].units
    (('th', 'θ'), ('a', 'α'))
    """
    names = model.contents.styles
    if style is not None and style not in names:
        raise InputError(f"the model has no style {style!r}; it has: {', '.join(names) or 'none'}")
    if source is not None and source not in RULE_SOURCES:
        raise InputError(f"a rule's source is one of {', '.join(RULE_SOURCES)}, not {source!r}")
    spelling, contents = Spelling.asked(model, typed, standard), model.contents
    kind = checked_text("context", context or "").strip().lower()
    pattern = None
    if context and kind not in ("", GAP, ANY_CONTEXT, NO_CONTEXT):
        pattern = contents.letter_classes.parse(context)
        rules = [] if style else list(_in_context(contents, spelling, pattern))
    else:
        rules = [x for x in contents.unit_rules if spelling.is_whole(x.typed, x.standard)]
        if style or kind == NO_CONTEXT:
            rules = [rule for rule in rules if not rule.has_context]
        else:
            rules += contents.windows.where(spelling.is_whole)
        if kind in (GAP, ANY_CONTEXT):
            rules = [rule for rule in rules if rule.has_context]

    def rank(rule: FoundRule) -> tuple[object, ...]:
        if rule.units:
            length = len(rule.units) + len(rule.before + rule.after)
            return 2, length if pattern else 0, -rule.times, length
        if typed is not None:
            return rule.reverse is None, -(rule.reverse or 0), -rule.times
        return rule.reverse is None, rule.standard, rule.after, rule.before, -rule.probability

    found = RuleDescriber(contents, style).describe(rules)
    wanted = (x for x in found if source in (None, x.source) and x.times >= min_count)
    return sorted(wanted, key=rank)


def letter_matrix(
    model: Model, *, style: str | None = None, min_count: int = 0, source: str | None = None
) -> LetterMatrix:
    """Which typed letters go with which standard ones: the character alignment matrix."""
    found = find_rules(model, context=NO_CONTEXT, style=style, min_count=min_count, source=source)
    rules = {rule[:2]: rule for rule in found}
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


def _in_context(contents: Contents, spelling: Spelling, pattern: Context) -> Iterator[Rule]:
    classes = contents.letter_classes
    for rule in contents.unit_rules:
        if rule.has_context and spelling.is_whole(rule.typed, rule.standard):
            # Only the user's rules can name classes.
            before = classes.before(rule.before) if rule.origin else rule.before
            after = classes.after(rule.after) if rule.origin else rule.after
            if pattern.is_shown_by(before, after):
                yield rule
    for rule in contents.windows.where(spelling.is_within):
        if _shows(rule, spelling, pattern):
            yield rule


def _shows(window: Rule, spelling: Spelling, pattern: Context) -> bool:
    """Whether some run of its units is the spelling, with the context around it."""
    typed, standard = zip(*window.units, strict=True)
    return any(
        spelling.is_whole("".join(typed[start:end]), "".join(standard[start:end]))
        and pattern.is_shown_by(
            window.before + "".join(standard[:start]), "".join(standard[end:]) + window.after
        )
        for start, end in combinations(range(len(typed) + 1), 2)
    )
