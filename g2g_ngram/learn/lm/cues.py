"""Cues: what the words of a sentence say about which of two words stands in it.

For each contested pair, a logistic regression tells the second word from the first. Its features
are the words at each place near them. The n-gram models see only two words to either side.
"""

import lzma
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.core.tables.model import key_of_cue
from g2g_ngram.learn.arrays import Floats, Ints, numbered, sums_by
from g2g_ngram.learn.lm.kneser_ney import END, START
from g2g_ngram.model.alphabet import table_of
from g2g_ngram.schema.layout import CUE_REACH, CUE_STEPS, FAR_CUE, QUESTION_FORM

COLUMNS = ("word", "against", "place", "cue", "weight", "seen")
MOST_EXAMPLES = 40_000  # of each word
LEAST_EXAMPLES = 30
LEAST_SEEN = 4
MOST_CUES = 800  # for a pair
ROUNDS = 30
FIRMNESS = 3.0
# The features of an example overlap, so each may take only a part of its own best step.
DAMPING = 0.3


class Cue(NamedTuple):
    """Words are the word model's symbols. `place` is 0 for the weight of the word itself."""

    word: int
    against: int
    place: int
    cue: int
    weight: float
    seen: int


def learn_cues(text: Ints, tokens: Sequence[str], contested: Sequence[str]) -> list[Cue]:
    """`contested` has pairs such as "ότι/ό,τι". One that the text seldom has gets no cues."""
    wanted = {word for pair in contested for word in pair.split("/")}
    symbols = {token: symbol for symbol, token in enumerate(tokens) if token in wanted}
    pairs = ([symbols.get(word, -1) for word in pair.split("/")] for pair in contested)
    return [cue for first, second in pairs for cue in _cues_for(text, first, second)]


def compile_cues(cues: Sequence[Cue]) -> bytes:
    steps = (int(np.clip(round(CUE_STEPS * x.weight), -127, 127)) & 0xFF for x in cues)
    return table_of(zip((key_of_cue(x.word, x.place, x.cue) for x in cues), steps, strict=True))


def cues_as_table(cues: Sequence[Cue], tokens: Sequence[str]) -> bytes:
    def row(x: Cue) -> tuple[str, ...]:
        far = "before" if x.place < 0 else "after"
        place = far if abs(x.place) == FAR_CUE else f"{x.place:+}" if x.place else "itself"
        cue = tokens[x.cue] if x.place else ""
        return tokens[x.word], tokens[x.against], place, cue, f"{x.weight:.2f}", str(x.seen)

    rows = (COLUMNS, *map(row, cues))
    return lzma.compress("".join("\t".join(row) + "\n" for row in rows).encode())


def _cues_for(text: Ints, first: int, second: int) -> Iterator[Cue]:
    found = [np.flatnonzero(text == word) for word in (first, second)]
    if min(map(len, found)) < LEAST_EXAMPLES:
        return
    found = [at[:: len(at) // MOST_EXAMPLES + 1] for at in found]
    is_second = np.repeat([0.0, 1.0], list(map(len, found)))
    example, keys = _features(text, np.concatenate(found))
    features, feature = numbered(keys)
    seen = np.bincount(feature)
    # The word model has the two words' frequencies, so the cues start from these odds.
    prior = np.log(len(found[1]) / len(found[0]))

    def fitted(is_used: np.ndarray) -> Floats:
        at = is_used[feature]
        return _fit(example[at], feature[at], len(features), is_second, prior)

    strength = np.abs(fitted(seen >= LEAST_SEEN)) * np.sqrt(seen)
    strength[features == FAR_CUE << 32] = np.inf
    chosen = np.argsort(-strength, kind="stable")[: min(MOST_CUES, np.count_nonzero(strength))]
    weights = fitted(np.isin(np.arange(len(features)), chosen))
    for at in chosen.tolist():
        place, cue = divmod(int(features[at]), 1 << 32)
        yield Cue(second, first, place - FAR_CUE, cue, float(weights[at]), int(seen[at]))


def _features(text: Ints, at: Ints) -> tuple[Ints, Ints]:
    """For each feature that an example has: the example, and place << 32 | word."""
    examples, keys = [np.arange(len(at))], [np.full(len(at), FAR_CUE << 32)]
    for side in (-1, 1):
        inside = np.arange(len(at))
        for distance in range(1, CUE_REACH + 1):
            words = text[at[inside] + side * distance].astype(np.int64)
            examples.append(inside)
            keys.append(FAR_CUE + side * min(distance, FAR_CUE) << 32 | words)
            inside = inside[~np.isin(words, (START, END, QUESTION_FORM))]
    return np.concatenate(examples), np.concatenate(keys)


def _fit(example: Ints, feature: Ints, size: int, wanted: Floats, prior: float) -> Floats:
    weights = np.zeros(size)
    for _ in range(ROUNDS):
        believed = 1 / (1 + np.exp(-prior - sums_by(example, weights[feature], len(wanted))))
        gradient = sums_by(feature, (believed - wanted)[example], size) + FIRMNESS * weights
        curvature = sums_by(feature, (believed * (1 - believed))[example], size) + FIRMNESS
        weights -= DAMPING * np.clip(gradient / curvature, -2, 2)
    return weights
