"""The orthography of a language with nothing special to say, and the base of the others."""

from typing import NamedTuple


class CapitalRule(NamedTuple):
    """How `letter` is written in a word of capitals. "" is any letter, " " the word's edge."""

    before: str
    letter: str
    after: str
    capital: str


class Orthography:
    """Training asks these questions and stores the answers; converting never runs this code."""

    capital_rules: tuple[CapitalRule, ...] = ()
    leaning_words: frozenset[str] = frozenset()
    """Words that put a second stress on a host before them."""

    def prepare(self, text: str) -> str:
        """Evens out a corpus's typography."""
        return text

    def capital(self, letter: str) -> str:
        """The letter in a word that is all capitals."""
        return letter.upper()

    def is_well_formed(self, word: str) -> bool:
        """Whether a lower-case word of the corpus may enter the lexicon."""
        return True

    def can_host(self, word: str) -> bool:
        return False

    def without_second_stress(self, word: str) -> str:
        return word
