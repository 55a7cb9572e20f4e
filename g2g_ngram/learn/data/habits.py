"""Finds in the pairs what a recipe leaves unsaid: punctuation, and accents that nobody types."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.arrays import Floats
from g2g_ngram.learn.data.distinct import distinct_pairs
from g2g_ngram.learn.data.inputs import Inputs
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.model.alphabet import APOSTROPHES, MAX_MARKS
from g2g_ngram.schema.layout import MAX_PUNCTUATION

SAMPLED_PAIRS = 5_000
SAMPLED_WORDS = 20_000
LEAST_SIGHTINGS = 5
# Over a half, or a straight quote would become the opening or the closing one.
LEAST_AGREEMENT = 2 / 3
ELLIPSIS = re.compile(r"\.\.+")
LEAST_LIKENESS = 0.8  # the cosine between the ways in which two letters are typed
RIDGE = 0.5


def with_found_habits(recipe: Recipe, inputs: Inputs) -> Recipe:
    """What the recipe itself says stays as it is."""
    pairs = distinct_pairs(inputs.pairs, SAMPLED_PAIRS)
    lines = [*pairs, *distinct_pairs(inputs.dev, SAMPLED_PAIRS)]
    found = changed_punctuation(lines, inputs.symbols)
    question_mark = found.pop("?", "?")
    unsaid = [item for item in found.items() if item[0] not in recipe.punctuation]
    return replace(
        recipe,
        question_mark=question_mark if recipe.question_mark == "?" else recipe.question_mark,
        punctuation=dict([*recipe.punctuation.items(), *unsaid][:MAX_PUNCTUATION]),
        marks=recipe.marks or untyped_marks(pairs, inputs.mapping.letters(1)),
    )


def changed_punctuation(pairs: Sequence[Pair], symbols: str) -> dict[str, str]:
    """The typed marks that the standard side mostly writes as another, commonest first."""

    def marks(text: str) -> list[str]:
        others = (x for x in ELLIPSIS.sub("", text) if x not in symbols + APOSTROPHES)
        # The ten digits go together, so each counts as its script's zero.
        zeroed = (chr(ord(x) - unicodedata.decimal(x, 0)) for x in others)
        return [x for x in zeroed if x.isdecimal() or unicodedata.category(x)[0] == "P"]

    seen: Counter[tuple[str, str]] = Counter()
    totals: Counter[str] = Counter()
    for pair in pairs:
        typed, standard = marks(pair.typed), marks(pair.standards[0])
        if len(typed) == len(standard):
            seen.update(zip(typed, standard, strict=True))
            totals.update(typed)
    return {
        typed: standard
        for (typed, standard), count in seen.most_common()
        if typed != standard and count >= max(LEAST_SIGHTINGS, LEAST_AGREEMENT * totals[typed])
    }


def untyped_marks(pairs: Sequence[Pair], mapped: str) -> dict[str, str]:
    """For each plain letter, its accented forms that are typed like it, commonest first.

    A letter that the mapping has, in `mapped`, is a letter of its own.
    """
    rows = [row for pair in pairs for row in _words_or_line(pair)][:SAMPLED_WORDS]
    standard = [text for _, text in rows]
    counts = Counter("".join(standard))
    parts = {x: unicodedata.normalize("NFD", x) for x, _ in counts.most_common() if x not in mapped}
    accented = {
        letter: (form[0], form[-1])
        for letter, form in parts.items()
        if form[1:] and form[0] in counts and all(map(unicodedata.combining, form[1:]))
    }
    if not accented:
        return {}
    typings = _typings([text for text, _ in rows], standard)
    # An accent is judged over all its letters, as each alone may be too rare.
    likeness: dict[str, list[float]] = defaultdict(list)
    for letter, (plain, accent) in accented.items():
        likeness[accent] += [float(typings[letter] @ typings[plain])] * counts[letter]
    untyped = {
        accent
        for accent, sightings in likeness.items()
        if len(sightings) >= LEAST_SIGHTINGS and np.median(sightings) >= LEAST_LIKENESS
    }
    marks: dict[str, str] = defaultdict(str)
    for letter, (plain, accent) in accented.items():
        if accent in untyped:
            marks[plain] += letter
    # Where a letter has more forms than can be folded, as in Vietnamese, all stay letters.
    return {} if any(len(forms) > MAX_MARKS for forms in marks.values()) else dict(marks)


def _words_or_line(pair: Pair) -> list[tuple[str, str]]:
    typed, standard = pair.typed.lower(), pair.standards[0].lower()
    if len(typed.split()) != len(standard.split()):
        return [(typed, standard)]
    return list(zip(typed.split(), standard.split(), strict=True))


def _typings(typed: Sequence[str], standard: Sequence[str]) -> dict[str, Floats]:
    """For each standard letter, a unit vector of the typed letters that it brings into a line.

    A regression of one side's letter counts on the other's finds them with no alignment.
    """
    (_, effects), (letters, causes) = _letter_table(typed), _letter_table(standard)
    rows = np.linalg.solve(causes.T @ causes + RIDGE * np.eye(len(letters)), causes.T @ effects)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
    return dict(zip(letters, rows, strict=True))


def _letter_table(lines: Sequence[str]) -> tuple[list[str], Floats]:
    """The characters, and how often each line has each."""
    letters = sorted(set("".join(lines)))
    places = {letter: place for place, letter in enumerate(letters)}
    table = np.zeros((len(lines), len(letters)))
    for row, line in zip(table, lines, strict=True):
        np.add.at(row, [places[letter] for letter in line], 1)
    return letters, table
