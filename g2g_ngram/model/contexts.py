"""Patterns for the standard letters around a spelling, such as `_V`, `^_` or `C_[voiceless]`.

The gap `_` is the spelling. Each place beside it is a letter, a word's edge (`^` and `$`, or `#`
for either), the class `V` or `C`, or in brackets a class's name or a choice of letters.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rules import WORD_END, WORD_START, Rule

GAP, EDGE, BRACKETS = "_", "#", "[]{}"
VOWEL, CONSONANT = "V", "C"
PLACE = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}|.", re.DOTALL)
# Even where the standard letters are Latin, so long a side is likelier a class than letters.
CLASS_NAME = re.compile("[A-Za-z][a-z]{4,}")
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

    @property
    def narrowness(self) -> tuple[int, int]:
        """Greater for more places, and then for smaller classes."""
        places = self.before + self.after
        return len(places), -sum(map(len, places))

    def matches(self, before: str, after: str) -> bool:
        """Whether a spelling with all of these letters before and after it in its word fits."""
        return self.is_shown_by(WORD_START + before, after + WORD_END)

    def is_shown_by(self, before: Sequence[Iterable[str]], after: Sequence[Iterable[str]]) -> bool:
        """The same for a rule's letters or classes, where an edge counts only if it is written."""
        sides = _begin(self.before[::-1], before[::-1]), _begin(self.after, after)
        if self.is_either_side:
            return (bool(self.before) and sides[0]) or (bool(self.after) and sides[1])
        return all(sides)


class LetterClasses:
    """A model's classes of standard letters, and the parser of the patterns that use them."""

    def __init__(self, alphabet: Alphabet, vowels: str, named: Mapping[str, str]) -> None:
        self._fold = alphabet.fold
        self._letters = frozenset(alphabet.fold(alphabet.standard) + "'")
        vowels = self._fold(named.get(VOWEL, vowels))
        consonants = "".join(x for x in self._letters if vowels and x.isalpha() and x not in vowels)
        self.members = {
            name: known
            for name, letters in {VOWEL: vowels, CONSONANT: consonants, **named}.items()
            if (known := self._letters.intersection(self._fold(letters)))
        }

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

    def tidied(self, text: str, edge: str) -> str:
        """One side as a rule holds it: letters folded, and classes as they were named."""
        tokens = self._tokens(text, edge)
        return "".join(x if x.strip(BRACKETS) in self.members else self._fold(x) for x in tokens)

    def _tokens(self, text: str, edge: str) -> list[str]:
        text = unicodedata.normalize("NFC", text).strip()
        if text[1:] and text in self.members:
            return [f"[{text}]"]
        return [edge if x == EDGE else x for x in PLACE.findall(text) if not x.isspace()]

    def _places(self, text: str, edge: str) -> Places:
        tokens = self._tokens(text, edge)
        outermost = 0 if edge == WORD_START else len(tokens) - 1
        for at, token in enumerate(tokens):
            if token in (WORD_START, WORD_END) and (token, at) != (edge, outermost):
                raise InputError(
                    f"{WORD_START} can only begin `before`, and {WORD_END} can only end `after`"
                )
        if CLASS_NAME.fullmatch(name := "".join(tokens)):
            raise self._unknown(name)
        return tuple(frozenset(edge) if x == edge else self._place(x) for x in tokens)

    def _place(self, token: str) -> frozenset[str]:
        if token in set(BRACKETS) - self._letters:
            raise InputError(f"the bracket {token} has no partner")
        name = token[1:-1] if token[1:] else token
        if name in self.members:
            return self.members[name]
        if name in (VOWEL, CONSONANT):
            raise InputError("the model knows no vowels; list the letters in [ ] instead")
        listed = "".join(name.replace(",", " ").split()) or name
        letters = frozenset(self._fold(listed))
        # A choice repeats no letter, as a class's name may.
        if not letters or letters - self._letters or len(set(listed)) < len(listed):
            raise self._unknown(name or token)
        return letters

    def _unknown(self, name: str) -> InputError:
        classes = ", ".join(f"[{x}]" if x[1:] else x for x in self.members) or "none"
        return InputError(
            f"{name!r} is no standard letter and no class; the model's classes are: {classes}"
        )


def guessed_vowels(rules: Iterable[Rule]) -> str:
    """For a model that names none: the standard letters that are often typed as Latin vowels."""
    shares: dict[str, float] = defaultdict(float)
    for rule in rules:
        if len(rule.standard) == 1 and not rule.has_context and LATIN_VOWELS.fullmatch(rule.typed):
            shares[rule.standard] += rule.probability
    return "".join(letter for letter, share in shares.items() if share >= LEAST_VOWEL_SHARE)


def _begin(places: Places, shown: Sequence[Iterable[str]]) -> bool:
    return len(shown) >= len(places) and not any(map(frozenset.isdisjoint, places, shown))
