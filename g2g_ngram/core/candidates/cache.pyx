"""Remembers each token's candidates, in bounded memory that threads share without a lock.

Entries never change and are never removed. A full cache is replaced as a whole, and is freed when
the last thread lets go of it.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from .entry cimport CacheEntry


cdef class Cache:
    def __cinit__(self):
        self.slots = <atomic[uint32_t]*>calloc(SLOTS, sizeof(uint32_t))
        self.arena = <uint64_t*>malloc(ARENA_WORDS * sizeof(uint64_t))
        if not self.slots or not self.arena:
            raise MemoryError
        self.used_words.store(1)  # offset 0 marks an empty slot
        self.used_slots.store(0)

    def __dealloc__(self):
        free(self.slots)
        free(self.arena)

    cdef bint is_full(self) noexcept nogil:
        return self.used_words.load() >= ARENA_WORDS or self.used_slots.load() >= SLOTS * 3 // 4

    cdef CacheEntry* allocate(self, size_t words) noexcept nogil:
        """Room for an entry, or NULL if the cache is full."""
        if self.used_slots.fetch_add(1) >= SLOTS * 3 // 4:
            return NULL
        cdef size_t offset = self.used_words.fetch_add(words)
        return <CacheEntry*>(self.arena + offset) if offset + words <= ARENA_WORDS else NULL

    cdef void publish(self, const CacheEntry* entry) noexcept nogil:
        cdef uint32_t slot = tag_of(entry.key) | (<const uint64_t*>entry - self.arena), empty = 0
        cdef size_t at = slot_of(entry.key)
        while not self.slots[at].compare_exchange_strong(empty, slot):
            at = (at + 1) % SLOTS
            empty = 0
