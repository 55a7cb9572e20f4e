"""Which strings in a column's value are text, and how they join."""

import re

from g2g_ngram.files.formats.json.scanner import SPACE, STRING
from g2g_ngram.files.formats.prose import END, NOTHING, THING, Seam

# A key with any string that is its value, or a string in a list.
MEMBER = re.compile(rf"({STRING})(?:{SPACE}(:){SPACE}({STRING})?)?")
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
    members = [x for x in MEMBER.finditer(source, start, end) if x[3] or not x[2]]
    if isinstance(value, list) and (kinds := _telegram_kinds(value)):
        texts = [x for x in members if not x[2] or x[1] == '"text"']
        if len(texts) == len(kinds):
            return _formatted_pieces([x.span(3 if x[2] else 1) for x in texts], kinds)
    return [(*x.span(3 if x[2] else 1), NOTHING, END) for x in members]


def _telegram_kinds(items: list[object]) -> list[str] | None:
    kinds, is_telegram = [], False
    for item in items:
        match item:
            case str():
                kinds.append("plain")
            case {"type": str(kind), "text": str()}:
                kinds.append(kind)
                is_telegram = is_telegram or kind in FORMATTED or kind in NOT_PROSE
            case _:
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
