"""Indexes rules by unit and context, and compiles them for the kernels."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, product

from g2g_ngram.core.tables.model import key_of_window
from g2g_ngram.model.alphabet import Alphabet, table_of
from g2g_ngram.model.rules import WORD_END, WORD_START, Rule
from g2g_ngram.schema.layout import (
    COST_STEPS,
    FIRST_SYMBOL,
    FORBIDDEN,
    LONGER_WINDOW,
    MAX_STYLES,
    RULE_STEPS,
    SPACE,
    byte_cost,
)
from g2g_ngram.schema.records import UNIT

Unit = tuple[str, str]

EDGES = str.maketrans(WORD_START + WORD_END, "  ")
# The walk charges a unit its best context's or style's cost, plus this, if that is less.
HOPE_PENALTY = 1.5
LEAST_APART = 0.02
COMMON_RULE = 0.02
MAX_UNITS = 0xFFFF
SPREADSHEET_ROUNDING = 0.005  # 5.991e-05 comes back as 5.99E-05


class Rulebook:
    """For each unit, its rules by context.

    A context is a prefix of four letter codes: after, before, second before, second after. So each
    window backs off to the one whose context is a letter shorter.
    """

    def __init__(self, alphabet: Alphabet, rules: Iterable[Rule]) -> None:
        self.alphabet = alphabet
        self.units: dict[Unit, dict[bytes, Rule]] = defaultdict(dict)
        self._known_contexts: dict[tuple[str, str], list[bytes]] = {}
        for rule in rules:
            for context in self._contexts(rule):
                self.units[rule.typed, rule.standard][context] = rule
        self._stored_units = len(self.units)

    def edit(self, edits: Iterable[Rule]) -> None:
        """Applies the user's rules. Each replaces the stored rules inside its own context."""
        latest = {edit.window: edit for edit in edits}
        changes = list(filter(None, map(self._change, latest.values())))
        for edit in sorted(changes, key=lambda rule: len(rule.before + rule.after)):
            windows = self.units[edit.typed, edit.standard]
            contexts = set(self._contexts(edit))
            size = len(min(contexts))
            for context in [known for known in windows if known[:size] in contexts]:
                del windows[context]
            windows.update(dict.fromkeys(contexts, edit))

    def fired(self, typed: str, standard: str, context: bytes) -> Rule | None:
        """The rule with the longest part of `context`."""
        windows = self.units.get((typed, standard), {})
        prefixes = (context[:size] for size in range(len(context), -1, -1))
        return next((windows[prefix] for prefix in prefixes if prefix in windows), None)

    def typed_alike(self, one: str, other: str) -> bool:
        """Whether common rules can type two folded words with the same letters."""
        common = [
            unit
            for unit, windows in self.units.items()
            if all(unit) and b"" in windows and windows[b""].probability >= COMMON_RULE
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
        together: dict[str, float] = defaultdict(float)
        for (_, standard), windows in self.units.items():
            if len(standard) == 2 and b"" in windows:
                together[standard] += windows[b""].probability
        return {standard: max(1 - share, LEAST_APART) for standard, share in together.items()}

    def compile(self) -> dict[str, bytes]:
        if len(self.units) > MAX_UNITS:
            raise OverflowError(f"a model has at most {MAX_UNITS} units")
        encode = self.alphabet.encode
        entries = sorted(
            (_index_of(encode(typed), encode(standard)), hope, place, typed, standard)
            for place, ((typed, standard), windows) in enumerate(self.units.items())
            if (hope := _hopeful_cost(windows)) != FORBIDDEN
        )
        sizes = [0] * (256 * 256 + 1)
        records = bytearray()
        window_costs: list[tuple[int, int]] = []
        for number, (index, hope, place, typed, standard) in enumerate(entries):
            windows = self.units[typed, standard]
            own = windows.get(b"", Rule(typed, standard))
            symbol = FIRST_SYMBOL + place if place < self._stored_units else 0
            records += UNIT.pack(
                typed=encode(typed),
                standard=encode(standard),
                typed_length=len(typed),
                standard_length=len(standard),
                cost=_cost(own.probability),
                hopeful_cost=hope,
                symbol=symbol,
                styles=array("b", _style_shifts(own)).tobytes(),
            )
            sizes[index + 1] += 1
            window_costs.extend(_window_costs(number, windows))
        return {
            "units": bytes(records),
            "unit-index": array("H", accumulate(sizes)).tobytes(),
            "partings": self._apart_costs(),
            "windows": table_of(window_costs),
        }

    def _change(self, edit: Rule) -> Rule | None:
        """What a row changes, given that it may have been exported from this very model."""
        stored = self.units.get((edit.typed, edit.standard), {}).get(self._contexts(edit)[0])
        if stored is None or stored.window != edit.window:
            return edit
        if not all(map(_is_same, edit.styles, stored.styles)):
            return edit
        # Styles left as they were would undo a new probability.
        return None if _is_same(edit.probability, stored.probability) else edit._replace(styles=())

    def _contexts(self, rule: Rule) -> list[bytes]:
        """The contexts that a rule covers: several, if it leaves one of their letters open."""
        if (rule.before, rule.after) in self._known_contexts:
            return self._known_contexts[rule.before, rule.after]
        before = self.alphabet.encode(rule.before.translate(EDGES))[::-1]
        after = self.alphabet.encode(rule.after.translate(EDGES))
        places = [after[:1], before[:1], before[1:], after[1:]]
        while places and not places[-1]:
            places.pop()
        if len(places) == 4 and before == bytes([SPACE]):
            places[2] = before
        anything = sorted({SPACE, *self.alphabet.key(self.alphabet.standard + "'")})
        contexts = [bytes(letters) for letters in product(*(place or anything for place in places))]
        self._known_contexts[rule.before, rule.after] = contexts
        return contexts

    def _apart_costs(self) -> bytes:
        costs = bytearray(256 * 256)
        for standard, probability in self.apart_shares().items():
            first, second = self.alphabet.encode(standard)
            costs[first << 8 | second] = byte_cost(probability)
        return bytes(costs)


def _is_same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=SPREADSHEET_ROUNDING)


def _index_of(typed: bytes, standard: bytes) -> int:
    return (typed[0] if typed else 0) << 8 | (standard[0] if standard else 0)


def _cost(probability: float) -> int:
    if not probability:
        return FORBIDDEN
    return min(round(-RULE_STEPS * math.log(probability)), FORBIDDEN - 1)


def _hopeful_cost(windows: dict[bytes, Rule]) -> int:
    own = windows.get(b"", Rule("", ""))
    best = max((*own.styles, *(rule.probability for rule in windows.values())))
    return _cost(max(own.probability, best * math.exp(-HOPE_PENALTY)))


def _style_shifts(rule: Rule) -> list[int]:
    shifts = [
        round(COST_STEPS * math.log(max(probability, 1e-6) / rule.probability))
        for probability in (rule.styles if rule.probability else ())
    ]
    return [max(-127, min(shift, 127)) for shift in shifts] + [0] * (MAX_STYLES - len(shifts))


def _window_costs(unit: int, windows: dict[bytes, Rule]) -> Iterator[tuple[int, int]]:
    """The kernel lengthens a context letter by letter, so every prefix of one needs an entry."""
    inner = {context[:size] for context in windows for size in range(1, len(context))}
    costs = {b"": _cost(windows[b""].probability) if b"" in windows else FORBIDDEN}
    for context in sorted((inner | windows.keys()) - {b""}):
        rule = windows.get(context)
        costs[context] = _cost(rule.probability) if rule else costs[context[:-1]]
        yield key_of_window(unit, context), costs[context] | LONGER_WINDOW * (context in inner)
