"""Plain-language names for what a trace holds. Every view takes its wording from here."""

from g2g_ngram.convert.result import Step
from g2g_ngram.model.rules import WORD_END, WORD_START

NOTHING = "∅"

PARTS = {
    "rules": "spelling rules",
    "sequence": "order of the rules",
    "extra_letter": "typo: extra letter",
    "missing_letter": "typo: missing letter",
    "wrong_letter": "typo: wrong letter",
    "swapped_letters": "typo: swapped letters",
    "uncovered_letter": "letter without a rule",
    "stretch": "stretched letter",
    "doubling": "doubled letter",
    "split": "split into words",
    "elision": "split at an elision",
    "join": "joined across a space",
    "number_prefix": "number before the word",
    "word_rule": "whole-word rule",
    "word_rule_probability": "likelihood of the whole-word rule",
    "abbreviation": "abbreviation",
    "listed": "in your word list",
    "frequency": "word frequency",
    "rare": "rare word",
    "rarity": "share among rare words",
    "known_spelling": "letter sequence",
    "unknown": "not in the lexicon",
    "unknown_spelling": "letter sequence of an unknown word",
    "unknown_length": "length of an unknown word",
    "laughter": "laughter",
    "foreign": "foreign word",
    "foreign_unlisted": "unknown foreign word",
    "foreign_spelling": "letter sequence of a foreign word",
    "foreign_length": "length of a foreign word",
    "foreign_short": "short foreign word",
    "leaning": "clitic",
    "style": "fit with the line's style",
    "case": "capitals as typed",
    "unknown_case": "capital on an unknown word",
    "foreign_company": "foreign words around it",
    "foreign_case": "capital on a foreign word",
    "copied_span": "copied as a whole",
    "mood": "question or statement",
    "language_model": "likelihood after the words before",
    "sentence_end": "end of the sentence",
    "classes": "word classes",
    "classes_unseen": "word classes, where the words are new together",
    "foreign_frequency": "frequency of the foreign word",
    "foreign_run": "switch of language",
    "neighbours": "effect on the rest of the line",
}

SOURCES = {
    "lexicon": "in the lexicon",
    "word rule": "whole-word rule",
    "listed": "in your word list",
    "unknown": "unknown word, spelt by the rules",
    "laughter": "laughter",
    "foreign": "foreign word, kept as typed",
    "copied": "copied",
}

WRITING = {
    "typed capital": "capital kept as typed",
    "typed capitals": "all capitals, as typed",
    "sentence capital": "capital at the start of a sentence",
    "usual case": "written in its usual case",
    "second stress": "second accent before a clitic",
    "question sign": "question mark of the standard script",
}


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
