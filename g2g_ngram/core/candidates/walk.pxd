from .candidate cimport Expansion


cdef void walk(Expansion* expansion, int lexicon, int typos, float margin) noexcept nogil
