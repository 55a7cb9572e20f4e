"""Plain-language names for what a trace holds. Views and messages take their wording from here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from g2g_ngram.schema import parts
from g2g_ngram.schema.layout import MARKERS
from g2g_ngram.schema.trace import Language, Source, Writing

UNIT_SEPARATOR = "·"
NOTHING = "∅"

PARTS = {part.name: part.label for part in parts.PARTS} | {
    parts.NEIGHBOURS: "effect on the rest of the line"
}
SOURCES, WRITING, LANGUAGES = (
    {member.public: member.label for member in named} for named in (Source, Writing, Language)
)
MARKER_NAMES = ("unknown word", "start", "end", "foreign word", "number", "pause", "question")
SYMBOLS = {marker: f"[{name}]" for marker, name in zip(MARKERS, MARKER_NAMES, strict=False)}
# The language model's entries for rare words, for names, after a number, and for enclitics.
SYMBOL_PATTERNS = (
    (re.compile(r"<-(.*)>"), r"[rare word in -\1]"),
    (re.compile(r"<Name-(.*)>"), r"[name in -\1]"),
    (re.compile(r"#(.+)"), r"[number]\1"),
    (re.compile(r"‿(.+)"), r"\1 [enclitic]"),
    (re.compile(r"<(.+)>"), r"[\1]"),
)
# With one of these steps, a candidate is not itself a word of the lexicon.
BUILT_WORDS = {"number": "a number and an ending", "split": "several words"}
PLAIN_STEPS = ("rule", "word end")


def kind_label(candidate: Mapping[str, Any]) -> str:
    """Where a candidate comes from, given its `as_dict`."""
    label: str = candidate["reason"] or SOURCES[candidate["source"]]
    if candidate["source"] != "lexicon":
        return label
    steps = dict.fromkeys(x["operation"] for x in candidate["rules"])
    label = next((built for step, built in BUILT_WORDS.items() if step in steps), label)
    others = [step for step in steps if step not in (*PLAIN_STEPS, *BUILT_WORDS)]
    return label + f" ({', '.join(others)})" * bool(others)


def ngram_label(words: Iterable[str], backed_off: int) -> str:
    """The words that the language model knew together, and whether it knew no longer run."""
    return " ".join(map(_symbol_label, words)) + " (new after the word before)" * bool(backed_off)


def _symbol_label(symbol: str) -> str:
    matches = (m.expand(label) for x, label in SYMBOL_PATTERNS if (m := x.fullmatch(symbol)))
    return SYMBOLS.get(symbol) or next(matches, symbol)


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
