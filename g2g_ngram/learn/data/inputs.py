"""Reads a recipe's files into memory."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import number_words, word_spans
from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair, read_counts, read_pairs, read_rows
from g2g_ngram.files.text import read_blocks, read_lines
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.learn.data.arpa_file import Arpa, read_arpa
from g2g_ngram.learn.data.mapping import Mapping, read_mappings
from g2g_ngram.learn.data.recipe import WORDFREQ, Recipe
from g2g_ngram.learn.data.symbols import bare_alphabet, typed_symbols
from g2g_ngram.learn.progress import Progress
from g2g_ngram.model.characters import compile_script
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.schema.layout import MARKERS


class Abbreviation(NamedTuple):
    typed: str
    standard: str
    literal: str


class Counts(NamedTuple):
    """A frequency list, with its weight among the others."""

    counts: dict[str, float]
    weight: float


@dataclass
class Inputs:
    recipe: Recipe
    orthography: Orthography
    script: ScriptTables
    """A tokenizer that needs no alphabet, for the files that the alphabet is drawn from."""
    mapping: Mapping
    pairs: list[Pair] = field(default_factory=list)
    dev: list[Pair] = field(default_factory=list)
    abbreviations: list[Abbreviation] = field(default_factory=list)
    unlabelled: list[str] = field(default_factory=list)
    word_ids: dict[str, int] = field(default_factory=lambda: {x: MARKERS.index(x) for x in MARKERS})
    """The corpora's words, in the case that they were written in."""
    corpora: list[tuple[Ints, float]] = field(default_factory=list)
    dictionary: set[str] = field(default_factory=set)
    frequencies: list[Counts] = field(default_factory=list)
    foreign: list[Counts] = field(default_factory=list)
    borrowed: list[Counts] = field(default_factory=list)
    other_languages: list[Counts] = field(default_factory=list)
    arpa: Arpa | None = None

    def numbered(self, blocks: Iterable[str]) -> Ints:
        """Standard text as sentences of ids from `word_ids`, which grows."""
        texts = (self.orthography.prepare(unicodedata.normalize("NFC", block)) for block in blocks)
        ids = b"".join(number_words(self.script, text, self.word_ids) for text in texts)
        return np.frombuffer(ids, np.int32)

    def words_in(self, text: str) -> list[str]:
        if text.isalpha():
            return [text]
        return [text[start:end] for start, end in word_spans(self.script, text)]


def read_inputs(recipe: Recipe, progress: Progress) -> Inputs:
    if not (recipe.of("pairs") or recipe.of("mapping")):
        raise InputError("training needs pairs or a mapping, to learn how words are typed")
    if not any(map(recipe.of, ("pairs", "corpus", "lexicon", "arpa"))):
        raise InputError("a mapping alone holds no words; add a corpus or a lexicon")
    cases = {case for x in recipe.compounds for case in (x, x.capitalize(), x.upper())}
    mapping = read_mappings(recipe.files("mapping"))
    pairs = [pair for path in recipe.files("pairs") for pair in _some_pairs(path)]
    recipe = replace(recipe, symbols=recipe.symbols or typed_symbols(mapping, pairs))
    bare = bare_alphabet(mapping, pairs, recipe.symbols)
    arrays = compile_script(bare, recipe.question_mark, cases)
    inputs = Inputs(recipe, recipe.orthography, ScriptTables(**arrays), mapping, pairs)
    inputs.dev = [pair for path in recipe.files("dev") for pair in _some_pairs(path)]
    inputs.abbreviations = [
        x for path in recipe.files("abbreviations") for x in _abbreviations(path)
    ]
    inputs.unlabelled = [line for path in recipe.files("unlabelled") for line in read_lines(path)]
    for source in recipe.of("corpus"):
        files = progress.track(source.files, "Reading the corpus")
        text = inputs.numbered(block for path in files for block in read_blocks(path))
        if not len(text):
            raise InputError.at(source.files[0], None, "the corpus has no words")
        inputs.corpora.append((text, source.weight))
    for source in recipe.of("lexicon"):
        for path in progress.track(source.files, "Reading the lexicon"):
            if counts := _counts(path, inputs, inputs.dictionary):
                inputs.frequencies.append(Counts(counts, source.weight))
    for source in recipe.of("arpa"):
        if inputs.arpa or source.files[1:]:
            raise InputError("a model has one word model; give one ARPA file")
        with progress.step("Reading the word model"):
            inputs.arpa = read_arpa(source.files[0])
        if not (counts := _counted_words(inputs.arpa.unigrams(), inputs, set())):
            raise InputError.at(source.files[0], None, "the word model has no words")
        inputs.frequencies.append(Counts(counts, source.weight))
    for role, lists in (
        ("foreign", inputs.foreign),
        ("borrowed", inputs.borrowed),
        ("other_language", inputs.other_languages),
    ):
        for source in recipe.of(role):
            for path in source.files:
                uncounted: set[str] = set()
                counts = _counts(path, inputs, uncounted)
                lists.append(Counts(dict.fromkeys(sorted(uncounted), 1.0) | counts, source.weight))
    return inputs


def _some_pairs(path: Path) -> list[Pair]:
    if pairs := read_pairs(path):
        return pairs
    raise InputError.at(path, None, "has no pairs; each line should be typed TAB standard")


def _abbreviations(path: Path) -> Iterator[Abbreviation]:
    for _, fields in read_rows(path, header=Abbreviation._fields, min_fields=2):
        yield Abbreviation(fields[0].lower(), fields[1], fields[2] if len(fields) > 2 else "")


def _counts(path: Path, inputs: Inputs, uncounted: set[str]) -> dict[str, float]:
    before, is_wordfreq, code = str(path).partition(WORDFREQ)
    entries = _wordfreq(code) if is_wordfreq and not before else read_counts(path)
    return _counted_words(entries, inputs, uncounted)


def _wordfreq(code: str) -> Iterable[tuple[str, float]]:
    try:
        import wordfreq
    except ImportError:
        cause = 'needs the package wordfreq; install it with pip install ".[wordfreq]" in a clone'
        raise InputError(f"{WORDFREQ}{code} {cause}") from None
    if code not in (known := wordfreq.available_languages("small")):
        raise InputError(f"wordfreq has no language {code!r}; it has {', '.join(sorted(known))}")
    frequencies: dict[str, float] = wordfreq.get_frequency_dict(code, "small")
    return frequencies.items()


def _counted_words(
    entries: Iterable[tuple[str, float | None]], inputs: Inputs, uncounted: set[str]
) -> dict[str, float]:
    """The words with a count. Those without one are added to `uncounted`."""
    counts: dict[str, float] = {}
    for entry, count in entries:
        for word in inputs.words_in(entry):
            if count:
                counts[word] = counts.get(word, 0) + count
            else:
                uncounted.add(word)
    return counts
