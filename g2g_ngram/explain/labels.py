"""Plain-language names for what a trace holds. Every view takes its wording from here."""

from g2g_ngram.convert.result import Step
from g2g_ngram.model.rules import WORD_END, WORD_START
from g2g_ngram.schema import parts
from g2g_ngram.schema.parts import NEIGHBOURS
from g2g_ngram.schema.trace import Language, Source, Writing

NOTHING = "∅"

PARTS = {part.name: part.label for part in parts.PARTS} | {
    NEIGHBOURS: "effect on the rest of the line"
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


def step_context(step: Step) -> str:
    """Where a step's rule applies, or the kind of edit that the step is."""
    if step.operation != "rule":
        return step.operation
    if (step.before, step.after) == (WORD_START, WORD_END):
        return "whole word"
    return context_label(step.before, step.after)
