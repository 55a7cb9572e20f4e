"""Text as words and single marks, so that a missing comma does not make its word wrong."""

import re
import unicodedata
from functools import lru_cache

from g2g_ngram.core.measure.cutting import cut_words

WORDS_REMEMBERED = 50_000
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


def split_pieces(text: str) -> list[str]:
    return cut_words(text.split(), _pieces)


@lru_cache(WORDS_REMEMBERED)
def _pieces(word: str) -> list[str]:
    return [word[x.start() : x.end()] for x in PIECE.finditer(word.translate(_CLASSES))]


def is_word(piece: str) -> bool:
    return _CLASSES[ord(piece[0])] == "w"
