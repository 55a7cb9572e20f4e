from libc.stdint cimport uint32_t, uint64_t
from libcpp.atomic cimport atomic, memory_order_acquire

from ..tables.arrays cimport prefetch
from .entry cimport CacheEntry

cdef enum:
    OFFSET_MASK = 0x7FFFFF

cdef class Cache:
    cdef object memory
    cdef atomic[uint32_t]* slots  # top bits of the key | offset in the arena
    cdef uint64_t* arena  # touched only as it fills
    cdef int slot_bits
    cdef atomic[size_t] used_words
    cdef atomic[size_t] used_slots

    cdef bint is_full(self) noexcept nogil
    cdef CacheEntry* allocate(self, size_t words) noexcept nogil
    cdef void publish(self, const CacheEntry* entry) noexcept nogil


cdef inline uint32_t tag_of(uint64_t key) noexcept nogil:
    return <uint32_t>key & ~<uint32_t>OFFSET_MASK


cdef inline size_t slot_of(Cache cache, uint64_t key) noexcept nogil:
    return key >> (64 - cache.slot_bits)


cdef inline size_t next_slot(Cache cache, size_t at) noexcept nogil:
    return (at + 1) & ((<size_t>1 << cache.slot_bits) - 1)


cdef inline void prefetch_entry(Cache cache, uint64_t key) noexcept nogil:
    cdef uint32_t slot = cache.slots[slot_of(cache, key)].load(memory_order_acquire)
    prefetch(cache.arena + (slot & OFFSET_MASK))
    prefetch(cache.arena + (slot & OFFSET_MASK) + 8)


cdef inline bint may_be_cached(Cache cache, uint64_t key) noexcept nogil:
    """Goes by the slots alone, which are far likelier than the entries to be at hand."""
    cdef size_t at = slot_of(cache, key)
    cdef uint32_t slot = cache.slots[at].load(memory_order_acquire)
    while slot and tag_of(slot) != tag_of(key):
        at = next_slot(cache, at)
        slot = cache.slots[at].load(memory_order_acquire)
    return slot != 0


cdef inline const CacheEntry* cached(Cache cache, uint64_t key) noexcept nogil:
    cdef size_t at = slot_of(cache, key)
    cdef uint32_t slot = cache.slots[at].load(memory_order_acquire)
    cdef const CacheEntry* entry
    while slot:
        entry = <const CacheEntry*>(cache.arena + (slot & OFFSET_MASK))
        if tag_of(slot) == tag_of(key) and entry.key == key:
            return entry
        at = next_slot(cache, at)
        slot = cache.slots[at].load(memory_order_acquire)
    return NULL
