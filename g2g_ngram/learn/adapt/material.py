"""The user's own data: reads it, checks that it suits the base, and holds a part of it out."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.scripts import main_script, script_of
from g2g_ngram.files.tables import Pair, check_pairs_suit
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.data.held_out import lot
from g2g_ngram.learn.data.inputs import (
    Abbreviation,
    Counts,
    StandardData,
    read_abbreviations,
    read_some_pairs,
    read_standard_data,
    read_word_lists,
)
from g2g_ngram.learn.data.letters import LEAST_IN_SCRIPT
from g2g_ngram.learn.data.mapping import Mapping, read_mappings
from g2g_ngram.learn.data.recipe import DEFAULTS, Recipe
from g2g_ngram.learn.data.word_reader import WordReader
from g2g_ngram.learn.progress import Progress

UNUSABLE_ROLES = ("arpa", "other_language")
USABLE_SETTINGS = (
    *("typed_name", "standard_name", "orthography", "search", "weights"),
    *("least_count", "least_support", "ngrams"),
)
HELD_OUT_SHARE = 0.1
MOST_HELD_OUT = 10_000  # words of the corpus, and as many of the pairs
LEAST_LINES = 30  # different ones, for holding any out
SAMPLED_LINES = 2_000


class Material(NamedTuple):
    reader: WordReader
    lines: Sequence[str]
    pairs: Sequence[Pair]
    guessed: Sequence[Pair]
    """What the base is sure of in the unlabelled text."""
    dev: Sequence[Pair]
    lists: StandardData
    mapping: Mapping
    abbreviations: Sequence[Abbreviation]
    foreign: Sequence[Counts]
    borrowed: Sequence[Counts]

    def standard_lines(self) -> list[str]:
        return [*self.lines, *(pair.standards[0] for pair in self.pairs)]

    def listed_words(self) -> list[str]:
        counted = (word for counts, _ in self.lists.frequencies for word in counts)
        return [*sorted(self.lists.dictionary), *counted]

    def split(self) -> tuple["Material", list[str], list[Pair]]:
        """What is left to learn from, and the held-out lines and pairs."""
        if self.dev:
            return self, [], list(self.dev)
        standard = [pair.standards[0] for pair in self.pairs]
        held = _drawn(self.lines) | _drawn(standard)
        rest = self._replace(
            lines=[line for line in self.lines if line not in held],
            pairs=[pair for pair in self.pairs if pair.standards[0] not in held],
        )
        lines = [line for line in dict.fromkeys(self.lines) if line in held]
        return rest, lines, [pair for pair in self.pairs if pair.standards[0] in held]


def check_recipe(recipe: Recipe) -> None:
    if not any(source.role != "dev" for source in recipe.sources):
        raise InputError("adapting needs something to learn, such as a corpus or pairs")
    fixed = (name for name in DEFAULTS if name not in USABLE_SETTINGS)
    changed = (name for name in fixed if getattr(recipe, name) != DEFAULTS[name])
    unusable = [
        *filter(recipe.of, UNUSABLE_ROLES),
        *changed,
    ]
    if unusable:
        cause = f"{unusable[0]} cannot be changed in a base"
        raise InputError(f"{cause}; leave it out, or train without a base")


def read_material(recipe: Recipe, base: Base, progress: Progress) -> Material:
    drops_vowels = bool(base.manifest.get("dropped_vowels"))
    script = ScriptTables(
        base.arrays["characters"], base.arrays["compounds"], drops_vowels=drops_vowels
    )
    reader = WordReader(script, recipe.orthography, "." in base.alphabet.standard)
    lines: list[str] = []
    for path in progress.track(recipe.files("corpus"), "Reading the corpus"):
        own = [unicodedata.normalize("NFC", x.strip()) for x in read_lines(path) if x.strip()]
        _check_script(path, own, base)
        lines += own
    lists = read_standard_data(
        replace(recipe, sources=tuple(recipe.of("lexicon"))), reader, progress
    )
    material = Material(
        reader,
        lines,
        _pairs(recipe, "pairs", base),
        (),
        _pairs(recipe, "dev", base),
        lists,
        read_mappings(recipe.files("mapping")),
        [x for path in recipe.files("abbreviations") for x in read_abbreviations(path)],
        list(read_word_lists(recipe, "foreign", reader)),
        list(read_word_lists(recipe, "borrowed", reader)),
    )
    for role, words in (
        ("lexicon", material.listed_words()),
        ("mapping", [standard for _, standard in material.mapping.weights]),
    ):
        if files := recipe.files(role):
            _check_script(", ".join(map(str, files)), words, base)
    return material


def _pairs(recipe: Recipe, role: str, base: Base) -> list[Pair]:
    pairs = []
    for source in recipe.of(role):
        for path in source.files:
            own = read_some_pairs(path)
            # A line that is to stay as typed says nothing about the order of the columns.
            changed = [pair for pair in own if pair.typed != pair.standards[0]]
            check_pairs_suit(path, changed, base.alphabet.standard)
            name = source.label or path.name.partition(".")[0].lower() or role
            pairs += [pair._replace(source=name) for pair in own]
    return pairs


def _check_script(path: Path | str, texts: Sequence[str], base: Base) -> None:
    letters = Counter("".join(texts[:: len(texts) // SAMPLED_LINES + 1]))
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        scripts[script_of(letter)] += count
    del scripts[""]
    wanted = main_script(base.alphabet.standard)
    if not scripts:
        raise InputError.at(path, None, "has no words")
    if scripts[wanted] < LEAST_IN_SCRIPT * scripts.total():
        found = main_script(letters).title()
        cause = f"is in {found} letters, but the base writes {wanted.title()}"
        raise InputError.at(path, None, f"{cause}; typed text with no answers is `unlabelled`")


def _drawn(lines: Sequence[str]) -> set[str]:
    """The lines to hold out. They are chosen by their text, so no copy of one stays in."""
    distinct = sorted(dict.fromkeys(lines), key=lot)
    drawn, words = set(), 0
    for line in distinct[: int(HELD_OUT_SHARE * len(distinct)) * (len(distinct) >= LEAST_LINES)]:
        if words < MOST_HELD_OUT:
            drawn.add(line)
            words += len(line.split())
    return drawn
