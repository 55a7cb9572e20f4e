"""Builds the hash tables that table.pxd reads."""

from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from .arrays cimport exactly, items

cdef size_t MOST_SPARE = 1 << 22


def build_table(keys, values):
    """Packs distinct 64-bit `keys` and their 32-bit `values`. Earlier keys are found sooner."""
    cdef size_t count, index, home, at
    cdef const uint64_t* key = <const uint64_t*>items(keys, sizeof(uint64_t), &count)
    cdef const uint32_t* value = <const uint32_t*>exactly(values, sizeof(uint32_t), count)
    cdef size_t size = count + count // 2 + 1
    cdef uint64_t scrambled
    cdef vector[uint64_t] slots
    # Two keys whose home is at the very end part only in a table many times their number.
    while size < 16 * count + MOST_SPARE:
        slots.assign(size, 0)
        for index in range(count):
            scrambled = scramble(key[index])
            at = home = home_slot(scrambled, size)
            while at < size and slots[at]:
                at += 1
            if at >= min(home + MAX_PROBES, size):
                break
            slots[at] = <uint64_t>fingerprint(scrambled) << 32 | value[index]
        else:
            return (<char*>slots.data())[:size * sizeof(uint64_t)]
        size += size // 64 + 1
    raise ValueError("the keys of a table repeat")
