"""Lays a back-off model out as the two arrays that core/ngrams.pxd describes."""

import numpy as np

from g2g_ngram.core.tables.ngrams import place_continuations
from g2g_ngram.errors import InputError
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.learn.lm.kneser_ney import BackoffModel
from g2g_ngram.schema import layout

EMPTY_SLOT = 0xFFFFFFFF
MAX_SLOTS = 1 << 24
MAX_SYMBOLS = (1 << 20) - 1


def pack_ngrams(name: str, model: BackoffModel) -> dict[str, bytes]:
    return pack_with_entries(name, model)[0]


def pack_with_entries(name: str, model: BackoffModel) -> tuple[dict[str, bytes], list[Ints]]:
    """The arrays, and by order the entry that each n-gram has in them."""
    size = len(model.levels[0].symbol)
    if size > MAX_SYMBOLS:
        raise InputError(f"a language model has at most {MAX_SYMBOLS:,} words")
    entries, links, places = [], [], []
    start = 0  # of the level at hand; slots count from there
    slots: Ints = np.arange(size)
    for depth, level in enumerate(model.levels):
        cost = np.rint(-layout.ENTRY_STEPS * np.log(np.clip(level.probability, 1e-30, 1)))
        table = np.full(size, EMPTY_SLOT, np.uint32)
        table[slots] = level.symbol.astype(np.uint32) << layout.SYMBOL_SHIFT | np.minimum(
            cost, 0xFFF
        ).astype(np.uint32)
        entries.append(table)
        places.append(start + slots)
        start += size
        if depth == len(model.backoffs):
            break
        above = model.levels[depth + 1]
        counts = np.bincount(slots[above.context], minlength=size)
        sizes = counts + counts // 5
        starts = np.cumsum(sizes) - sizes
        backoff = np.full(size, layout.BACKOFF_ZERO, np.int64)
        backoff[slots] += np.rint(layout.BACKOFF_STEPS * np.log(model.backoffs[depth])).astype(int)
        links.append((start + starts) << 8 | np.clip(backoff, 0, 255))
        owner = slots[above.context]
        slots = _placed(starts[owner], starts[owner] + sizes[owner], above.symbol)
        size = int(sizes.sum())
    if start >= MAX_SLOTS:
        raise InputError("a language model has at most 13 million n-grams; prune it")
    links.append(np.array([start << 8]))
    arrays = {
        f"{name}-entries": np.concatenate(entries).astype("<u4").tobytes(),
        f"{name}-links": np.concatenate(links).astype("<u4").tobytes(),
    }
    return arrays, places


def _placed(starts: Ints, stops: Ints, symbols: Ints) -> Ints:
    columns = (column.astype(np.uint32) for column in (starts, stops, symbols))
    return np.frombuffer(place_continuations(*columns), np.uint32).astype(np.int64)
