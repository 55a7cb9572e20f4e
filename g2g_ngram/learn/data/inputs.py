"""Reads a recipe's files into memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair, read_counts, read_pairs, read_rows
from g2g_ngram.files.text import read_blocks, read_lines
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.learn.data import mapping as letter_table
from g2g_ngram.learn.data.arpa_file import Arpa, read_arpa
from g2g_ngram.learn.data.held_out import holding_out
from g2g_ngram.learn.data.recipe import WORDFREQ, Recipe
from g2g_ngram.learn.data.symbols import bare_alphabet, typed_symbols
from g2g_ngram.learn.data.word_reader import WordReader
from g2g_ngram.learn.data.wordfreq_lists import wordfreq_list
from g2g_ngram.learn.progress import Progress
from g2g_ngram.model.characters import compile_script
from g2g_ngram.schema.layout import MARKERS


class Abbreviation(NamedTuple):
    typed: str
    standard: str
    literal: str


class Counts(NamedTuple):
    """A frequency list, with its weight among the others."""

    counts: Mapping[str, float]
    weight: float


class StandardData(NamedTuple):
    """All that shows which words the standard language has, and how they are used."""

    words: Sequence[str]
    """The markers, then the corpora's words in the case that they were written in."""
    corpora: Sequence[tuple[Ints, float]]
    """Each as sentences of places in `words`, with its weight."""
    dictionary: frozenset[str]
    """The listed words that have no count."""
    frequencies: Sequence[Counts]
    arpa: Arpa | None
    held_out: Sequence[Sequence[str]] = ()
    """For each corpus, the lines that it was read without, to tune on."""
    names: Sequence[str] = ()
    """The words that a list with counts has only with a capital."""


class Inputs(NamedTuple):
    reader: WordReader
    symbols: str
    """Punctuation that is typed for letters."""
    mapping: letter_table.Mapping
    pairs: Sequence[Pair]
    dev: Sequence[Pair]
    abbreviations: Sequence[Abbreviation]
    unlabelled: Sequence[str]
    standard: StandardData
    foreign: Sequence[Counts]
    borrowed: Sequence[Counts]
    other_languages: Sequence[Counts]


def read_inputs(recipe: Recipe, progress: Progress) -> Inputs:
    if not (recipe.of("pairs") or recipe.of("mapping")):
        raise InputError("training needs pairs or a mapping, to learn how words are typed")
    if not any(map(recipe.of, ("pairs", "corpus", "lexicon", "arpa"))):
        raise InputError("a mapping alone holds no words; add a corpus or a lexicon")
    cases = {case for x in recipe.compounds for case in (x, x.capitalize(), x.upper())}
    mapping = letter_table.read_mappings(recipe.files("mapping"))
    pairs = tuple(
        Pair(pair.typed, pair.standards, pair.times, pair.line, name)
        for source in recipe.of("pairs")
        for path in source.files
        for name in [source.label or path.name.partition(".")[0].lower() or "pairs"]
        for pair in read_some_pairs(path)
    )
    symbols = recipe.symbols or typed_symbols(mapping, pairs)
    arrays = compile_script(bare_alphabet(mapping, pairs, symbols), recipe.question_mark, cases)
    script = ScriptTables(**arrays, drops_vowels=recipe.dropped_vowels)
    reader = WordReader(script, recipe.orthography, "." in mapping.letters(1))
    return Inputs(
        reader,
        symbols,
        mapping,
        pairs,
        dev=tuple(pair for path in recipe.files("dev") for pair in read_some_pairs(path)),
        abbreviations=tuple(
            x for at in recipe.files("abbreviations") for x in read_abbreviations(at)
        ),
        unlabelled=tuple(line for path in recipe.files("unlabelled") for line in read_lines(path)),
        standard=read_standard_data(recipe, reader, progress),
        foreign=tuple(read_word_lists(recipe, "foreign", reader)),
        borrowed=tuple(read_word_lists(recipe, "borrowed", reader)),
        other_languages=tuple(read_word_lists(recipe, "other_language", reader)),
    )


def read_standard_data(recipe: Recipe, reader: WordReader, progress: Progress) -> StandardData:
    words: Sequence[str] = MARKERS
    corpora, frequencies, arpa = [], [], None
    dictionary: set[str] = set()
    held_out: list[list[str]] = []
    names: list[str] = []
    for source in recipe.of("corpus"):
        files = progress.track(source.files, "Reading the corpus")
        blocks = (block for path in files for block in read_blocks(path))
        held_out.append([])
        text, words = reader.numbered(holding_out(blocks, recipe.hold_out, held_out[-1]), words)
        if not len(text):
            raise InputError.at(source.files[0], None, "the corpus has no words")
        corpora.append((text, source.weight))
    for source in recipe.of("lexicon"):
        for path in progress.track(source.files, "Reading the lexicon"):
            counts, uncounted = _listed_words(_entries(path, "lexicon", recipe), reader)
            dictionary |= uncounted
            if counts:
                frequencies.append(Counts(counts, source.weight))
            if any(map(str.islower, counts)):
                names += [x for x in counts if x[0].isupper() and x.lower() not in counts]
    for source in recipe.of("arpa"):
        if arpa or source.files[1:]:
            raise InputError("a model has one word model; give one ARPA file")
        with progress.step("Reading the word model"):
            arpa = read_arpa(source.files[0])
        counts, _ = _listed_words(arpa.unigrams(), reader)
        if not counts:
            raise InputError.at(source.files[0], None, "the word model has no words")
        frequencies.append(Counts(counts, source.weight))
    return StandardData(
        words, tuple(corpora), frozenset(dictionary), tuple(frequencies), arpa, held_out, names
    )


def read_word_lists(recipe: Recipe, role: str, reader: WordReader) -> Iterator[Counts]:
    for source in recipe.of(role):
        for path in source.files:
            counts, uncounted = _listed_words(_entries(path, role, recipe), reader)
            yield Counts(dict.fromkeys(sorted(uncounted), 1.0) | counts, source.weight)


def read_some_pairs(path: Path) -> list[Pair]:
    if pairs := read_pairs(path):
        return pairs
    raise InputError.at(path, None, "has no pairs; each line should be typed TAB standard")


def read_abbreviations(path: Path) -> Iterator[Abbreviation]:
    for _, fields in read_rows(path, header=Abbreviation._fields, min_fields=2):
        yield Abbreviation(fields[0].lower(), fields[1], fields[2] if len(fields) > 2 else "")


def _entries(path: Path, role: str, recipe: Recipe) -> Iterable[tuple[str, float | None]]:
    is_wordfreq = str(path).startswith(WORDFREQ)
    return wordfreq_list(str(path), role, recipe) if is_wordfreq else read_counts(path)


def _listed_words(
    entries: Iterable[tuple[str, float | None]], reader: WordReader
) -> tuple[dict[str, float], set[str]]:
    """The words with a count, and those without."""
    counts: dict[str, float] = {}
    uncounted = set()
    for entry, count in entries:
        for word in reader.listed_words(entry):
            if count:
                counts[word] = counts.get(word, 0) + count
            else:
                uncounted.add(word)
    return counts, uncounted
