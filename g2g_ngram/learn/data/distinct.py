"""Pairs without their repeats, so that a repeated row counts as a row with a count does."""

from collections.abc import Sequence

from g2g_ngram.files.tables import Pair


def distinct_pairs(pairs: Sequence[Pair], most: int = 0) -> list[Pair]:
    """The first row of each different pair; with `most`, an even sample of them."""
    firsts: dict[tuple[str, tuple[str, ...]], Pair] = {}
    for pair in pairs:
        firsts.setdefault((pair.typed, pair.standards), pair)
    return list(firsts.values())[:: len(firsts) // most + 1 if most else 1]
