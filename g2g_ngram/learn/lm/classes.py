"""Word classes, learned from the words' neighbours."""

import numpy as np

from g2g_ngram.core.training.cluster import exchange
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.learn.lm.kneser_ney import START
from g2g_ngram.schema.layout import MARKERS

ROUNDS = 5


def learn_classes(text: Ints, symbols: int, classes: int) -> Ints:
    """A class for each symbol. The markers keep their own numbers, and one class each."""
    left, right = text[:-1].astype(np.int64), text[1:].astype(np.int64)
    counted = (right != START) & (left != right)
    pairs, counts = np.unique(left[counted] * symbols + right[counted], return_counts=True)
    left, right = np.divmod(pairs, symbols)

    def neighbours(own: Ints, other: Ints) -> tuple[Ints, ...]:
        order = np.argsort(own, kind="stable")
        starts = np.append(0, np.cumsum(np.bincount(own, minlength=symbols)))
        return tuple(column.astype(np.int32) for column in (starts, other[order], counts[order]))

    # The commonest words each found a class, and the rest start together in the last.
    initial = np.minimum(np.arange(symbols), classes - 1).astype(np.int32)
    found = exchange(
        initial, neighbours(right, left), neighbours(left, right), classes, len(MARKERS), ROUNDS
    )
    return np.frombuffer(found, np.int32)
