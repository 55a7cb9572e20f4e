from ..candidates.entry cimport CacheEntry
from ..tables.model cimport Model


cdef bint may_be_one_word(const Model* model, const CacheEntry** entries) noexcept nogil
