"""Finds every use of a spelling in a corpus, with the text around it."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from g2g_ngram.checks import check_many, checked_count, checked_text, wrong_type
from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.occurrences import AlignedUnit, AlignedWord, MessageAligner
from g2g_ngram.explain.queries.rule_search import Spelling
from g2g_ngram.files.corpora import Message, read_messages
from g2g_ngram.model.rules import WORD_END, WORD_START, Unit

WIDTH, MAX_WIDTH = 30, 10_000
WHITE_SPACE = re.compile(r"\s")

Corpus = os.PathLike[str] | Iterable[str | Message]


class Use(NamedTuple):
    """One use of a spelling. `left`, `keyword` and `right` are the text as it was typed."""

    file: str
    line: int
    writer: str | None
    left: str
    keyword: str
    right: str
    typed: str
    """With `standard`, `before` and `after`: without case, accents or final forms.

    Only letters that would pass for a digraph keep their marks in `standard`: αϊ.
    """
    standard: str
    before: str
    """The standard letters from the word's start, ^. `after` has those up to its end, $."""
    after: str
    typed_word: str
    standard_word: str
    aligned_with: str
    """Where the standard word is from: "reference" or "model"."""
    times: int
    """The count that a file of pairs gives the row."""


class Concordance:
    """An iterator of the uses. Its counts are of what has been read so far."""

    def __init__(
        self,
        model: Model,
        messages: Iterable[Message],
        spelling: Spelling,
        context: str | None,
        width: int,
        written: str,
    ) -> None:
        """`written` is the standard side of the spelling with its marks."""
        self._digraphs = Digraphs(model.contents.rulebook)
        self.marked = written if self._digraphs.has_telling_marks(written) else ""
        """The standard letters that were asked for, if their marks narrow the search."""
        self.spelling, self.context, self.width = spelling, context, width
        self.counts: Counter[Unit] = Counter()
        """The uses by typed and standard letters. A row with a count is that many."""
        self.unaligned = 0
        """Words that hold the letters, but could not be searched as no rules spell them."""
        self.is_finished = False
        self.model = model
        self._pattern = model.contents.letter_classes.parse(context) if context else None
        self._uses = self._search(messages)

    def __iter__(self) -> "Concordance":
        return self

    def __next__(self) -> Use:
        use = next(self._uses)
        self.counts[use.typed, use.standard] += use.times
        return use

    def _search(self, messages: Iterable[Message]) -> Iterator[Use]:
        aligner, fold = MessageAligner(self.model), self.model.fold
        for message in messages:
            if not self._may_have_uses(message):
                continue
            for text, words, _ in aligner.lines(message):
                for word in words:
                    sides = fold(word.typed), fold(word.standard)
                    if word.language != "typed" or not self.spelling.is_within(*sides):
                        continue
                    self.unaligned += message.times * (not word.units)
                    for run in _runs(word.units, self.spelling):
                        if self._fits(run):
                            yield self._use(message, text, word, run)
        self.is_finished = True

    def _fits(self, run: AlignedUnit) -> bool:
        asked = self.marked or self.spelling.standard
        if asked and not self._digraphs.agree(asked, run.written):
            return False
        return not self._pattern or self._pattern.matches(run.before, run.after)

    def _may_have_uses(self, message: Message) -> bool:
        """Aligning takes most of the time, and a line without the letters needs none."""
        return all(
            piece in self.model.fold(unicodedata.normalize("NFC", text))
            for letters, text in zip(self.spelling, (message.typed, message.standard), strict=True)
            if letters and text is not None
            for piece in letters.split()
        )

    def _use(self, message: Message, text: str, word: AlignedWord, run: AlignedUnit) -> Use:
        start, end = word.start + run.start, word.start + run.end
        left, right = text[max(start - self.width, 0) : start], text[end : end + self.width]
        return Use(
            message.file,
            message.line,
            message.writer,
            WHITE_SPACE.sub(" ", left),
            text[start:end],
            WHITE_SPACE.sub(" ", right),
            run.typed,
            self._digraphs.label(run.written),
            WORD_START + run.before,
            run.after + WORD_END,
            word.typed,
            word.standard,
            "model" if message.standard is None else "reference",
            message.times,
        )


def concordance(
    model: Model,
    corpus: Corpus,
    *,
    typed: str | None = None,
    standard: str | None = None,
    context: str | None = None,
    width: int = WIDTH,
) -> Concordance:
    """Every use of a spelling, one at a time, so that a corpus of any size will do.

    `corpus` is the `Path` of typed text or of pairs, or else texts, each a str or a `Message`. A
    text with a reference is aligned with it, and any other with what the model makes of it. The
    spelling is one or more whole units, with these `typed` or `standard` letters or both; "" is
    nothing. `context` is a pattern such as `_V`, and `width` the characters kept on each side.
    Stress does not count, but other marks do, and so does one that parts a digraph: ϊ, άι.

    >>> from g2g_ngram import load
    >>> [x[3:6] for x in concordance(load(), ["8a er8w"], standard="θ", context="C_")]
    [('8a er', '8', 'w')]
    """
    if standard is not None:
        standard = unicodedata.normalize("NFC", checked_text("standard", standard).lower())
    spelling = Spelling.asked(model, typed, standard)
    written = Spelling.joined(model, standard or "")
    if not any(spelling) and None not in spelling:
        raise InputError("the typed and the standard letters cannot both be nothing")
    if typed is None and standard is None:
        raise InputError("give the typed letters to look for, the standard letters, or both")
    if cause := spelling.misplaced(model):
        raise InputError(cause)
    if isinstance(corpus, os.PathLike):
        messages = read_messages(corpus, model.contents.alphabet.standard)
    else:
        check_many("corpus", "texts", corpus, "give a file as a Path")
        messages = (_message(line, text) for line, text in enumerate(corpus, 1))
    pattern = None if context is None else checked_text("context", context)
    width = checked_count("width", width, MAX_WIDTH)
    return Concordance(model, messages, spelling, pattern, width, written)


def _message(line: int, text: object) -> Message:
    if isinstance(text, Message):
        return text._replace(line=text.line or line)
    if isinstance(text, str):
        return Message(text, line=line)
    raise wrong_type("a text", "a str or a Message", text)


def _runs(units: Sequence[AlignedUnit], spelling: Spelling) -> Iterator[AlignedUnit]:
    """From each unit on, the fewest that are the spelling, joined as one."""
    for at, run in enumerate(units):
        # A unit with none of the letters would only give the next one's use a second time.
        adds_letters = (spelling.typed and run.typed) or (spelling.standard and run.standard)
        for unit in units[at + 1 :] if adds_letters else ():
            is_begun = (spelling.typed or run.typed).startswith(run.typed) and (
                spelling.standard or run.standard
            ).startswith(run.standard)
            is_same_word = unit.before == run.before + run.standard
            if spelling.is_whole(run.typed, run.standard) or not (is_begun and is_same_word):
                break
            typed, standard = run.typed + unit.typed, run.standard + unit.standard
            written = run.written + unit.written
            run = AlignedUnit(typed, standard, run.before, unit.after, run.start, unit.end, written)
        if spelling.is_whole(run.typed, run.standard):
            yield run
