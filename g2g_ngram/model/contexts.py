"""Patterns for the standard letters around a spelling, such as `_V`, `^_` or `C_[voiceless]`.

The gap `_` is the spelling. Each place beside it is a letter, a word's edge (`^` and `$`, or `#`
for either), the class `V` or `C`, or in brackets a class's name or a choice of letters.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rules import WORD_END, WORD_START, Rule

GAP, EDGE = "_", "#"
VOWEL, CONSONANT = "V", "C"
PLACE = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}|.", re.DOTALL)
LATIN_VOWELS = re.compile("y?[aeiou]+y?")
LEAST_VOWEL_SHARE = 0.25

Places = tuple[frozenset[str], ...]
"""For each place in reading order, the folded letters or the edge that may stand there."""


class Context(NamedTuple):
    """A parsed pattern. The letters that it is tested on are folded standard ones."""

    before: Places
    after: Places
    is_either_side: bool = False
    """The pattern had no gap, so one of the two sides is enough."""

    def matches(self, before: str, after: str) -> bool:
        """Whether a spelling with all of these letters before and after it in its word fits."""
        return self.is_shown_by(WORD_START + before, after + WORD_END)

    def is_shown_by(self, before: str, after: str) -> bool:
        """The same for a part of a word, where an edge counts only if it is written."""
        sides = _begin(self.before[::-1], before[::-1]), _begin(self.after, after)
        if self.is_either_side:
            return (bool(self.before) and sides[0]) or (bool(self.after) and sides[1])
        return all(sides)


class LetterClasses:
    """A model's classes of standard letters, and the parser of the patterns that use them."""

    def __init__(self, alphabet: Alphabet, vowels: str, named: Mapping[str, str]) -> None:
        self._fold = alphabet.fold
        self._letters = frozenset(alphabet.fold(alphabet.standard) + "'")
        vowel_set = frozenset(self._fold(named.get(VOWEL, vowels)))
        self.members: dict[str, frozenset[str]] = {}
        if vowel_set:
            consonants = frozenset(filter(str.isalpha, self._letters - vowel_set))
            self.members = {VOWEL: vowel_set, CONSONANT: consonants}
        self.members |= {name: frozenset(self._fold(letters)) for name, letters in named.items()}

    def parse(self, pattern: str) -> Context:
        """Raises an InputError that says what is wrong with a pattern."""
        # Linguists write a context after a slash, and with a long gap: / __ V.
        text = re.sub("_+", GAP, pattern.strip().removeprefix("/")).strip()
        before, gap, after = text.partition(GAP)
        try:
            if GAP in after:
                raise InputError(f"it has two gaps; one {GAP} stands for the spelling")
            if not (before + after).strip():
                raise InputError("it is empty; give what stands beside the gap, as in _V or ^_")
            if gap:
                return Context(self.before(before), self.after(after))
            # An edge says which side is meant.
            return Context(
                () if text.endswith(WORD_END) else self.before(text),
                () if text.startswith(WORD_START) and WORD_END not in text else self.after(text),
                is_either_side=True,
            )
        except InputError as error:
            raise InputError(f"the context {pattern!r} cannot be understood: {error}") from None

    def before(self, text: str) -> Places:
        """The places of one side. An error gives only the cause."""
        return self._places(text, WORD_START)

    def after(self, text: str) -> Places:
        return self._places(text, WORD_END)

    def _places(self, text: str, edge: str) -> Places:
        text = unicodedata.normalize("NFC", text).strip()
        if text in self.members:
            return (self.members[text],)
        tokens = [edge if x == EDGE else x for x in PLACE.findall(text) if not x.isspace()]
        outermost = 0 if edge == WORD_START else len(tokens) - 1
        for at, token in enumerate(tokens):
            if token in (WORD_START, WORD_END) and (token, at) != (edge, outermost):
                raise InputError(
                    f"{WORD_START} can only begin `before`, and {WORD_END} can only end `after`"
                )
        return tuple(frozenset(edge) if x == edge else self._place(x, text) for x in tokens)

    def _place(self, token: str, side: str) -> frozenset[str]:
        if token in "[]{}":
            raise InputError(f"the bracket {token} has no partner")
        name = token[1:-1].strip() if len(token) > 1 else token
        if name in self.members and (len(token) > 1 or name.isupper()):
            return self.members[name]
        if name in (VOWEL, CONSONANT):
            raise InputError("the model knows no vowels; list the letters in [ ] instead")
        letters = frozenset(self._fold("".join(name.replace(",", " ").split()) or name))
        if letters and letters <= self._letters:
            return letters
        strange = name if len(token) > 1 else side if side.isascii() and side.isalpha() else token
        classes = ", ".join(x if x.isupper() and not x[1:] else f"[{x}]" for x in self.members)
        raise InputError(
            f"{strange!r} is no standard letter and no class; the model has: {classes or 'none'}"
        )


def guessed_vowels(rules: Iterable[Rule]) -> str:
    """For a model that names none: the standard letters that are often typed as Latin vowels."""
    shares: dict[str, float] = defaultdict(float)
    for rule in rules:
        if len(rule.standard) == 1 and not rule.has_context and LATIN_VOWELS.fullmatch(rule.typed):
            shares[rule.standard] += rule.probability
    return "".join(letter for letter, share in shares.items() if share >= LEAST_VOWEL_SHARE)


def _begin(places: Places, letters: str) -> bool:
    return len(letters) >= len(places) and all(map(frozenset.__contains__, places, letters))
