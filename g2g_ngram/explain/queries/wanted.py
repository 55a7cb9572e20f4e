"""Works out which word a why-not question asks for, and which tokens it is about."""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Candidate, Result, Token
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.alignment import MAX_LETTERS, Alignment, WordAligner
from g2g_ngram.model.edits import PLAIN_APOSTROPHES
from g2g_ngram.schema.layout import DIGITS, MAX_JOIN

TOKENS_ALIGNED = 500
# Two words are close if more than this share of their letters correspond.
CLOSE = 0.6
PUNCTUATION = ',;:!?·"«»()'


class Place(NamedTuple):
    """Neighbouring tokens, and the text that is wanted for them."""

    tokens: Sequence[Token]
    typed: str
    output: str
    wanted: str

    @classmethod
    def of(cls, line: str, tokens: Sequence[Token], wanted: str) -> "Place":
        ends = [tokens[0].start, *(token.end for token in tokens)]
        pieces = (line[end : x.start] + x.output for end, x in zip(ends, tokens, strict=False))
        return cls(tokens, line[ends[0] : ends[-1]], "".join(pieces), wanted)

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


class Spellings:
    """Compares words apart from what their place in a line does to them."""

    def __init__(self, model: Model) -> None:
        self._model = model
        marks = model.contents.alphabet.marks
        self._unstressed = {forms[0]: letter for letter, forms in marks.items() if forms}
        self._markable = {*marks, *"".join(marks.values())}

    def alike(self, one: str, other: str) -> bool:
        """Whether they differ in case at most. A word in capitals shows no accents."""
        if in_capitals(one) or in_capitals(other):
            return self._model.fold(one) == self._model.fold(other)
        return _plain(one) == _plain(other)

    def same_word(self, one: str, other: str) -> bool:
        return self.alike(self.single_stress(one), self.single_stress(other))

    def single_stress(self, word: str) -> str:
        """A known word without the second accent that an enclitic gives it."""
        places = [at for at, letter in enumerate(word.lower()) if letter in self._markable]
        stressed = [at for at in places if word.lower()[at] in self._unstressed]
        if len(stressed) < 2 or word[(last := places[-1]) : last + 1] not in self._unstressed:
            return word
        base = word[:last] + self._unstressed[word[last]] + word[last + 1 :]
        return base if self._model.knows(base) else word

    def known(self, word: str) -> list[str]:
        """The ways in which the lexicon and the user's list write a word, commonest first."""
        found = [x for x in self.with_any_marks(word) if self.same_word(x, word)]
        return sorted(found, key=lambda x: not self.alike(x, word))

    def with_any_marks(self, word: str) -> list[str]:
        contents, fold = self._model.contents, self._model.fold
        # The lexicon has one entry for an ending after any number.
        ending, sign = word.lstrip(string.digits), contents.alphabet.letters[DIGITS]
        number = word.removesuffix(ending) if ending else ""
        entries = contents.lexicon.starting_with(sign + ending if number else word, whole=True)
        stored = [entry.word.replace(sign, number or sign) for entry in entries]
        listed = [x.word for x in contents.listed_words.values() if fold(x.word) == fold(word)]
        return listed + stored

    def usual(self, text: str) -> str:
        """Each known word in the case that the lexicon gives it."""
        return " ".join(map(self._usual, text.split()))

    def _usual(self, word: str) -> str:
        stored = next(iter(self.known(word)), word)
        return stored if self.alike(stored, word) else stored[0] + word[1:]

    def candidate(self, token: Token, end: int, wanted: str) -> Candidate | None:
        found = [x for x in token.candidates if x.end == end and self.same_word(x.text, wanted)]
        return min(found, key=lambda x: not self.alike(x.text, wanted), default=None)


def in_capitals(text: str) -> bool:
    return text.isupper() and sum(letter.isalpha() for letter in text) > 1


def cleaned(wanted: str) -> str:
    """Without the punctuation that came along when it was copied from a sentence."""
    wanted = unicodedata.normalize("NFC", " ".join(wanted.split()))
    if not 0 < len(wanted) <= MAX_LETTERS:
        raise InputError(f"the wanted word has from 1 to {MAX_LETTERS} letters")
    bare = wanted.strip(PUNCTUATION + " " + "." * (wanted.count(".") == 1))
    return bare if any(map(str.isalpha, bare)) else wanted


def find_place(model: Model, result: Result, wanted: str, at: int | None) -> Place | None:
    """Of the places that could spell the word, one that did not; otherwise the nearest.

    None if there is a choice of words, `at` does not make it, and no word is close.
    """
    places = list(_places(result, wanted, at))
    if not places:
        raise InputError("the text has no word" + ("" if at is None else f" at offset {at}"))
    if len({x.typed for x in places if len(x.tokens) == 1}) > TOKENS_ALIGNED:
        raise InputError(f"give a line of at most {TOKENS_ALIGNED} different words")
    spellings, align = Spellings(model), cache(WordAligner(model).align)

    def is_possible(place: Place) -> bool:
        rules = model.contents.word_rules.get(model.fold(place.typed), [])
        texts = (place.typed, place.output, *(rule.standard for rule in rules))
        return bool(spellings.candidate(place.tokens[0], place.end, place.wanted)) or any(
            spellings.same_word(text, place.wanted) for text in texts
        )

    def is_close(place: Place) -> bool:
        if is_possible(place):
            return True
        if place.wanted == wanted:
            texts = [place.typed, place.output]
            if _is_spelt_nearly(place, align(place.typed, wanted)):
                return True
        else:
            # The token's other words were copied into the question, and prove nothing.
            pairs = zip(place.output.split(), place.wanted.split(), strict=True)
            texts = [old for old, new in pairs if new == wanted]
        return any(
            SequenceMatcher(None, model.fold(text), model.fold(wanted)).ratio() > CLOSE
            for text in texts
        )

    def distance(place: Place) -> tuple[int, bool, bool, float]:
        alignment: Alignment = align(place.typed, place.wanted)
        # A space that was added or left out is a typo like any other.
        spaces = sum(x.typed != x.standard for x in alignment.steps if " " in x.typed + x.standard)
        faults = 0 if is_possible(place) else len(alignment.gaps) + spaces
        has_won = spellings.alike(place.output, place.wanted)
        return faults, has_won, place.output == place.wanted, alignment.cost

    if at is not None:
        return min(places, key=distance)
    places.sort(key=distance)
    if close := next(filter(is_close, places), None):
        return close
    words = [x for x in result.tokens if any(map(str.isalnum, x.typed))] or result.tokens
    return next((x for x in places if list(x.tokens) == words[:1]), None) if not words[1:] else None


def _is_spelt_nearly(place: Place, alignment: Alignment) -> bool:
    """Whether rules pair most of the letters, or all of what looks like an abbreviation."""
    steps = [x for x in alignment.steps if x.operation not in ("stretch", "word end")]
    paired = [x for x in steps if x.probability and x.typed and x.standard]
    if sum(len(x.typed + x.standard) for x in paired) > CLOSE * sum(
        len(x.typed + x.standard) for x in steps
    ):
        return True
    return (
        len(paired) > 1
        and steps[0] in paired
        and all(x in paired for x in steps if x.typed)
        and not any(token.candidates[0].is_plain_word for token in place.tokens)
    )


def _places(result: Result, wanted: str, at: int | None) -> Iterator[Place]:
    for first, token in enumerate(result.tokens):
        for size in range(1, max(MAX_JOIN, len(wanted.split())) + 1):
            tokens = result.tokens[first : first + size]
            place = Place.of(result.typed, tokens, wanted)
            is_too_long = size > 1 and len(place.typed) > 2 * len(wanted) + 2
            if is_too_long or len(tokens) < size or len(place.typed) > MAX_LETTERS:
                break
            if "\0" in place.typed or not (at is None or place.start <= at < place.end):
                continue
            # Otherwise a remedy would swallow a number or a sign beside the word.
            if size == 1 or all(x.language != "other" or x.output in wanted for x in tokens):
                yield place
            # The question may be about one of the several words that a token became.
            words = token.output.split() if size == 1 and " " not in wanted else []
            for index in range(len(words) if words[1:] else 0):
                whole = " ".join([*words[:index], wanted, *words[index + 1 :]])
                if len(whole) <= MAX_LETTERS and not in_capitals(wanted):
                    yield place._replace(wanted=whole)


def _plain(text: str) -> str:
    return text.translate(PLAIN_APOSTROPHES).lower()
