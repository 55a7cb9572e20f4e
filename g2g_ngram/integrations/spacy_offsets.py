"""`._.typed` and `._.typed_span`: from a converted spaCy Doc back to what was typed.

Offsets are kept by character, as tokens may be merged and split. They lie in `user_data` under a
key of the form that spaCy moves when it cuts a Doc (`as_doc`) or joins several (`from_docs`).
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

Offsets = tuple[int, int]
KEY_PREFIX = "g2g:"


class Conversion(NamedTuple):
    typed: str
    output: str
    changes: Sequence[tuple[int, int, int]]
    """Each token that changed: its typed start and end, and the length of its output."""

    def origins(self) -> list[Offsets]:
        """For each character of the output, the typed ones that it came from."""
        origins: list[Offsets] = []
        done = 0
        for start, end, length in [*self.changes, (len(self.typed), 0, 0)]:
            origins += [(at, at + 1) for at in range(done, start)] + [(start, end)] * length
            done = end
        return origins


class _Typed(NamedTuple):
    text: str
    origins: list[Offsets]  # for each character of the Doc


_known: WeakKeyDictionary[Doc, _Typed] = WeakKeyDictionary()


def record(doc: Doc, conversion: Conversion) -> None:
    for key in _keys(doc):
        del doc.user_data[key]
    # Two conversions may be moved to one place, so each has a name of its own.
    name = KEY_PREFIX + sha256(ascii(conversion.typed).encode()).hexdigest()[:16]
    doc.user_data["._.", name, 0, None] = tuple(conversion)  # type: ignore[index]


def _keys(doc: Doc) -> list[Any]:
    keys: list[Any] = [key for key in doc.user_data if isinstance(key, tuple) and len(key) == 4]
    return [key for key in keys if str(key[1]).startswith(KEY_PREFIX)]


def _typed(doc: Doc) -> _Typed | None:
    if doc not in _known and (keys := _keys(doc)):
        placed = [(key[2], Conversion(*doc.user_data[key])) for key in keys]
        _known[doc] = _pieced_together(doc.text, placed)
    return _known.get(doc)


def _pieced_together(text: str, placed: list[tuple[int, Conversion]]) -> _Typed:
    """`placed` has where each conversion's output would start. `text` may hold only part of it."""
    waiting = sorted(placed, key=lambda entry: -entry[0])
    begun: list[tuple[int, Conversion]] = []
    pieces: list[str] = []
    origins: list[Offsets] = []
    size = 0
    while (at := len(origins)) < len(text):
        while waiting and waiting[-1][0] <= at:
            begun.append(waiting.pop())
        begun = [(start, x) for start, x in begun if start + len(x.output) > at]
        # What no conversion covers, such as a space between joined Docs, stands for itself.
        length, skipped, best = 0, 0, Conversion(text[at], text[at], ())
        for start, conversion in begun:
            rest = conversion.output[at - start :]
            if (shared := sum(takewhile(bool, map(eq, rest, text[at : at + len(rest)])))) > length:
                length, skipped, best = shared, at - start, conversion
        own = best.origins()[skipped : skipped + (length or 1)]
        first = own[0][0] if skipped else 0
        last = own[-1][1] if skipped + length < len(best.output) else len(best.typed)
        pieces.append(best.typed[first:last])
        origins += [(start - first + size, end - first + size) for start, end in own]
        size += last - first
    return _Typed("".join(pieces), origins)


def _typed_span(part: Token | Span) -> Offsets | None:
    typed = _typed(part.doc)
    if typed is None or not len(part):
        return None
    first, last = (part, part) if isinstance(part, Token) else (part[0], part[-1])
    return typed.origins[first.idx][0], typed.origins[last.idx + len(last) - 1][1]


def _typed_text(part: Doc | Token | Span) -> str | None:
    typed = _typed(part.doc)
    if typed is None or isinstance(part, Doc):
        return typed.text if typed else None
    offsets = _typed_span(part)
    return None if offsets is None else typed.text[slice(*offsets)]


Doc.set_extension("typed", getter=_typed_text, force=True)
for _kind in (Token, Span):
    _kind.set_extension("typed", getter=_typed_text, force=True)
    _kind.set_extension("typed_span", getter=_typed_span, force=True)
