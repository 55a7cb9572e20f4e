"""The records in a model's arrays. Each gives the kernels' struct, a packer and a numpy type."""

from enum import IntEnum
from struct import Struct
from typing import Any, NamedTuple

from g2g_ngram.schema.layout import MAX_CHUNK, MAX_STYLES

CODES = {"uint8": "B", "int8": "b", "uint16": "H", "uint32": "I"}


class Field(NamedTuple):
    name: str
    type: str
    meaning: str = ""
    length: int = 0
    """For an array of bytes."""


class Record:
    """Little-endian, with no padding but its fields of that name."""

    def __init__(self, name: str, *fields: Field) -> None:
        self.name, self.fields = name, fields
        codes = (f"{x.length}s" if x.length else CODES[x.type] for x in fields)
        self._struct = Struct("<" + "".join(codes))
        self._blank = {x.name: b"" if x.length else 0 for x in fields}

    def pack(self, **values: int | bytes) -> bytes:
        """A field that is left out is zero."""
        return self._struct.pack(*(self._blank | values).values())

    def unpack(self, stored: bytes) -> dict[str, Any]:
        return dict(zip(self._blank, self._struct.unpack(stored), strict=True))

    def dtype(self) -> list[tuple[str, str, tuple[int, ...]]]:
        return [(x.name, "<" + CODES[x.type], (x.length,) * bool(x.length)) for x in self.fields]


class WordRuleKind(IntEnum):
    LEARNED = 0
    SHORT_FORM = 1
    FIXED = 2
    KEPT = 3


LETTER_FORMS = Record(
    "LetterForms",
    Field("lower", "uint32"),
    Field("title", "uint32"),
    Field("capital", "uint32", "in a word that is all capitals"),
    Field("folded", "uint8"),
    Field("final", "uint8"),
    Field("marked", "uint8", "by mark; marked[0] is the letter itself", 4),
    Field("padding", "uint16"),
)
CAPITAL_RULE = Record(
    "CapitalRule",
    Field("before", "uint8", "NO_LETTER is any letter, SPACE the word's edge"),
    Field("letter", "uint8"),
    Field("after", "uint8"),
    Field("padding", "uint8"),
    Field("capital", "uint32", "in place of the letter's usual one"),
)
FORM = Record(
    "Form",
    Field("marks", "uint32", "two bits for each letter that can take a mark, from the word's end"),
    Field("symbols", "uint32", "class << CLASS_SHIFT | word"),
    Field("rarity", "uint8", "cost of this word among the rare words with its ending"),
    Field("cost", "uint8", "of the word model's word, without context"),
    Field("flags", "uint8"),
    Field("padding", "uint8"),
)
UNIT = Record(
    "Unit",
    Field("typed", "uint8", "", MAX_CHUNK),
    Field("standard", "uint8", "", MAX_CHUNK),
    Field("typed_length", "uint8"),
    Field("standard_length", "uint8"),
    Field("cost", "uint16", "without context"),
    Field("hopeful_cost", "uint16", "what the walk charges before it knows the context and style"),
    Field("symbol", "uint16", "in the windows' n-gram model"),
    Field("styles", "int8", "log P(unit | style) - log P(unit)", MAX_STYLES),
)
WORD_RULE = Record(
    "WordRule",
    Field("text", "uint32", "index of the standard text; the literal text follows it"),
    Field("length", "uint8"),
    Field("literal_length", "uint8"),
    Field("kind", "uint8", "a WordRuleKind"),
    Field("cost", "uint8"),
    Field("is_last", "uint32", "of the rules for one typed word"),
)
LISTING = Record(
    "Listing",
    Field("language", "uint8", "one of those that have the word; may hold LAST_LANGUAGE"),
    Field("cost", "uint8"),
)
