"""Finds the windows that the user's rules leave nothing to score."""

from collections.abc import Iterator
from functools import cache

from g2g_ngram.model.rulebook import EDGES, Rulebook
from g2g_ngram.model.rules import END, START, Rule, Unit
from g2g_ngram.model.windows import Windows

UNKNOWN = "\0"


class Replacements:
    """A window is replaced if the user's rules score its last unit, or forbid an earlier one.

    That must hold wherever the window stands. One that applies in some words is still in force.
    """

    def __init__(self, book: Rulebook, windows: Windows) -> None:
        self._book, self._windows = book, windows
        self._edited = {
            unit for unit, rules in book.units.items() if any(x.origin for x in rules.values())
        }
        self._possible = cache(self._find_possible)
        self._inner = cache(self._find_inner)

    def origin(self, window: Rule) -> str:
        """The file and line of what replaces a window, or "" if it is in force."""
        chain = window.chain
        if not window.units or not (self._windows.changed or self._edited.intersection(chain)):
            return ""
        for size in range(1, len(chain) + 1):
            rules = list(self._scoring(window, size))
            is_last = size == len(chain)
            if rules and all(
                rule and rule.origin and (rule != window if is_last else not rule.probability)
                for rule in rules
            ):
                return "; ".join(sorted({rule.origin for rule in rules if rule}))
        return ""

    def _scoring(self, window: Rule, size: int) -> Iterator[Rule | None]:
        """The user's rules that may score the last of the first `size` units; None for others."""
        head, tail = window.chain[:size], window.chain[size:]
        own: frozenset[Rule | None] = frozenset([None])
        if head[-1] in self._edited:
            before = (" " if head[0] == START else UNKNOWN) * 2 + "".join(x for _, x in head[:-1])
            after = "".join(x for _, x in tail) + (" " if END in tail else UNKNOWN) * 2
            around = (after[0] + before[-1] + before[-2] + after[1]).translate(EDGES)
            own = self._possible(head[-1], self._book.alphabet.encode(around))
        yield from filter(None, own)
        if None in own:
            changed = self._windows.changed
            yield next((changed[head[at:]] for at in range(size) if head[at:] in changed), None)
            if tail:  # A longer window of the user's may allow what a shorter one forbids.
                yield from (x for chain, x in changed.items() if chain[1:][-size:] == head)

    def _find_possible(self, unit: Unit, around: bytes) -> frozenset[Rule | None]:
        """`around` is a context in which 0 is any letter."""
        found, contexts = set(), [b""]
        while contexts:
            context = contexts.pop()
            if context in self._inner(unit):
                known = around[len(context)]
                letters = [known] if known else self._book.any_letter
                contexts += [context + bytes([letter]) for letter in letters]
            else:
                rule = self._book.fired(*unit, context)
                found.add(rule if rule and rule.origin else None)
        return frozenset(found)

    def _find_inner(self, unit: Unit) -> set[bytes]:
        """The contexts that some rule for the unit lengthens."""
        return {
            context[:size] for context in self._book.units[unit] for size in range(len(context))
        }
