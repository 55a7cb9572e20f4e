"""Plain-language names for what a trace holds. Views and messages take their wording from here."""

from collections.abc import Iterable, Sequence

from g2g_ngram.schema import parts
from g2g_ngram.schema.trace import Language, Source, Writing

UNIT_SEPARATOR = "·"
NOTHING = "∅"

PARTS = {part.name: part.label for part in parts.PARTS} | {
    parts.NEIGHBOURS: "effect on the rest of the line"
}
SOURCES, WRITING, LANGUAGES = (
    {member.public: member.label for member in named} for named in (Source, Writing, Language)
)


def part_label(name: str) -> str:
    return PARTS.get(name, name.replace("_", " "))


def side_label(letters: str) -> str:
    """One side of a rule, with nothing and spaces made visible."""
    return letters.replace(" ", "␣") or NOTHING


def context_label(before: str, after: str) -> str:
    """A context as phonologists write it: `^_α` is at a word's start, before α."""
    return f"{before}_{after}" if before or after else ""


def window_label(units: Iterable[Sequence[str]], before: str = "", after: str = "") -> str:
    """A window as `^th·a → θ·α`, with any edge of the word on its typed side."""
    typed, standard = (
        UNIT_SEPARATOR.join(map(side_label, side)) for side in zip(*units, strict=True)
    )
    return f"{before}{typed}{after} → {standard}"
