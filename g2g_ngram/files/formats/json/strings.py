"""The spelling of JSON strings, also as Facebook, Messenger and Instagram export them.

Those write each byte of UTF-8 as if it were a character: `é` is `\\u00c3\\u00a9`. Programs that
read such a file undo that in every string, so converted letters must be written in the same way.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import NamedTuple

from g2g_ngram.files.formats.escapes import Escaping

_ESCAPE = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\."
_TRAIL = r"(?:\\u00[89abAB]\w)"
_BYTES = rf"\\u00(?:(?:[cC][2-9a-fA-F]|[dD]\w){_TRAIL}|[eE]\w{_TRAIL}{{2}}|[fF][0-4]{_TRAIL}{{3}})"
BYTES_OR_OTHER = re.compile(rf"({_BYTES})|(\\u(?!00[0-7]))|\\.")


class Strings(NamedTuple):
    """A way to spell strings. A source is a whole string, with its quotes."""

    escaping: Escaping
    spell: Callable[[str], str]
    """The usual source of a text. Most strings have it, and so need no closer look."""

    def read(self, source: str) -> str:
        return self.escaping.read(source[1:-1]) if "\\" in source else source[1:-1]

    def write(self, source: str, typed: str, output: str) -> str:
        if self.spell(typed) == source:
            return self.spell(output)
        return f'"{self.escaping.write(source[1:-1], typed, output)}"'


@lru_cache(maxsize=4096)
def _character(escape: str) -> str:
    text: str = json.loads(f'"{escape}"')
    return text if len(text) == 1 else text.encode("latin-1").decode(errors="replace")[0]


def _as_bytes(text: str) -> str:
    return encode_basestring_ascii(text.encode(errors="surrogatepass").decode("latin-1"))


def _strings(escape: str, unsafe: str, spell: Callable[[str], str]) -> Strings:
    def encode(character: str) -> str:
        return spell(character)[1:-1]

    return Strings(
        Escaping(re.compile(f"({escape})"), _character, re.compile(unsafe), encode), spell
    )


USUAL = _strings(_ESCAPE, r'["\\\0-\x1f]', encode_basestring)
AS_BYTES = _strings(f"{_BYTES}|{_ESCAPE}", r'["\\]|[^ -~]', _as_bytes)


def strings_of(sample: str) -> Strings | None:
    """The way that some JSON spells its strings, or None if it has only ASCII characters."""
    if not sample.isascii():
        return USUAL
    if "\\u" not in sample:
        return None
    kinds = {found.lastindex for found in BYTES_OR_OTHER.finditer(sample)}
    return USUAL if 2 in kinds else AS_BYTES if 1 in kinds else None
