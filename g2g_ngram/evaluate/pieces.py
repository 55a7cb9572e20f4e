"""Text as words and single marks, so that a missing comma does not make its word wrong."""

import re
import unicodedata

JOINERS = "\u200c\u200d"
PIECE = re.compile(r"w+|p")


class _Classes(dict[int, str]):
    """For `str.translate`: w inside words, p for other marks. `\\w` misses combining marks."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        in_word = unicodedata.category(character)[0] in "LMN" or character in JOINERS
        self[code] = "w" if in_word else " " if character.isspace() else "p"
        return self[code]


_CLASSES = _Classes()


def piece_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in PIECE.finditer(text.translate(_CLASSES))]


def split_pieces(text: str) -> list[str]:
    return [text[start:end] for start, end in piece_spans(text)]


def is_word(piece: str) -> bool:
    return _CLASSES[ord(piece[0])] == "w"
