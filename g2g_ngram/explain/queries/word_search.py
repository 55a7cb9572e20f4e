"""Browses the lexicon and the rules for whole words, with the user's own among them."""

from typing import NamedTuple

from g2g_ngram.convert.model import Model


class FoundWord(NamedTuple):
    """`times` is the word's count in the corpus; `origin` is the line of the user's list."""

    word: str
    times: int
    origin: str


class FoundWordRule(NamedTuple):
    typed: str
    standard: str
    kind: str
    times: int
    probability: float
    origin: str


def find_words(model: Model, prefix: str) -> list[FoundWord]:
    """The words that start with `prefix`, whatever its accents: the user's, then the commonest."""
    listed = model.contents.listed_words
    stored = model.contents.lexicon.starting_with(prefix)
    counts = {word.lower(): times for word, times in stored if word.lower() in listed}
    return [
        FoundWord(word.word, counts.get(lower, 0), word.origin or "your list")
        for lower, word in listed.items()
        if model.fold(lower).startswith(model.fold(prefix))
    ] + [FoundWord(word, times, "") for word, times in stored if word.lower() not in listed]


def find_word_rules(
    model: Model, *, typed: str | None = None, standard: str | None = None, min_count: int = 0
) -> list[FoundWordRule]:
    """Abbreviations, irregular spellings and the user's fixed ones, which replace the others."""
    listed = {key: [rule] for key, rule in model.contents.listed_rules.items()}
    found = [
        FoundWordRule(
            rule.typed,
            rule.standard,
            rule.kind.name.lower().replace("_", " "),
            rule.times,
            rule.probability,
            rule.origin,
        )
        for key, rules in (model.contents.word_rules | listed).items()
        for rule in rules
        if (typed is None or key == model.fold(typed))
        and (standard is None or model.fold(rule.standard) == model.fold(standard))
        and rule.times >= min_count
    ]
    return sorted(found, key=lambda rule: (not rule.origin, -rule.times, rule.typed))
