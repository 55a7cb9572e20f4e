# A read-only hash table from 64-bit keys to 32-bit values.
# A slot holds a fingerprint of the key above the value; 0 is an empty slot.

from libc.stdint cimport uint32_t, uint64_t

from .arrays cimport items

cdef enum:
    MAX_PROBES = 128

cdef struct Table:
    const uint64_t* slots
    size_t size


cdef inline int open_table(Table* table, object array) except -1:
    table.slots = <const uint64_t*>items(array, sizeof(uint64_t), &table.size)
    return 0


cdef inline uint64_t scramble(uint64_t key) noexcept nogil:
    key = (key ^ (key >> 32)) * 0x9E3779B97F4A7C15ULL
    key = (key ^ (key >> 29)) * 0xBF58476D1CE4E5B9ULL
    return key ^ (key >> 32)


cdef inline size_t home_slot(uint64_t scrambled, size_t size) noexcept nogil:
    return ((scrambled >> 32) * size) >> 32


cdef inline uint32_t fingerprint(uint64_t scrambled) noexcept nogil:
    return <uint32_t>scrambled | 1


cdef inline bint look_up(const Table* table, uint64_t key, uint32_t* value) noexcept nogil:
    cdef uint64_t scrambled = scramble(key), slot
    cdef size_t at = home_slot(scrambled, table.size)
    cdef size_t stop = min(at + MAX_PROBES, table.size)
    while at < stop:
        slot = table.slots[at]
        if slot >> 32 == fingerprint(scrambled):
            value[0] = <uint32_t>slot
            return True
        if not slot:
            break
        at += 1
    return False
