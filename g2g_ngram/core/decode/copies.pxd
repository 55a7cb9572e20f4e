from ..candidates.entry cimport CacheEntry
from ..tables.model cimport Model
from ..text.tokens cimport Token


cdef bint is_known_word(const CacheEntry* entry) noexcept nogil
cdef float copy_score(
    const Model* model, const Token* token, const CacheEntry** entries
) noexcept nogil
