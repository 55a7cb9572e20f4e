from libc.stdint cimport int8_t, uint64_t
from libcpp.vector cimport vector

from ..candidates.entry cimport CacheEntry
from ..tables.model cimport Model
from ..text.tokens cimport Token


cdef int8_t best_other_gain(
    const Model* model, const CacheEntry* entry, uint64_t key, int length
) noexcept nogil
cdef int mark_other_languages(
    const Model* model, vector[Token]& tokens, const vector[const CacheEntry*]& entries,
    int style,
) except -1 nogil
