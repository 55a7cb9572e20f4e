from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.atomic cimport atomic, memory_order_acquire

from .arrays cimport Letter, prefetch
from .drafts cimport MAX_WORDS, Expansion
from .model cimport MAX_STYLES

cdef enum:
    SLOT_BITS = 19
    SLOTS = 1 << SLOT_BITS
    ARENA_WORDS = 5 << 20  # of 8 bytes: 40 MB, touched only as it fills
    OFFSET_MASK = 0x7FFFFF

# The groups of readings whose confidence is calibrated apart.
cdef enum Doubt:
    COMMON_WORD
    UNCOMMON_WORD
    MENDED_WORD
    UNKNOWN_WORD
    KEPT_WORD
    GIVEN_WORD

# What the search and the writer need of a draft.
cdef struct Reading:
    float score
    float estimate
    uint32_t symbols[MAX_WORDS]
    int8_t styles[MAX_STYLES]
    uint16_t text  # offset of the letters from this reading; of a word rule's index, if it is one
    uint8_t length
    uint8_t source
    uint8_t word_count
    uint8_t flags  # the first word's, but HOST is the last word's
    uint8_t capitals  # a bit for each word that usually has one
    uint8_t doubt
    int8_t mood
    uint8_t foreign_costs[2]
    uint8_t is_exact  # known words, typed without a slip

# In memory an entry's readings follow it, and their letters follow them.
cdef struct Entry:
    uint64_t key
    float open_cost
    uint16_t count
    uint8_t styles_differ  # between the readings; else style cannot choose among them
    int8_t other_gain  # the most that the token gains as a word of another language
    int8_t evidence[MAX_STYLES]  # log likelihood of the token in each style, less the best

cdef size_t entry_words(const Expansion* expansion) noexcept nogil
cdef void fill_entry(Entry* entry, uint64_t key, const Expansion* expansion) noexcept nogil


cdef inline const Reading* readings_of(const Entry* entry) noexcept nogil:
    return <const Reading*>(entry + 1)


cdef inline const Letter* letters_of(const Reading* reading) noexcept nogil:
    return <const Letter*>reading + reading.text


cdef class Cache:
    cdef atomic[uint32_t]* slots  # top bits of the key | offset in the arena
    cdef uint64_t* arena
    cdef atomic[size_t] used_words
    cdef atomic[size_t] used_slots

    cdef bint is_full(self) noexcept nogil
    cdef Entry* allocate(self, size_t words) noexcept nogil
    cdef void publish(self, const Entry* entry) noexcept nogil


cdef inline uint32_t tag_of(uint64_t key) noexcept nogil:
    return <uint32_t>key & ~<uint32_t>OFFSET_MASK


cdef inline size_t slot_of(uint64_t key) noexcept nogil:
    return key >> (64 - SLOT_BITS)


cdef inline void prefetch_entry(Cache cache, uint64_t key) noexcept nogil:
    cdef uint32_t slot = cache.slots[slot_of(key)].load(memory_order_acquire)
    prefetch(cache.arena + (slot & OFFSET_MASK))
    prefetch(cache.arena + (slot & OFFSET_MASK) + 8)


cdef inline const Entry* cached(Cache cache, uint64_t key) noexcept nogil:
    cdef size_t at = slot_of(key)
    cdef uint32_t slot = cache.slots[at].load(memory_order_acquire)
    cdef const Entry* entry
    while slot:
        entry = <const Entry*>(cache.arena + (slot & OFFSET_MASK))
        if tag_of(slot) == tag_of(key) and entry.key == key:
            return entry
        at = (at + 1) % SLOTS
        slot = cache.slots[at].load(memory_order_acquire)
    return NULL
