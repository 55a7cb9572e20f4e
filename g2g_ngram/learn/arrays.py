"""The array types of training, and the few array idioms that several of its steps share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.layout import COST_STEPS

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def numbered(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, sorted, and each key's place among them. Leaner than np.unique."""
    order = np.argsort(keys)
    ordered = keys[order]
    is_new = np.append(True, ordered[1:] != ordered[:-1])[: len(keys)]
    places = np.empty(len(keys), np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return ordered[is_new], places


def sums_by(groups: Ints, weights: Floats | Ints, size: int = 0) -> Floats:
    """Each group's total weight. numpy's own types take these for integers."""
    return np.bincount(groups, weights, size).astype(float, copy=False)


def byte_costs(probabilities: Floats) -> Ints:
    costs = np.rint(-COST_STEPS * np.log(np.clip(probabilities, 1e-30, 1)))
    result: Ints = np.minimum(costs, 255).astype(np.uint8)
    return result


def runs(lengths: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths, laid end to end: each item's run, and its place in that run."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]


def keys_of(words: Sequence[str], alphabet: Alphabet) -> list[bytes]:
    """`alphabet.key` of each word, in one pass."""
    return alphabet.key("\0".join(words)).split(b"\0") if len(words) else []


def letters_of(keys: Sequence[bytes]) -> tuple[Ints, Ints]:
    """All the keys' letter codes end to end, and each key's length."""
    codes = np.frombuffer(b"".join(keys), np.uint8).astype(np.int32)
    return codes, np.fromiter(map(len, keys), np.int64, len(keys))
