"""The stored lexicon: each word in its usual case, with its count, in a marisa trie."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import marisa_trie

from g2g_ngram.model.alphabet import Alphabet

# A key is the word in its usual case, then this, then its count if the corpus has it.
SEPARATOR = "\t"


class LexiconWord(NamedTuple):
    word: str
    times: int


class Lexicon:
    def __init__(self, stored: bytes, alphabet: Alphabet) -> None:
        self._trie = marisa_trie.Trie().frombytes(stored)
        self._alphabet = alphabet

    def __len__(self) -> int:
        return len(self._trie)

    def __iter__(self) -> Iterator[LexiconWord]:
        return map(_entry, self._trie.iterkeys())

    def __contains__(self, word: str) -> bool:
        """Whether the lexicon has `word`, in any case."""
        cases = {word, word.lower(), word.capitalize(), word.upper()}
        return any(self._has_prefix(case + SEPARATOR) for case in cases)

    def starting_with(self, prefix: str, *, whole: bool = False) -> list[LexiconWord]:
        """The words that begin with `prefix`, whatever their case and marks, commonest first.

        With `whole`, only those that end there too.
        """
        found = [""]
        for letter in self._alphabet.fold(prefix):
            forms = letter + self._alphabet.marks.get(letter, "")
            forms += self._alphabet.finals.get(letter, "")
            cases = {*forms, *(form.upper() for form in forms)}
            found = [start + case for start in found for case in cases]
            found = [start for start in found if self._has_prefix(start)]
        found = [start + SEPARATOR * whole for start in found]
        entries = (_entry(key) for start in found for key in self._trie.iterkeys(start))
        return sorted(entries, key=lambda entry: (-entry.times, entry.word))

    def _has_prefix(self, prefix: str) -> bool:
        text = prefix.encode("utf-8", "replace").decode()
        return next(self._trie.iterkeys(text), None) is not None


def store_lexicon(entries: Iterable[tuple[str, int]]) -> bytes:
    keys = [f"{word}{SEPARATOR}{times or ''}" for word, times in entries]
    stored: bytes = marisa_trie.Trie(keys).tobytes()
    return stored


def _entry(key: str) -> LexiconWord:
    word, _, times = key.partition(SEPARATOR)
    return LexiconWord(word, int(times or 0))
