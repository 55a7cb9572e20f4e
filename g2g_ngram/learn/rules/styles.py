"""Learns the writers' styles: a mixture over messages that starts from the mapping's columns."""

from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints, sums_by

MIXED = "mixed"
ROUNDS = 10
STYLE_SIGHTINGS = 25.0  # what a style's column is worth for each standard chunk
SHARED = 0.03  # of each style that is the overall habit: nobody keeps to one style
MESSAGES_PRIOR = 20.0


class Styles(NamedTuple):
    shares: dict[str, float]
    probabilities: Floats  # by style and unit


def learn_styles(
    names: tuple[str, ...],
    columns: Floats,
    overall: Floats,
    chunk_of: Ints,
    message: Ints,
    unit: Ints,
) -> Styles:
    """`columns` is the mapping's P(typed | standard) by style; `message` and `unit`, the sightings.

    One more style is added, and not learned, for writers who pick among all spellings at random.
    """

    def per_chunk(weights: Floats) -> Floats:
        sums = np.stack([sums_by(chunk_of, row) for row in np.atleast_2d(weights)])
        result: Floats = sums[:, chunk_of]
        return result

    # The mapping says how a style differs, not how often a chunk is typed as one unit.
    typed_whole = per_chunk(overall)
    usual = overall / typed_whole
    columns = np.where(per_chunk(columns) > 0, columns + SHARED * usual, usual)
    columns = np.vstack([columns, np.maximum(columns.max(axis=0), usual)])
    columns /= per_chunk(columns)

    probabilities, shares = columns, np.full(len(columns), 1 / len(columns))
    for _ in range(ROUNDS if len(message) else 0):
        fit = np.stack([np.bincount(message, np.log(row)[unit]) for row in probabilities])
        belief = shares[:, None] * np.exp(fit - fit.max(axis=0))
        belief /= belief.sum(axis=0)
        counts = np.stack([sums_by(unit, row[message], len(overall)) for row in belief])
        counts[-1] = 0
        probabilities = (counts + STYLE_SIGHTINGS * columns) / (per_chunk(counts) + STYLE_SIGHTINGS)
        shares = belief.sum(axis=1) + MESSAGES_PRIOR
        shares /= shares.sum()
    return Styles(
        {name: round(float(x), 4) for name, x in zip((*names, MIXED), shares, strict=True)},
        np.minimum(probabilities * typed_whole, 1),
    )
