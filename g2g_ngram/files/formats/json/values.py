"""Which strings in a column's value are text, and how they join."""

import re

from g2g_ngram.files.formats.json.scanner import SPACE, STRING
from g2g_ngram.files.formats.prose import END, NOTHING, THING, Seam

_COLON = rf"{SPACE}:{SPACE}"
# Each matches up to the next string that is no key, or is no other key's value than that of "text".
NEXT_STRING = re.compile(rf'(?:[^"]++|{STRING}{_COLON})*+({STRING})?')
NEXT_TEXT = re.compile(rf'(?:[^"]++|"text"{_COLON}|{STRING}{_COLON}(?:{STRING})?+)*+({STRING})?')
# Telegram writes a message with formatting as a list of strings and {"type": ..., "text": ...}.
FORMATTED = frozenset(
    "plain bold italic underline strikethrough spoiler blockquote text_link".split()  # noqa: SIM905
)
NOT_PROSE = frozenset(
    """link mention mention_name hashtag cashtag bot_command email phone bank_card code pre
    custom_emoji unknown""".split()  # noqa: SIM905
)

Piece = tuple[int, int, Seam, Seam]
"""A string's start and end, and the seams before and after it."""


def text_strings(value: object, source: str, start: int, end: int) -> list[Piece]:
    """The strings of `value`, which is `source[start:end]`, but not its keys."""
    if isinstance(value, list) and (kinds := _telegram_kinds(value)):
        spans = [x.span(1) for x in NEXT_TEXT.finditer(source, start, end) if x.lastindex]
        if len(spans) == len(kinds):
            return _formatted_pieces(spans, kinds)
    strings = NEXT_STRING.finditer(source, start, end)
    return [(*x.span(1), NOTHING, END) for x in strings if x.lastindex]


def _telegram_kinds(items: list[object]) -> list[str] | None:
    kinds, is_telegram = [], False
    for item in items:
        if isinstance(item, str):
            kinds.append("plain")
        elif (
            isinstance(item, dict) and "text" in item and isinstance(kind := item.get("type"), str)
        ):
            kinds.append(kind)
            is_telegram = is_telegram or kind in FORMATTED or kind in NOT_PROSE
        else:
            return None
    return kinds if is_telegram else None


def _formatted_pieces(spans: list[tuple[int, int]], kinds: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    before = NOTHING
    for span, kind in zip(spans, kinds, strict=True):
        if kind in NOT_PROSE:
            before = THING
        else:
            pieces.append((*span, before, NOTHING))
            before = NOTHING
    if pieces:
        pieces[-1] = *pieces[-1][:3], END
    return pieces
