"""Indexes the rules for single units, and compiles them for the kernels."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, product

from g2g_ngram.core.tables.model import key_of_context
from g2g_ngram.model.alphabet import Alphabet, table_of
from g2g_ngram.model.contexts import Context, LetterClasses
from g2g_ngram.model.rules import START, WORD_END, WORD_START, Rule, Unit
from g2g_ngram.schema.layout import (
    COST_STEPS,
    FIRST_SYMBOL,
    FORBIDDEN,
    LONGER_CONTEXT,
    MAX_STYLES,
    NO_COST,
    RULE_STEPS,
    SPACE,
    byte_cost,
)
from g2g_ngram.schema.records import UNIT

EDGES = str.maketrans(WORD_START + WORD_END, "  ")
# The walk charges a unit its best context's or style's cost, plus this, if that is less.
HOPE_PENALTY = 1.5
LEAST_APART = 0.02
COMMON_RULE = 0.02
MAX_UNITS = 0xFFFF
SPREADSHEET_ROUNDING = 0.005  # 5.991e-05 comes back as 5.99E-05


class Rulebook:
    """For each unit, its own rule and any with `before` or `after`, by context.

    Those are the user's, or learned by a model of format 1. A context is a prefix of four letter
    codes: after, before, second before, second after. Each backs off to the one a letter shorter.
    """

    def __init__(self, alphabet: Alphabet, rules: Iterable[Rule]) -> None:
        self.alphabet = alphabet
        self.any_letter = sorted({SPACE, *alphabet.key(alphabet.standard + "'")})
        self.units: dict[Unit, dict[bytes, Rule]] = defaultdict(dict)
        self._known_contexts: dict[tuple[str, str], list[bytes]] = {}
        for rule in rules:
            for context in self._contexts(rule):
                self.units[rule.typed, rule.standard][context] = rule
        self.symbols = {unit: symbol for symbol, unit in enumerate(self.units, FIRST_SYMBOL)}
        self._stored = {
            x: rules[b""].probability for x, rules in self.units.items() if b"" in rules
        }

    def stored_probability(self, unit: Unit) -> float:
        return 1 if unit == START else self._stored[unit]

    def edit(self, edits: Iterable[Rule], classes: LetterClasses) -> None:
        """Applies the user's rules. Each replaces the broader rules inside its own context."""
        latest = {edit.window: edit for edit in edits}
        parsed = {
            (before, after): Context(classes.before(before), classes.after(after))
            for _, _, before, after in latest
        }
        self._known_contexts |= {sides: self._expanded(*x[:2]) for sides, x in parsed.items()}
        changes = list(filter(None, map(self._change, latest.values())))
        for edit in sorted(changes, key=lambda rule: parsed[rule.before, rule.after].narrowness):
            rules = self.units[edit.typed, edit.standard]
            contexts = set(self._contexts(edit))
            size = len(min(contexts))
            for context in [known for known in rules if known[:size] in contexts]:
                del rules[context]
            rules.update(dict.fromkeys(contexts, edit))

    def fired(self, typed: str, standard: str, context: bytes) -> Rule | None:
        """The rule with the longest part of `context`."""
        rules = self.units.get((typed, standard), {})
        prefixes = (context[:size] for size in range(len(context), -1, -1))
        return next((rules[prefix] for prefix in prefixes if prefix in rules), None)

    def typed_alike(self, one: str, other: str) -> bool:
        """Whether common rules can type two folded words with the same letters."""
        common = [
            unit
            for unit, rules in self.units.items()
            if all(unit) and b"" in rules and rules[b""].probability >= COMMON_RULE
        ]

        def typings(word: str, at: int) -> list[tuple[str, int]]:
            return [(typed, at + len(part)) for typed, part in common if word.startswith(part, at)]

        frontier = [(0, 0)]
        seen = set(frontier)
        while frontier:
            here, there = frontier.pop()
            for (typed, end), (same, other_end) in product(
                typings(one, here), typings(other, there)
            ):
                if typed == same and (end, other_end) not in seen:
                    seen.add((end, other_end))
                    frontier.append((end, other_end))
        return (len(one), len(other)) in seen

    def apart_shares(self) -> dict[str, float]:
        """For two letters that are also a unit, the probability of being typed one by one."""
        return apart_shares(
            (x, own.probability) for x in self.units if (own := self.units[x].get(b""))
        )

    def compile(self) -> dict[str, bytes]:
        if len(self.units) > MAX_UNITS:
            raise OverflowError(f"a model has at most {MAX_UNITS} units")
        encode = self.alphabet.encode
        entries = sorted(
            (_index_of(encode(typed), encode(standard)), hope, place, typed, standard)
            for place, ((typed, standard), rules) in enumerate(self.units.items())
            if (hope := _hopeful_cost(rules)) != FORBIDDEN
        )
        sizes = [0] * (256 * 256 + 1)
        records = bytearray()
        context_costs: list[tuple[int, int]] = []
        for number, (index, hope, _, typed, standard) in enumerate(entries):
            rules = self.units[typed, standard]
            own = rules.get(b"", Rule(typed, standard))
            records += UNIT.pack(
                typed=encode(typed),
                standard=encode(standard),
                typed_length=len(typed),
                standard_length=len(standard),
                cost=_cost(own.probability),
                hopeful_cost=hope,
                symbol=self.symbols.get((typed, standard), 0),
                styles=array("b", _style_shifts(own)).tobytes(),
            )
            sizes[index + 1] += 1
            context_costs.extend(_context_costs(number, rules))
        return {
            "units": bytes(records),
            "unit-index": array("H", accumulate(sizes)).tobytes(),
            "partings": self._apart_costs(),
            "windows": table_of(context_costs),
        }

    def _change(self, edit: Rule) -> Rule | None:
        """What a row changes, given that it may have been exported from this very model."""
        stored = self.units.get((edit.typed, edit.standard), {}).get(self._contexts(edit)[0])
        if stored is None or stored.window != edit.window:
            return edit
        if not all(map(is_unchanged, edit.styles, stored.styles)):
            return edit
        # Styles left as they were would undo a new probability.
        return (
            None if is_unchanged(edit.probability, stored.probability) else edit._replace(styles=())
        )

    def _contexts(self, rule: Rule) -> list[bytes]:
        """The contexts that a rule covers: several, if it leaves one of their letters open."""
        sides = rule.before, rule.after
        if sides not in self._known_contexts:
            self._known_contexts[sides] = self._expanded(*sides)
        return self._known_contexts[sides]

    def _expanded(self, *sides: Sequence[Iterable[str]]) -> list[bytes]:
        """`sides` are what stands before and after: for each place, its letter or letters."""
        before, after = (
            [self.alphabet.encode("".join(sorted(place)).translate(EDGES)) for place in side]
            + [b"", b""]
            for side in (sides[0][::-1], sides[1])
        )
        places = [after[0], before[0], before[1], after[1]]
        while places and not places[-1]:
            places.pop()
        if len(places) == 4 and before[0] == bytes([SPACE]):
            places[2] = before[0]
        return [
            bytes(letters) for letters in product(*(place or self.any_letter for place in places))
        ]

    def _apart_costs(self) -> bytes:
        costs = bytearray(256 * 256)
        for standard, probability in self.apart_shares().items():
            first, second = self.alphabet.encode(standard)
            costs[first << 8 | second] = byte_cost(probability)
        return bytes(costs)


def apart_shares(units: Iterable[tuple[Unit, float]]) -> dict[str, float]:
    together: dict[str, float] = defaultdict(float)
    for (_, standard), probability in units:
        if len(standard) == 2:
            together[standard] += probability
    return {standard: max(1 - share, LEAST_APART) for standard, share in together.items()}


def is_unchanged(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=SPREADSHEET_ROUNDING)


def _index_of(typed: bytes, standard: bytes) -> int:
    return (typed[0] if typed else 0) << 8 | (standard[0] if standard else 0)


def _cost(probability: float) -> int:
    if not probability:
        return FORBIDDEN
    return min(round(-RULE_STEPS * math.log(probability)), NO_COST - 1)


def _hopeful_cost(rules: dict[bytes, Rule]) -> int:
    own = rules.get(b"", Rule("", ""))
    best = max((*own.styles, *(rule.probability for rule in rules.values())))
    return _cost(max(own.probability, best * math.exp(-HOPE_PENALTY)))


def _style_shifts(rule: Rule) -> list[int]:
    shifts = [
        round(COST_STEPS * math.log(max(probability, 1e-6) / rule.probability))
        for probability in (rule.styles if rule.probability else ())
    ]
    return [max(-127, min(shift, 127)) for shift in shifts] + [0] * (MAX_STYLES - len(shifts))


def _context_costs(unit: int, rules: dict[bytes, Rule]) -> Iterator[tuple[int, int]]:
    """The kernel lengthens a context letter by letter, so every prefix of one needs an entry."""
    inner = {context[:size] for context in rules for size in range(1, len(context))}
    own = rules.get(b"")
    # The user's rule for a unit takes the place of the windows that end in it.
    costs = {b"": FORBIDDEN if not own else _cost(own.probability) if own.origin else NO_COST}
    if costs[b""] != NO_COST:
        yield key_of_context(unit, b""), costs[b""] | LONGER_CONTEXT
    for context in sorted((inner | rules.keys()) - {b""}):
        rule = rules.get(context)
        costs[context] = _cost(rule.probability) if rule else costs[context[:-1]]
        yield key_of_context(unit, context), costs[context] | LONGER_CONTEXT * (context in inner)
