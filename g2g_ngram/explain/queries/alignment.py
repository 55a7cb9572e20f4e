"""Aligns one typed word with one standard word, and shows the working."""

import math
import unicodedata
from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Operation, Step
from g2g_ngram.convert.steps import StepNamer
from g2g_ngram.core.training.align import Aligner
from g2g_ngram.errors import InputError
from g2g_ngram.model.rules import START, Rule, Units

MAX_LETTERS = 64
# Dearer than any rule, so that a path has a gap only where the rules leave no way.
GAP_COST = 25.0
FORBIDDEN_COST = 24.0
GAP_SHAPES = ((1, 1), (1, 0), (0, 1))
SPACE_COSTS = {(" ", " "): 0.0, ("", " "): 7.0, (" ", ""): 7.0}


class Window(NamedTuple):
    """A unit with some of those before it. It has a probability if the model keeps it as a rule."""

    step: int
    typed: str
    standard: str
    before: str
    after: str
    probability: float | None
    times: int
    fired: bool


class Alignment(NamedTuple):
    """`grid[i][j]` is the least cost of `i` typed and `j` standard letters, or None if no way.

    As in converting, a unit costs minus the log of its probability, and parting two letters that
    are usually one unit costs more. `path` holds the cells from (0, 0) to the last, and `steps`
    what leads from each to the next.
    """

    typed: str
    standard: str
    grid: list[list[float | None]]
    path: list[tuple[int, int]]
    steps: list[Step]
    windows: list[Window]
    cost: float

    @property
    def gaps(self) -> list[Step]:
        """The steps that no rule allows."""
        edits = ("extra letter", "missing letter", "wrong letter")
        return [step for step in self.steps if step.operation in edits or step.probability == 0]


def align_words(model: Model, typed: str, standard: str) -> Alignment:
    """The dynamic time warping of two words, without their case and accents.

    >>> from g2g_ngram import load
    >>> [step.standard for step in align_words(load(), "thelei", "θέλει").steps]
    ['θ', 'ε', 'λ', 'ει']
    """
    return WordAligner(model).align(typed, standard)


class WordAligner:
    """Holds a model's costs, for aligning many pairs."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._book, self._namer = model.contents.rulebook, StepNamer(model.contents)
        encode = self._book.alphabet.encode
        self._apart = {pair: -math.log(p) for pair, p in self._book.apart_shares().items()}
        # The kernel prices only units. So every parting is charged afterwards, and a unit is
        # paid back here for those inside it.
        known = SPACE_COSTS | {
            unit: _unit_cost(rules) - self._apart_costs(unit[1])[-1]
            for unit, rules in self._book.units.items()
        }
        self._units = [(encode(typed), encode(standard)) for typed, standard in known]
        self._costs = array("d", known.values())

    def align(self, typed: str, standard: str) -> Alignment:
        typed, standard = _folded(self._model, typed), _folded(self._model, standard)
        book, encode = self._book, self._book.alphabet.encode
        aligner = Aligner(self._units, GAP_SHAPES)
        aligner.add(encode(typed), encode(standard))
        units = aligner.units()
        costs = self._costs + array("d", [GAP_COST] * (len(units) - len(self._units)))
        cells, taken = aligner.grid(0, costs)

        path, steps = [(0, 0)], []
        windows: list[Window] = []
        chain: Units = (START,)
        for number, unit in enumerate(taken):
            row, column = path[-1]
            down, across = row + len(units[unit][0]), column + len(units[unit][1])
            path.append((down, across))
            step = Step(typed[row:down], standard[column:across], "rule")
            if (step.typed, step.standard) in book.units:
                chain += ((step.typed, step.standard),)
                step = self._fired(chain, f"  {standard[:column]}", f"{standard[across:]}  ")
                windows += self._windows(number, chain, step)
            else:
                step.operation = _edit(step, typed[max(row - 1, 0) : row] + typed[down : down + 1])
                chain = (START,) if step.operation == "split" else chain
            steps.append(step)
        charges = self._apart_costs(standard)
        grid: list[list[float | None]] = [
            [
                max(cost + charge, 0) if cost < math.inf else None
                for cost, charge in zip(cells[start : start + len(charges)], charges, strict=True)
            ]
            for start in range(0, len(cells), len(charges))
        ]
        return Alignment(typed, standard, grid, path, steps, windows, grid[-1][-1] or 0)

    def _fired(self, chain: Units, before: str, after: str) -> Step:
        context = self._book.alphabet.encode(after[0] + before[-1] + before[-2] + after[1])
        own = self._book.fired(*chain[-1], context)
        if not own:
            return Step(*chain[-1], "rule", 0)
        is_fixed = own.origin or own.has_context
        window = chain[-1:] if is_fixed else self._model.contents.windows.longest(chain)
        return self._namer.rule_step(window, context, before[-1])

    def _windows(self, number: int, chain: Units, step: Step) -> Iterator[Window]:
        """Those that end in a unit, up to the first that is no rule."""
        own = self._book.fired(*chain[-1], b"") or Rule(*chain[-1])
        longer = (chain[-size:] for size in range(2, len(chain) + 1))
        rules = [
            own,
            *(self._model.contents.windows.stored(x) or Rule.of_window(x) for x in longer),
        ]
        if not step.window and (step.before or step.after):
            rules[1:] = [
                Rule(*chain[-1], step.before, step.after, step.count, step.probability or 0)
            ]
        for rule in rules:
            fired = (rule.units, rule.before, rule.after) == (step.window, step.before, step.after)
            probability = step.probability if fired else rule.probability or None
            yield Window(number, *rule.window, probability, rule.times, fired)
            if probability is None and rule is not own:
                return

    def _apart_costs(self, standard: str) -> list[float]:
        """For each prefix, the cost of typing all its letters one by one."""
        pairs = (standard[at - 1 : at + 1] if at else "" for at in range(len(standard)))
        return list(accumulate((self._apart.get(pair, 0) for pair in pairs), initial=0.0))


def _folded(model: Model, word: str) -> str:
    text = model.fold(unicodedata.normalize("NFC", " ".join(word.split())))
    if not 0 < len(text) <= MAX_LETTERS or "\0" in text:
        raise InputError(f"a word to align has from 1 to {MAX_LETTERS} letters")
    return text


def _unit_cost(rules: dict[bytes, Rule]) -> float:
    """By the unit's own rule; if that is missing or forbids it, by its best in any context."""
    own = rules[b""].probability if b"" in rules else 0
    probability = own or max(rule.probability for rule in rules.values())
    return min(-math.log(probability), FORBIDDEN_COST) if probability else FORBIDDEN_COST


def _edit(step: Step, neighbours: str) -> Operation:
    if step.standard == " ":
        return "split" if step.typed in " " else "wrong letter"
    if not step.standard:
        if step.typed == " ":
            return "join"
        return "stretch" if step.typed in neighbours else "extra letter"
    return "wrong letter" if step.typed else "missing letter"
