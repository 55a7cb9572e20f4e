"""Adds to a stored hash table, as core/tables/hash_table.pxd lays it out.

Such a table keeps only a fingerprint of each key, so it cannot be built anew. To grow, it is
stretched: each slot becomes several, and an entry is repeated wherever its key's probe may start.
"""

import numpy as np

from g2g_ngram.learn.arrays import runs
from g2g_ngram.model.folder import Array

MAX_PROBES = 128
PERIOD = 127  # between an entry's copies. It is prime, so that those of two entries never meet.
SPACER = 2 << 32  # keeps a probe going. No key has it, since fingerprints are odd.
MOST_LOAD = 0.8
SPARE = 1000  # entries. A probe stops at the table's end, which in a small one is always near.
LOW, WHOLE = (1 << 32) - 1, (1 << 64) - 1


class OpenTable:
    """Values are costs: where there is no room, a lower one takes the place of a higher one."""

    def __init__(self, stored: Array, room: int) -> None:
        slots = np.frombuffer(stored or bytes(8), "<u8")
        used = np.flatnonzero(slots >> np.uint64(32) & np.uint64(1))
        factor = int((len(used) + room + SPARE) / MOST_LOAD / len(slots)) + 1
        factor += factor % PERIOD == 0
        if room and factor > 1:
            free = np.maximum.accumulate(np.where(slots == 0, np.arange(len(slots)), -1))
            reach = np.minimum(used - free[used], PERIOD)
            entry, copy = runs((reach * factor - 1) // PERIOD + 1)
            wider = np.repeat(np.where(slots == 0, 0, SPACER).astype("<u8"), factor)
            wider[(used[entry] + 1) * factor - 1 - copy * PERIOD] = slots[used[entry]]
            slots = wider
        self._slots: list[int] = slots.tolist()

    def get(self, key: int, default: int) -> int:
        fingerprint, probed = self._probe(key)
        found = (self._slots[at] for at in probed)
        return next((slot & LOW for slot in found if slot >> 32 == fingerprint), default)

    def put(self, key: int, value: int) -> None:
        fingerprint, probed = self._probe(key)

        def fitness(at: int) -> tuple[bool, bool, int]:
            slot = self._slots[at]
            return slot >> 32 == fingerprint, slot in (0, SPACER), slot & LOW

        is_same, is_free, cost = fitness(at := max(probed, key=fitness))
        if is_same or is_free or cost > value:
            self._slots[at] = fingerprint << 32 | value

    def packed(self) -> bytes:
        return np.array(self._slots, "<u8").tobytes()

    def _probe(self, key: int) -> tuple[int, range]:
        """The key's fingerprint, and the slots that the kernels look at."""
        key = (key ^ key >> 32) * 0x9E3779B97F4A7C15 & WHOLE
        key = (key ^ key >> 29) * 0xBF58476D1CE4E5B9 & WHOLE
        key ^= key >> 32
        home = (key >> 32) * len(self._slots) >> 32
        window = self._slots[home : home + MAX_PROBES]
        reach = window.index(0) + 1 if 0 in window else len(window)
        return key & LOW | 1, range(home, home + reach)
