from .candidate cimport Expansion


cdef void walk(Expansion* expansion, int lexicon, int typos, float margin) noexcept nogil
cdef void build_words(Expansion* expansion, float margin) noexcept nogil
