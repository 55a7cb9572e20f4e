"""Every aligned unit of a user's corpus, with its word, its context and its place."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Language
from g2g_ngram.explain.queries.message_words import MessageReader, Word, tidied
from g2g_ngram.explain.queries.word_pairing import WORDS_REMEMBERED
from g2g_ngram.files.corpora import Message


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
        self._reader = MessageReader(model)
        self._fold = model.contents.alphabet.fold
        self._word_units = lru_cache(WORDS_REMEMBERED)(self._find_units)

    def lines(self, message: Message) -> Iterator[AlignedLine]:
        for _, text, words, starts, styles in self._reader.read([message]):
            self._reader.paths(words)
            placed = zip(words, starts, strict=True)
            aligned = [AlignedWord(*x, start, self._word_units(x)) for x, start in placed]
            yield AlignedLine(text, aligned, dict(zip(self._reader.styles, styles, strict=False)))

    def _find_units(self, word: Word) -> tuple[AlignedUnit, ...]:
        [path] = self._reader.paths([word])
        typed, written = word[0], tidied(word[1])
        letters = self._fold(written)
        # The aligner sees a run of white space as one space, and lower case makes two letters of İ.
        places = [
            at
            for at, letter in enumerate(typed)
            if not typed[max(at - 1, 0) : at + 1].isspace()
            for _ in letter.lower()
        ] + [len(typed)]
        units, row, column = [], 0, 0
        for one, other, is_rule in map(self._reader.steps.__getitem__, path):
            down, across = row + len(one), column + len(other)
            if is_rule:
                before, after = letters[:column].rpartition(" "), letters[across:].partition(" ")
                place = places[row], places[down], written[column:across]
                units.append(AlignedUnit(one, other, before[2], after[0], *place))
            row, column = down, across
        return tuple(units)
