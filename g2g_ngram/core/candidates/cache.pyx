"""Remembers each token's candidates, in bounded memory that threads share without a lock.

Entries never change and are never removed. A full cache is replaced as a whole, and is freed when
the last thread lets go of it.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from .entry cimport CacheEntry

cdef enum:
    LEAST_SLOT_BITS = 17
    MOST_SLOT_BITS = 19
    WORDS_PER_SLOT = 10  # of 8 bytes: from 10 to 40 MB in all
    ARCS_PER_SLOT = 4


cdef class Cache:
    def __cinit__(self, size_t arcs):
        """A model with a small lexicon, which has few `arcs`, is meant to take little memory."""
        self.slot_bits = LEAST_SLOT_BITS
        while self.slot_bits < MOST_SLOT_BITS and arcs >> self.slot_bits >= ARCS_PER_SLOT:
            self.slot_bits += 1
        self.slots = <atomic[uint32_t]*>calloc(1 << self.slot_bits, sizeof(uint32_t))
        self.arena = <uint64_t*>malloc((WORDS_PER_SLOT << self.slot_bits) * sizeof(uint64_t))
        if not self.slots or not self.arena:
            raise MemoryError
        self.used_words.store(1)  # offset 0 marks an empty slot
        self.used_slots.store(0)

    def __dealloc__(self):
        free(self.slots)
        free(self.arena)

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
