"""Tells a corpus's abbreviations, such as "δηλ.", from the words that end its sentences."""

from collections.abc import Sequence

import numpy as np

from g2g_ngram.learn.arrays import Ints
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.schema.layout import (
    END_SYMBOL,
    MARKERS,
    NUMBER_FORM,
    PAUSE_FORM,
    START_SYMBOL,
    UNKNOWN_SYMBOL,
)

LEAST_SIGHTINGS = 2


def settle_dots(text: Ints, ids: dict[str, int], orthography: Orthography) -> Ints:
    """In `text`, words still have their full stops. Those of abbreviations alone keep them.

    An abbreviation is seldom seen without its stop. Besides, it lacks the stress that a word
    has, or the sentence goes on after it. `ids` grows by the words that lose their stop.
    """
    words = list(ids)
    counts = np.bincount(text, minlength=len(words))
    goes_on = np.array([word[0].islower() for word in words])
    goes_on[[NUMBER_FORM, PAUSE_FORM]] = True
    going_on = np.bincount(text[:-1][goes_on[text[1:]]], minlength=len(words))
    settled = np.arange(len(words), dtype=np.int32)
    for index in _dotted(words, counts):
        word, seen = words[index][:-1], counts[index]
        has_pieces = "." in word
        plain = ids.get(word, len(words))
        is_usual = seen >= LEAST_SIGHTINGS and (plain >= len(words) or seen > counts[plain])
        if orthography.has_stress(word) or (word.isupper() and not has_pieces):
            is_usual &= seen > LEAST_SIGHTINGS and going_on[index] > 0.75 * seen
        if not is_usual:
            settled[index] = UNKNOWN_SYMBOL if has_pieces else ids.setdefault(word, len(ids))
    ends = 1 + np.flatnonzero((settled[text] != text) & (settled[text] != UNKNOWN_SYMBOL))
    ends = ends[text[ends] != END_SYMBOL]
    return np.insert(
        settled[text], np.repeat(ends, 2), np.tile([END_SYMBOL, START_SYMBOL], len(ends))
    )


def _dotted(words: Sequence[str], counts: Ints) -> list[int]:
    return [x for x in np.flatnonzero(counts).tolist() if x >= len(MARKERS) and words[x][-1] == "."]
