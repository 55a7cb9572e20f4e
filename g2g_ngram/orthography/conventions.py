"""A language's spelling conventions. Training asks about them and stores the answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

NOWHERE = re.compile("(?!)")


class Replacement(NamedTuple):
    """What `pattern` matches becomes `by`, or is rewritten letter for letter by `letters`."""

    pattern: re.Pattern[str]
    by: str
    letters: Mapping[int, str]

    def apply(self, text: str) -> str:
        if self.letters:
            return self.pattern.sub(lambda match: match[0].translate(self.letters), text)
        return self.pattern.sub(self.by, text)


class CapitalRule(NamedTuple):
    """How `letter` is written in a word of capitals. "" is any letter, " " the word's edge."""

    before: str
    letter: str
    after: str
    capital: str


@dataclass(frozen=True)
class Orthography:
    """docs/training.md describes each field. The defaults say nothing special."""

    name: str = "plain"
    replacements: tuple[Replacement, ...] = ()
    capitals: Mapping[str, str] = field(default_factory=dict)
    capital_rules: tuple[CapitalRule, ...] = ()
    stressed: Mapping[str, str] = field(default_factory=dict)
    syllable: re.Pattern[str] = NOWHERE
    glide: re.Pattern[str] = NOWHERE
    stress_from: int = 0
    stress_reach: int = 0
    consonant_run: int = 0
    lookalikes: Mapping[str, str] = field(default_factory=dict)
    leaning_words: tuple[str, ...] = ()
    host_syllables: int = 0
    letter_classes: Mapping[str, str] = field(default_factory=dict)

    def prepare(self, text: str) -> str:
        """Evens out a corpus's typography."""
        for replacement in self.replacements:
            text = replacement.apply(text)
        return text

    def capital(self, letter: str) -> str:
        """The letter in a word that is all capitals."""
        return self.capitals.get(letter, letter.upper())

    def is_well_formed(self, word: str) -> bool:
        """Whether a lower-case word of the corpus may enter the lexicon."""
        if not self.stress_from or word.endswith("."):
            return True
        if stresses := len(self._stress.findall(word)):
            return stresses == 1
        # An elided word may have lost its stress with a vowel, and a number may have taken it.
        syllables = len(self.syllable.findall(self.glide.sub("", word))) - word.endswith("'")
        return syllables < (max(self.stress_reach, 2) if word[0] in "'#" else self.stress_from)

    def has_stress(self, word: str) -> bool:
        return any(letter in self.stressed for letter in word.lower())

    def digraphs(self, vowels: str) -> list[str]:
        """The pairs of vowels that are one syllable."""
        return [a + b for a in vowels for b in vowels if self.syllable.fullmatch(a + b)]

    def can_host(self, word: str) -> bool:
        """Whether a leaning word after this one gives it a second stress."""
        if not (self.host_syllables and (stress := self._stress.search(word))):
            return False
        return len(self.syllable.findall(word, stress.end())) >= self.host_syllables

    def without_second_stress(self, word: str) -> str:
        stresses = list(self._stress.finditer(word)) if self.host_syllables else []
        if len(stresses) != 2:
            return word
        cut = stresses[1].start()
        host = word[:cut] + self.stressed[word[cut]] + word[cut + 1 :]
        return host if self.can_host(host) else word

    @cached_property
    def _stress(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(''.join(self.stressed))}]")
