"""Text as words and single marks, so that a missing comma does not make its word wrong."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar

Part = TypeVar("Part")

WORDS_REMEMBERED = 100_000
JOINERS = "\u200c\u200d"
PIECE = re.compile(r"w+|p")


class _Classes(dict[int, str]):
    """For `str.translate`: w inside words, p for other marks. `\\w` misses combining marks."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        in_word = unicodedata.category(character)[0] in "LMN" or character in JOINERS
        self[code] = "w" if in_word else "p"
        return self[code]


_CLASSES = _Classes()


def word_by_word(cut: Callable[[str], Sequence[Part]]) -> Callable[[Iterable[str]], list[Part]]:
    """Applies `cut` to each word and joins the parts. Words recur, so it remembers them."""
    remembered = lru_cache(WORDS_REMEMBERED)(lambda word: tuple(cut(word)))
    return lambda words: list(chain.from_iterable(map(remembered, words)))


@word_by_word
def _pieces(word: str) -> list[str]:
    if word.isalnum():
        return [word]
    return [word[x.start() : x.end()] for x in PIECE.finditer(word.translate(_CLASSES))]


def split_pieces(text: str) -> list[str]:
    return _pieces(text.split())


def is_word(piece: str) -> bool:
    return _CLASSES[ord(piece[0])] == "w"
