from .drafts cimport Expansion


cdef void walk(Expansion* expansion, int lexicon, int edits, float margin) noexcept nogil
