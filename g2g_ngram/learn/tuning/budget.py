"""Prunes a model to a size in bytes, by lowering the recipe's limits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.recipe import Recipe

FIXED_BYTES = 600_000  # character tables, rules and manifest
MANIFEST_BYTES = 20_000
# For each limit: its share of the rest, and about how many bytes an item takes in all files.
SHARES = {
    "vocabulary": (0.29, 43),
    "words": (0.30, 14),
    "ngrams": (0.23, 9),
    "class_ngrams": (0.06, 8),
    "spelling_ngrams": (0.06, 9),
    "foreign_words": (0.04, 21),
    "other_words": (0.02, 560),  # for some 30 lists
}
SCALES = (1, 0.9, 0.75, 0.55, 0.3, 0.05)


def shrinking(recipe: Recipe) -> Iterator[Recipe]:
    """Ever smaller recipes, to be tried until the model of one fits `recipe.size`."""
    if not recipe.size:
        yield recipe
    for scale in SCALES if recipe.size > FIXED_BYTES else ():
        room = scale * (recipe.size - FIXED_BYTES)
        limits: dict[str, Any] = {
            name: min(getattr(recipe, name), max(int(room * share / each), 1))
            for name, (share, each) in SHARES.items()
        }
        yield replace(recipe, **limits)
    raise InputError(f"no model of these sources fits in {recipe.size:,} bytes; allow more")


def fits(files: dict[str, bytes], size: int) -> bool:
    return sum(map(len, files.values())) + MANIFEST_BYTES <= size
