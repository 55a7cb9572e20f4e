"""The words of messages, each with its standard form and the units that spell it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Language
from g2g_ngram.convert.trace import LANGUAGES
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.explain.queries.unit_paths import Path, UnitPaths
from g2g_ngram.explain.queries.word_pairing import WORDS_REMEMBERED, WordPairer
from g2g_ngram.files.corpora import Message
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.files.text import split_lines

NO_LANGUAGE = LANGUAGES.index("other")

Word = tuple[str, str, Language]
"""The typed and the standard side as they are written, and the language."""


class ReadLine(NamedTuple):
    message: int
    """Its place among those that were read together."""
    text: str
    words: list[Word]
    starts: list[int]
    styles: Sequence[float]
    """Empty for a line with a reference, which the model does not read."""


def tidied(text: str) -> str:
    """A side of a word as it is aligned."""
    text = text.lower()
    return text if text.isalnum() else unicodedata.normalize("NFC", " ".join(text.split()))


class MessageReader:
    """Pairs typed words with those of a reference or, without one, of the model's reading."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._alphabet = model.contents.alphabet
        self._script = main_script(self._alphabet.standard)
        self._aligner, self._pairer = UnitPaths(model), WordPairer(model)
        self.styles, self.steps = model.contents.styles, self._aligner.steps
        self._paths: dict[Word, Path] = {}
        self._word = lru_cache(WORDS_REMEMBERED)(self._with_language)

    def read(self, messages: Sequence[Message]) -> Iterator[ReadLine]:
        """The lines that have no reference, and then those that have. Many at once are quicker."""
        plain: list[tuple[int, str]] = []
        paired = []
        for number, message in enumerate(messages):
            typed = unicodedata.normalize("NFC", message.typed)
            if message.standard is None:
                plain += [(number, line) for line in split_lines(typed) if line.strip()]
            elif typed.strip():
                # The two cells of a row need not break their lines at the same words.
                sides = typed, unicodedata.normalize("NFC", message.standard)
                text, reference = (" ".join(split_lines(side)) for side in sides)
                paired.append((number, text, reference))
        outlines = self._model.outlines([line for _, line in plain], literal=True)
        for (number, text), (_, tokens, styles) in zip(plain, outlines, strict=True):
            tokens = [x for x in tokens if x.language != NO_LANGUAGE]
            words = [(text[x.start : x.end], x.output, LANGUAGES[x.language]) for x in tokens]
            yield ReadLine(number, text, words, [x.start for x in tokens], styles)
        if paired:
            yield from self._paired(paired)

    def paths(self, words: Iterable[Word]) -> list[Path]:
        """Each word's path through `steps`. Only a typed word has one."""
        words = list(words)
        if len(self._paths) > WORDS_REMEMBERED:
            self._paths.clear()
        new = dict.fromkeys([word for word in words if word not in self._paths], ())
        sides = {x: (tidied(x[0]), tidied(x[1])) for x in new if x[2] == "typed"}
        sides = {word: pair for word, pair in sides.items() if UnitPaths.can_align(*pair)}
        self._paths |= new
        if sides:
            self._paths.update(zip(sides, self._aligner.find(list(sides.values())), strict=True))
        return list(map(self._paths.__getitem__, words))

    def _paired(self, lines: Sequence[tuple[int, str, str]]) -> Iterator[ReadLine]:
        script, cut = self._model.contents.script, []
        for _, text, reference in lines:
            spans = word_spans(script, text)
            typed = [text[start:end] for start, end in spans]
            standard = [reference[start:end] for start, end in word_spans(script, reference)]
            # Most lines go word for word, which is much quicker to check than to search for.
            words = list(map(self._word, typed, standard)) if len(typed) == len(standard) else None
            cut.append((spans, typed, standard, words))
        tried = list(dict.fromkeys([word for *_, words in cut for word in words or ()]))
        misfits = {
            word
            for word, path in zip(tried, self.paths(tried), strict=True)
            if not path and word[0].lower() != word[1].lower()
        }
        for (number, text, _), (spans, typed, standard, words) in zip(lines, cut, strict=True):
            if words is None or not misfits.isdisjoint(words):
                pairs = self._pairer.pair(typed, standard)
                spans = [(spans[left[0]][0], spans[left[-1]][1]) for left, _ in pairs]
                words = [
                    self._word(text[start:end], " ".join(standard[right.start : right.stop]))
                    for (start, end), (_, right) in zip(spans, pairs, strict=True)
                ]
            yield ReadLine(number, text, words, [start for start, _ in spans], ())

    def _with_language(self, typed: str, standard: str) -> Word:
        is_kept = typed.lower() == standard.lower()
        if self._alphabet.same_script:
            return typed, standard, "standard" if is_kept else "typed"
        if main_script(typed) == self._script:
            return typed, standard, "standard"
        is_foreign = is_kept or main_script(standard) not in ("", self._script)
        return typed, standard, "foreign" if is_foreign else "typed"
