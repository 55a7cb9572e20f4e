"""Lays a back-off model out as the two arrays that ngrams.pxd describes, and back."""

from collections.abc import Mapping

import numpy as np

from g2g_ngram.core.tables.ngrams import place_continuations
from g2g_ngram.errors import InputError
from g2g_ngram.learn.arrays import Floats, Ints, runs
from g2g_ngram.learn.lm.kneser_ney import BackoffModel, Level, places_of
from g2g_ngram.model.folder import Array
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


def unpack_ngrams(name: str, arrays: Mapping[str, Array]) -> BackoffModel:
    """A stored model, with the rounding that storing gave it."""
    entries, links = (np.frombuffer(arrays[f"{name}-{x}"], "<u4") for x in ("entries", "links"))
    starts = (links >> 8).astype(np.int64)

    def probabilities(slots: Ints) -> Floats:
        found: Floats = np.exp((entries[slots] & 0xFFF) / -layout.ENTRY_STEPS)
        return found

    slots: Ints = np.arange(starts[0])
    nothing = np.zeros(len(slots), np.int64)
    levels, backoffs = [Level(nothing, slots, nothing, probabilities(slots))], []
    while slots.max() + 1 < len(links):
        context, step = runs(starts[slots + 1] - starts[slots])
        above = starts[slots][context] + step
        is_used = entries[above] != EMPTY_SLOT
        if not is_used.any():
            break
        steps = (links[slots] & 0xFF).astype(int) - layout.BACKOFF_ZERO
        backoffs.append(np.exp(steps / layout.BACKOFF_STEPS))
        context, slots = context[is_used], above[is_used]
        symbol = (entries[slots] >> layout.SYMBOL_SHIFT).astype(np.int64)
        order = np.argsort(context << 32 | symbol, kind="stable")
        context, symbol, slots = context[order], symbol[order], slots[order]
        suffix = places_of(levels[-1], levels[-1].suffix[context], symbol)
        levels.append(Level(context, symbol, suffix, probabilities(slots)))
    return BackoffModel(levels, backoffs)


def _placed(starts: Ints, stops: Ints, symbols: Ints) -> Ints:
    columns = (column.astype(np.uint32) for column in (starts, stops, symbols))
    return np.frombuffer(place_continuations(*columns), np.uint32).astype(np.int64)
