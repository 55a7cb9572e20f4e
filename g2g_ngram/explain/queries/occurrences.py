"""Every aligned unit of a user's corpus, with its word, its context and its place."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Language
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.explain.queries.alignment import MAX_LETTERS, WordAligner
from g2g_ngram.explain.queries.word_pairing import WordPairer
from g2g_ngram.files.corpora import Message
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.files.text import split_lines

WORDS_REMEMBERED = 200_000


class AlignedUnit(NamedTuple):
    """The first four strings are without case, accents or final forms."""

    typed: str
    standard: str
    before: str
    """The standard letters from the start of the word; `after` has those up to its end."""
    after: str
    start: int
    """With `end`, its place in the typed word."""
    end: int
    written: str
    """The standard letters with their marks."""


class AlignedWord(NamedTuple):
    """Both sides are as written, and may hold a space. It has no units if no rules spell it."""

    typed: str
    standard: str
    language: Language
    start: int
    """Its place in the typed line."""
    units: tuple[AlignedUnit, ...]


class AlignedLine(NamedTuple):
    text: str
    """The typed line, in NFC."""
    words: list[AlignedWord]
    styles: dict[str, float]
    """Empty for a line with a reference, which the model does not read."""


class Occurrence(NamedTuple):
    """One use of a unit. It was typed as `text[start:end]`."""

    typed: str
    standard: str
    before: str
    after: str
    text: str
    start: int
    end: int
    word: AlignedWord
    message: Message
    """Has the file, the line, the writer and any reference."""


def occurrences(model: Model, messages: Iterable[Message]) -> Iterator[Occurrence]:
    """The units of each message, in order, as they are read.

    >>> from g2g_ngram import load
    >>> [x[:4] for x in occurrences(load(), [Message("8a", "θα")])]
    [('8', 'θ', '', 'α'), ('a', 'α', 'θ', '')]
    """
    aligner = MessageAligner(model)
    for message in messages:
        for text, words, _ in aligner.lines(message):
            for word in words:
                for unit in word.units:
                    start, end = word.start + unit.start, word.start + unit.end
                    yield Occurrence(*unit[:4], text, start, end, word, message)


class MessageAligner:
    """Aligns typed text with its reference or, if it has none, with the model's reading."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._alphabet = model.contents.alphabet
        self._script = main_script(self._alphabet.standard)
        self._aligner, self._pairer = WordAligner(model, windows=False), WordPairer(model)
        self._digraphs = Digraphs(model.contents.rulebook)
        self._units = lru_cache(WORDS_REMEMBERED)(self._find_units)
        self._language = lru_cache(WORDS_REMEMBERED)(self._find_language)

    def lines(self, message: Message) -> Iterator[AlignedLine]:
        typed = unicodedata.normalize("NFC", message.typed)
        if message.standard is None:
            yield from map(self._converted, filter(str.strip, split_lines(typed)))
        elif typed.strip():
            # The two cells of a row need not break their lines at the same words.
            standard = unicodedata.normalize("NFC", message.standard)
            yield self._paired(*(" ".join(split_lines(side)) for side in (typed, standard)))

    def _converted(self, text: str) -> AlignedLine:
        result = self._model.analyse(text, literal=True)
        words = [self._word(x.typed, x.output, x.language, x.start) for x in result.tokens]
        return AlignedLine(text, [x for x in words if x.language != "other"], result.styles)

    def _paired(self, text: str, reference: str) -> AlignedLine:
        script = self._model.contents.script
        spans = word_spans(script, text)
        typed = [text[start:end] for start, end in spans]
        standard = [reference[start:end] for start, end in word_spans(script, reference)]
        # Most lines go word for word, which is much quicker to check than to search for.
        if len(typed) == len(standard):
            words = []
            for one, other, (start, _) in zip(typed, standard, spans, strict=True):
                words.append(self._word(one, other, self._language(one, other), start))
                if not words[-1].units and one.lower() != other.lower():
                    break
            else:
                return AlignedLine(text, words, {})
        words = []
        for left, right in self._pairer.pair(typed, standard):
            start, end = spans[left[0]][0], spans[left[-1]][1]
            pair = text[start:end], " ".join(standard[right.start : right.stop])
            words.append(self._word(*pair, self._language(*pair), start))
        return AlignedLine(text, words, {})

    def _find_language(self, typed: str, standard: str) -> Language:
        is_kept = typed.lower() == standard.lower()
        if self._alphabet.same_script:
            return "standard" if is_kept else "typed"
        if main_script(typed) == self._script:
            return "standard"
        return "foreign" if is_kept or main_script(standard) not in ("", self._script) else "typed"

    def _word(self, typed: str, standard: str, language: Language, start: int) -> AlignedWord:
        units = self._units(typed.lower(), standard.lower()) if language == "typed" else ()
        # Lower case makes two letters of İ, which would shift the places after it.
        if units and len(typed.lower()) != len(typed):
            places = [at for at, letter in enumerate(typed) for _ in letter.lower()] + [len(typed)]
            units = tuple(x._replace(start=places[x.start], end=places[x.end]) for x in units)
        return AlignedWord(typed, standard, language, start, units)

    def _find_units(self, typed: str, standard: str) -> tuple[AlignedUnit, ...]:
        if not all(
            x.strip() and len(x) <= MAX_LETTERS and "\0" not in x for x in (typed, standard)
        ):
            return ()
        written = unicodedata.normalize("NFC", " ".join(standard.split()))
        alignment = self._aligner.align(typed, written, self._digraphs.breaks(written))
        if alignment.gaps:
            return ()
        # The aligner sees a run of white space as one space.
        places = [at for at in range(len(typed)) if not typed[max(at - 1, 0) : at + 1].isspace()]
        places.append(len(typed))
        path, letters = alignment.path, alignment.standard
        return tuple(
            AlignedUnit(
                step.typed,
                step.standard,
                letters[:column].rpartition(" ")[2],
                letters[across:].partition(" ")[0],
                places[row],
                places[down],
                written[column:across],
            )
            for step, (row, column), (down, across) in zip(
                alignment.steps, path, path[1:], strict=False
            )
            if step.operation == "rule"
        )
