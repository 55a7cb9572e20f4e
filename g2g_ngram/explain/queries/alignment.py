"""Aligns one typed word with one standard word, and shows the working."""

import math
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Operation, Step
from g2g_ngram.convert.steps import StepNamer
from g2g_ngram.core.training.align import Aligner
from g2g_ngram.errors import InputError
from g2g_ngram.labels import side_label, window_label
from g2g_ngram.model.alphabet import NUMBER_SIGN
from g2g_ngram.model.rules import END, START, Rule, Units

MAX_LETTERS = 64
# Dearer than any rule, so that a path has a gap only where the rules leave no way.
GAP_COST = 25.0
FORBIDDEN_COST = 24.0
GAPS_NAMED = 3
EDITS = ("extra letter", "missing letter", "wrong letter")
GAP_SHAPES = ((1, 1), (1, 0), (0, 1))
# Stands between two letters that no unit may join: it is in no rule, and is passed at no cost.
BREAK = NUMBER_SIGN
SPACE_COST = 7.0
SPACE_COSTS = {(" ", " "): 0.0, ("", " "): SPACE_COST, (" ", ""): SPACE_COST}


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
    units: Units = ()
    """Empty for a unit's own rule."""
    words: int = 0


class Alignment(NamedTuple):
    """`grid[i][j]` is the least cost of `i` typed and `j` standard letters, or None if no way.

    As in converting, a unit costs minus the log of its probability, and parting two letters that
    are usually one unit costs more. `path` holds the cells from (0, 0) to the last, and `steps`
    what leads from each to the next, with a step for a word's end where a window prices that.
    The grid knows only single units; the steps' scores are those of the windows.
    """

    typed: str
    standard: str
    grid: list[list[float | None]]
    path: list[tuple[int, int]]
    steps: list[Step]
    windows: list[Window]
    cost: float
    problem: str = ""
    """Why the rules cannot spell the pair; empty if they can."""
    note: str = ""
    """Explains the steps that the grid charges for, though converting needs no rule for them."""

    @property
    def gaps(self) -> list[Step]:
        """The steps that no rule allows."""
        return list(filter(_is_gap, self.steps))


def describe_gaps(steps: list[Step]) -> str:
    """Names the letters that no rule allows, with neighbouring ones together; or is empty."""
    sentences: list[str] = []
    for is_edit, run in groupby(steps, key=lambda step: step.operation in EDITS):
        gaps = list(filter(_is_gap, run))
        if is_edit:
            typed, standard = "".join(x.typed for x in gaps), "".join(x.standard for x in gaps)
            gaps = [Step(typed, standard, "wrong letter")]
        sentences += map(_gap_sentence, gaps)
    sentences = list(dict.fromkeys(sentences))
    return " ".join(sentences[:GAPS_NAMED]) + " And so on." * (len(sentences) > GAPS_NAMED)


def align_words(model: Model, typed: str, standard: str) -> Alignment:
    """The dynamic time warping of two words, without their case and accents.

    >>> from g2g_ngram import load
    >>> [step.standard for step in align_words(load(), "thelei", "θέλει").steps if step.typed]
    ['θ', 'ε', 'λ', 'ει']
    """
    return WordAligner(model).align(typed, standard)


class WordAligner:
    """Holds a model's costs, for aligning many pairs.

    Without `windows` it is much faster, and gives exactly one step for each move of the path.
    """

    def __init__(self, model: Model, *, windows: bool = True) -> None:
        self._model, self._with_windows = model, windows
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

    def align(self, typed: str, standard: str, breaks: Sequence[int] = ()) -> Alignment:
        """No unit spans a place in `breaks`, which are offsets into the standard letters."""
        typed, standard = _folded(self._model, typed), _folded(self._model, standard)
        encode = self._book.alphabet.encode
        known, costs = self._units, self._costs
        if breaks:
            known, costs = [*known, (b"", encode(BREAK))], costs + array("d", [0])
        broken = "".join(BREAK * (at in breaks) + x for at, x in enumerate(standard))
        aligner = Aligner(known, GAP_SHAPES)
        aligner.add(encode(typed), encode(broken))
        units = aligner.units()
        cells, taken = aligner.grid(0, costs + array("d", [GAP_COST] * (len(units) - len(known))))

        path = [(0, 0)]
        for unit in taken:
            path.append((path[-1][0] + len(units[unit][0]), path[-1][1] + len(units[unit][1])))
        if breaks:
            columns = sorted([*range(len(standard) + 1), *breaks])
            path = list(dict.fromkeys((row, columns[column]) for row, column in path))
            kept = [columns.index(column) for column in range(len(standard) + 1)]
            cells = [cells[row + at] for row in range(0, len(cells), len(columns)) for at in kept]
        steps, windows = self._steps(typed, standard, path)
        charges = self._apart_costs(standard)
        grid: list[list[float | None]] = [
            [
                max(cost + charge, 0) if cost < math.inf else None
                for cost, charge in zip(cells[start : start + len(charges)], charges, strict=True)
            ]
            for start in range(0, len(cells), len(charges))
        ]
        found = Alignment(
            typed, standard, grid, path, steps, windows, grid[-1][-1] or 0, note=_note(steps)
        )
        if not found.gaps:
            return found
        problem = f"No rules spell {standard} as {typed}. {describe_gaps(steps)}"
        return found._replace(problem=problem)

    def _steps(
        self, typed: str, standard: str, path: list[tuple[int, int]]
    ) -> tuple[list[Step], list[Window]]:
        steps: list[Step] = []
        windows: list[Window] = []
        chain: Units = (START,)
        first = 0  # step of the word
        spelt = {at for a, b in pairwise(path) if b[1] > a[1] for at in range(a[0], b[0])}

        def end_word() -> None:
            if not self._with_windows:
                return
            ending, count = (*chain, END), len(steps)
            size = len(self._model.contents.windows.longest(ending))
            steps[first:] = self._namer.ended(steps[first:], chain, size)
            if len(steps) > count and steps[-1].window:
                windows.extend(self._windows(count, ending, steps[-1]))

        for (row, column), (down, across) in pairwise(path):
            step = Step(typed[row:down], standard[column:across], "rule")
            if (step.typed, step.standard) in self._book.units:
                chain += ((step.typed, step.standard),)
                step = self._fired(chain, f"  {standard[:column]}", f"{standard[across:]}  ")
                windows += self._windows(len(steps), chain, step) if self._with_windows else ()
            else:
                step.operation = _edit(step, typed, row, spelt)
                if step.operation == "split":
                    end_word()
                    chain, first = (START,), len(steps)
            steps.append(step)
        end_word()
        return steps, windows

    def _fired(self, chain: Units, before: str, after: str) -> Step:
        context = self._book.alphabet.encode(after[0] + before[-1] + before[-2] + after[1])
        own = self._book.fired(*chain[-1], context)
        if not (own and self._with_windows):
            return Step(*chain[-1], "rule", own.probability if own else 0)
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
        for rule in rules[chain[-1] == END :]:
            fired = (rule.units, rule.before, rule.after) == (step.window, step.before, step.after)
            probability = step.probability if fired else rule.probability or None
            yield Window(
                number, *rule.window, probability, rule.times, fired, rule.units, rule.words
            )
            if probability is None and rule is not own:
                return

    def _apart_costs(self, standard: str) -> list[float]:
        """For each prefix, the cost of typing all its letters one by one."""
        pairs = (standard[at - 1 : at + 1] if at else "" for at in range(len(standard)))
        return list(accumulate((self._apart.get(pair, 0) for pair in pairs), initial=0.0))


def _note(steps: list[Step]) -> str:
    operations = {step.operation for step in steps}
    sentences = []
    if "stretch" in operations:
        sentences.append(
            f"The grid charges {GAP_COST:g} for each letter that is repeated for emphasis "
            "(stretch). Converting needs no rule for those, and prices them apart from the rules."
        )
    if any(x.operation in ("split", "join") and x.typed != x.standard for x in steps):
        sentences.append(
            f"The grid charges {SPACE_COST:g} for a space that is put in (split) or taken out "
            "(join). Converting prices that apart from the rules."
        )
    if any(x.operation in EDITS and _is_sign(x) for x in steps):
        sentences.append(
            f"The grid charges {GAP_COST:g} for a digit, quote or other sign that has no rule. "
            "Converting needs no rule to copy a number or punctuation."
        )
    return " ".join(sentences)


def _is_sign(step: Step) -> bool:
    """Whether the step copies a digit, or has punctuation on both sides."""
    if step.typed.isdigit():
        return step.typed == step.standard
    return all(x.strip() and not x.isalnum() for x in (step.typed, step.standard))


def _is_gap(step: Step) -> bool:
    return step.operation in EDITS or step.probability == 0


def _gap_sentence(step: Step) -> str:
    unit = f"{side_label(step.typed)} → {side_label(step.standard)}"
    if step.window:
        unit = window_label(step.window, step.before, step.after)
    if step.origin:
        return f"{unit} is forbidden by {step.origin}."
    return f"No rule allows {unit}" + (" here." if step.operation == "rule" else ".")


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


def _is_stretched(typed: str, at: int, spelt: set[int]) -> bool:
    """As in converting, a letter that is only doubled inside a word is a slip, not emphasis.

    `spelt` holds the typed places that stand for a standard letter. A stretch has one of them.
    """
    start, end = len(typed[:at].rstrip(typed[at])), len(typed) - len(typed[at:].lstrip(typed[at]))
    if not typed[at].isalpha() or spelt.isdisjoint(range(start, end)):
        return False
    is_at_edge = not typed[start - 1 : start].strip() or not typed[end : end + 1].strip()
    return end - start > 2 or (end - start == 2 and is_at_edge)


def _edit(step: Step, typed: str, at: int, spelt: set[int]) -> Operation:
    if step.standard == " ":
        return "split" if step.typed in " " else "wrong letter"
    if not step.standard:
        if step.typed == " ":
            return "join"
        return "stretch" if _is_stretched(typed, at, spelt) else "extra letter"
    return "wrong letter" if step.typed else "missing letter"
