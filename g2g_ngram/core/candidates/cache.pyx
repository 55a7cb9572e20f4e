"""Remembers each token's candidates, in bounded memory that threads share without a lock.

Entries never change and are never removed. A full cache is replaced as a whole, and is freed when
the last thread lets go of it.
"""

import mmap

from libc.stdint cimport uint32_t, uint64_t

from ..tables.arrays cimport items
from .entry cimport CacheEntry

cdef enum:
    LEAST_SLOT_BITS = 13
    MOST_SLOT_BITS = 19
    WORDS_PER_SLOT = 9  # of 8 bytes
    SLOT_BYTES = 4 + 8 * WORDS_PER_SLOT


cdef class Cache:
    def __cinit__(self, float megabytes):
        self.slot_bits = MOST_SLOT_BITS
        while self.slot_bits > LEAST_SLOT_BITS and SLOT_BYTES << self.slot_bits > 1e6 * megabytes:
            self.slot_bits -= 1
        # A map of its own goes back to the system when freed, which the heap's memory may not.
        cdef size_t size = 0, slots = <size_t>1 << self.slot_bits
        self.memory = mmap.mmap(-1, slots * SLOT_BYTES, access=mmap.ACCESS_COPY)
        self.slots = <atomic[uint32_t]*>items(self.memory, 1, &size)
        self.arena = <uint64_t*>(self.slots + slots)
        self.used_words.store(1)  # offset 0 marks an empty slot
        self.used_slots.store(0)

    cdef bint is_full(self) noexcept nogil:
        return self.used_words.load() >= <size_t>WORDS_PER_SLOT << self.slot_bits or (
            self.used_slots.load() >= <size_t>3 << self.slot_bits - 2
        )

    cdef CacheEntry* allocate(self, size_t words) noexcept nogil:
        """Room for an entry, or NULL if the cache is full."""
        if self.used_slots.fetch_add(1) >= <size_t>3 << self.slot_bits - 2:
            return NULL
        cdef size_t offset = self.used_words.fetch_add(words)
        if offset + words > <size_t>WORDS_PER_SLOT << self.slot_bits:
            return NULL
        return <CacheEntry*>(self.arena + offset)

    cdef void publish(self, const CacheEntry* entry) noexcept nogil:
        cdef uint32_t slot = tag_of(entry.key) | (<const uint64_t*>entry - self.arena), empty = 0
        cdef size_t at = slot_of(self, entry.key)
        while not self.slots[at].compare_exchange_strong(empty, slot):
            at = next_slot(self, at)
            empty = 0
