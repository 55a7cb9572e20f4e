"""The rules that span several units, or a unit and a word's edge.

The kernels find the longest such window that ends at each unit. The unit is charged that window's
probability over that of the same window without it, so a word of one window pays just that window.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from g2g_ngram.core.tables.ngrams import find_entries
from g2g_ngram.model.folder import Array
from g2g_ngram.model.rulebook import Rulebook, is_unchanged
from g2g_ngram.model.rules import END, START, Rule, Units
from g2g_ngram.schema.layout import (
    END_SYMBOL,
    FORBIDDEN,
    NO_COST,
    RULE_STEPS,
    START_SYMBOL,
    WINDOW_ZERO,
)

Sides = tuple[str, str]


class StoredWindows:
    """The rows of a stored table. Only those that are asked for are parsed."""

    def __init__(self, read: Callable[[], list[str]], parse: Callable[[str], Rule]) -> None:
        self._read, self._parse = read, parse
        self._rules: dict[Sides, list[Rule]] = {}

    @cached_property
    def _rows(self) -> Mapping[Sides, list[str]]:
        rows = defaultdict(list)
        for row in self._read():
            typed, standard, _ = row.split("\t", 2)
            rows[typed, standard].append(row)
        return dict(rows)

    def __iter__(self) -> Iterator[Sides]:
        return iter(self._rows)

    def __getitem__(self, sides: Sides) -> list[Rule]:
        if sides not in self._rules:
            if sides not in self._rows:
                return []
            self._rules[sides] = list(map(self._parse, self._rows[sides]))
        return self._rules[sides]


class Windows:
    """The stored windows with the user's changes. A changed one replaces those that end in it."""

    def __init__(self, stored: StoredWindows) -> None:
        self._stored = stored
        self.changed: dict[Units, Rule] = {}

    def __iter__(self) -> Iterator[Rule]:
        return self.where(lambda typed, standard: True)

    def where(self, is_wanted: Callable[[str, str], bool]) -> Iterator[Rule]:
        """The windows with such typed and standard letters. No others are parsed."""
        rules = (x for sides in self._stored if is_wanted(*sides) for x in self._stored[sides])
        return (self.changed.get(rule.chain, rule) for rule in rules)

    def edit(self, edit: Rule, is_unit: bool) -> bool:
        """Applies a user's rule if it names stored windows, and says whether it did."""
        if is_unit and not edit.units:
            return False
        # Sides that are no unit, and are not cut, name the window however it is cut.
        units = edit.units if is_unit or edit.units[1:] else ()
        named = [
            rule
            for rule in self._stored[edit.typed, edit.standard]
            if rule.window == edit.window and units in ((), rule.units)
        ]
        for rule in named:
            self.changed.pop(rule.chain, None)
            if not is_unchanged(edit.probability, rule.probability):
                changed = rule._replace(probability=edit.probability, origin=edit.origin)
                self.changed[rule.chain] = changed
        return bool(named)

    def stored(self, chain: Units) -> Rule | None:
        sides = Rule.of_window(chain).window
        return next((rule for rule in self._stored[sides[:2]] if rule.chain == chain), None)

    def fired(self, chain: Units) -> Rule | None:
        """The rule that prices the last unit, given the longest stored window that ends in it."""
        changed = (self.changed.get(chain[start:]) for start in range(len(chain) - 1))
        return next(filter(None, changed), None) or self.stored(chain)

    def longest(self, chain: Units) -> Units:
        """The longest stored window that ends as `chain` does, or else its last unit."""
        size = 1
        while size < len(chain) and self.stored(chain[-size - 1 :]):
            size += 1
        return chain[-size:]

    def charge(self, rule: Rule, book: Rulebook) -> float:
        """The log probability that the last unit of this window adds."""
        before = rule.chain[:-1]
        shorter = self.stored(before) if len(before) > 1 else None
        without_last = shorter.probability if shorter else book.stored_probability(before[0])
        return math.log(rule.probability / without_last) if rule.probability else -math.inf

    def compile_changes(self, arrays: Mapping[str, Array], book: Rulebook) -> dict[str, bytes]:
        if not self.changed:
            return {}
        costs = array("H", arrays["window-costs"][:])
        ends = tuple({rule.standard for rule in self.changed.values()})
        charges = {
            rule.chain: self.charge(fired, book)
            for sides in self._stored
            if sides[1].endswith(ends)
            for rule in self._stored[sides]
            if (fired := self.fired(rule.chain)) and fired.origin
        }
        entries = entries_of(charges, arrays, book)
        for entry, charge in zip(entries, charges.values(), strict=True):
            cost = min(WINDOW_ZERO - RULE_STEPS * charge, NO_COST - 1)
            costs[entry] = FORBIDDEN if charge == -math.inf else max(round(cost), 1)
        return {"window-costs": costs.tobytes()}


def entries_of(chains: Iterable[Units], arrays: Mapping[str, Array], book: Rulebook) -> list[int]:
    """The places of stored windows in the kernels' table."""
    symbol = {START: START_SYMBOL, END: END_SYMBOL, **book.symbols}
    ngrams = [[symbol[unit] for unit in chain] for chain in chains]
    return find_entries(arrays["sequence-entries"], arrays["sequence-links"], ngrams)
