"""Adds the user's foreign words to those that the base leaves as they are."""

from collections import Counter
from collections.abc import Mapping

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.learn.adapt.base import Base, probability_of
from g2g_ngram.learn.adapt.material import Material
from g2g_ngram.learn.adapt.open_table import OpenTable
from g2g_ngram.learn.lexicon.foreign import FALSE_FRIEND, MOST_GENERAL
from g2g_ngram.schema.layout import FOREIGN_FORM, byte_cost

LIST_SHARE = 0.3
MOST_BORROWED = 3e-3
MOST_ADDED = 100_000
UNLISTED = 0xFFFF


def foreign_arrays(
    base: Base,
    material: Material,
    seen: Mapping[str, float],
    converted: Counter[str],
    base_sightings: float,
    script: ScriptTables,
) -> dict[str, bytes]:
    """`seen` counts the text's foreign words, beside the base's sightings of words of any kind."""
    total = sum(seen.values()) + base_sightings * base.token_probability[FOREIGN_FORM]
    entering = {word: min(count / total, MOST_BORROWED) for word, count in seen.items()}
    running = dict(entering)
    for lists, is_general in ((material.foreign, True), (material.borrowed, False)):
        for counts, _ in lists:
            # A language's commonest words are seldom borrowed; a list with no counts has no such.
            most = MOST_GENERAL if is_general and len(set(counts.values())) > 1 else MOST_BORROWED
            each = LIST_SHARE / (sum(counts.values()) or 1)
            for word, count in counts.items():
                word = word.lower()
                entering[word] = max(entering.get(word, 0), min(each * count, most))
                running[word] = max(running.get(word, 0), min(each * count, MOST_BORROWED))
    words = sorted(running, key=lambda word: (-running[word], word))[:MOST_ADDED]
    table = OpenTable(base.arrays["foreign-words"], len(words))
    for word in words:
        costs = table.get(key := script.word_key(word), UNLISTED)
        first = byte_cost(float(probability_of(costs >> 8)) + entering[word])
        table.put(key, first << 8 | byte_cost(float(probability_of(costs & 0xFF)) + running[word]))
    for word, count in converted.items():
        costs = table.get(key := script.word_key(word), UNLISTED)
        if costs != UNLISTED and count > seen.get(word, 0):
            table.put(key, max(costs >> 8, byte_cost(FALSE_FRIEND)) << 8 | costs & 0xFF)
    return {"foreign-words": table.packed()}
