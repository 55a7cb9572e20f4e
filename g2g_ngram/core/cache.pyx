"""Remembers each token's readings, in bounded memory that threads share without a lock.

Entries never change and are never removed. A full cache is replaced as a whole, and is freed when
the last thread lets go of it.
"""

from libc.math cimport expf
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy

from .arrays cimport COST_STEPS, rough_log
from .drafts cimport (
    APPLY_RULE, FROM_LAUGHTER, FROM_LEXICON, FROM_LISTED, FROM_LISTED_RULE, FROM_SPELLING,
    FROM_WORD_RULE, KEPT_FOREIGN, TAKE_NUMBER, Draft,
)
from .model cimport CAPITAL_MASK, HOST, LEANS, RARE_WORD, USUALLY_CAPITAL, Form, Model


cdef inline bint is_word_rule(const Draft* draft) noexcept nogil:
    return draft.source == FROM_WORD_RULE or draft.source == FROM_LISTED_RULE


cdef inline size_t text_size(const Draft* draft) noexcept nogil:
    return sizeof(uint32_t) if is_word_rule(draft) else draft.text_length


cdef size_t entry_words(const Expansion* expansion) noexcept nogil:
    cdef size_t size = sizeof(Entry)
    cdef int index
    for index in range(expansion.ranked_count):
        size += sizeof(Reading) + text_size(expansion.ranked[index])
    return (size + 7) // 8


cdef Doubt doubt_of(const Draft* draft) noexcept nogil:
    cdef int index
    if draft.source == FROM_SPELLING:
        return UNKNOWN_WORD
    if draft.source == KEPT_FOREIGN:
        return KEPT_WORD
    if draft.source == FROM_WORD_RULE or draft.source == FROM_LAUGHTER:
        return MENDED_WORD
    if draft.source > FROM_LISTED:
        return GIVEN_WORD
    for index in range(draft.path.step_count):
        if draft.path.steps[index].operation != APPLY_RULE:
            return MENDED_WORD
    return UNCOMMON_WORD if draft.path.forms[0].flags & RARE_WORD else COMMON_WORD


cdef bint is_exact(const Draft* draft) noexcept nogil:
    cdef int index
    for index in range(draft.path.step_count):
        if draft.path.steps[index].operation not in (APPLY_RULE, TAKE_NUMBER):
            return False
    return draft.source <= FROM_LISTED or is_word_rule(draft)


cdef void fill_reading(Reading* reading, const Draft* draft) noexcept nogil:
    cdef const Form* form = draft.path.forms[0]
    cdef int index
    reading.score = draft.score
    reading.estimate = draft.estimate
    reading.length = draft.text_length
    reading.source = draft.source
    reading.word_count = draft.path.word_count
    reading.flags = form.flags & ~HOST
    reading.mood = form.mood
    reading.capitals = 0
    reading.doubt = doubt_of(draft)
    reading.is_exact = is_exact(draft)
    memcpy(reading.styles, draft.styles, MAX_STYLES)
    memcpy(reading.foreign_costs, draft.foreign_costs, 2)
    for index in range(draft.path.word_count):
        form = draft.path.forms[index]
        reading.symbols[index] = form.symbols
        reading.capitals |= (form.flags & CAPITAL_MASK >= USUALLY_CAPITAL) << index
    if draft.source <= FROM_LISTED:
        reading.flags |= form.flags & HOST
    elif not is_word_rule(draft):
        reading.flags &= CAPITAL_MASK
        reading.capitals *= draft.source == FROM_SPELLING
    if draft.source != FROM_LEXICON:
        reading.flags &= ~LEANS


cdef void weigh_styles(Entry* entry, const Model* model) noexcept nogil:
    cdef const Reading* readings = readings_of(entry)
    cdef float likelihoods[MAX_STYLES]
    cdef float share, most = 1e-30
    cdef int style
    cdef uint32_t index
    for style in range(MAX_STYLES):
        likelihoods[style] = 1e-30
        entry.evidence[style] = 0
    for index in range(entry.count):
        share = expf(min(readings[index].estimate - readings[0].estimate, 0))
        for style in range(model.styles):
            likelihoods[style] += share * model.exp_steps[<uint8_t>readings[index].styles[style]]
            most = max(most, likelihoods[style])
    for style in range(model.styles):
        entry.evidence[style] = <int>max(
            COST_STEPS * rough_log(likelihoods[style] / most) - 0.5, -48
        )


cdef void fill_entry(Entry* entry, uint64_t key, const Expansion* expansion) noexcept nogil:
    cdef Reading* readings = <Reading*>(entry + 1)
    cdef char* text = <char*>(readings + expansion.ranked_count)
    cdef const Draft* draft
    cdef uint32_t rule
    cdef int index
    entry.key = key
    entry.open_cost = expansion.open_cost
    entry.count = expansion.ranked_count
    entry.styles_differ = False
    for index in range(expansion.ranked_count):
        draft = expansion.ranked[index]
        fill_reading(&readings[index], draft)
        entry.styles_differ |= memcmp(draft.styles, readings[0].styles, MAX_STYLES) != 0
        readings[index].text = text - <char*>&readings[index]
        if is_word_rule(draft):
            rule = draft.word_rule - (
                expansion.model.lexicons[draft.source == FROM_LISTED_RULE].word_rules
            )
            memcpy(text, &rule, sizeof(rule))
        else:
            memcpy(text, draft.text, draft.text_length)
        text += text_size(draft)
    weigh_styles(entry, expansion.model)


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

    cdef Entry* allocate(self, size_t words) noexcept nogil:
        """Room for an entry, or NULL if the cache is full."""
        if self.used_slots.fetch_add(1) >= SLOTS * 3 // 4:
            return NULL
        cdef size_t offset = self.used_words.fetch_add(words)
        return <Entry*>(self.arena + offset) if offset + words <= ARENA_WORDS else NULL

    cdef void publish(self, const Entry* entry) noexcept nogil:
        cdef uint32_t slot = tag_of(entry.key) | (<const uint64_t*>entry - self.arena), empty = 0
        cdef size_t at = slot_of(entry.key)
        while not self.slots[at].compare_exchange_strong(empty, slot):
            at = (at + 1) % SLOTS
            empty = 0
