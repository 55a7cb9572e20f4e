from .candidate cimport Candidate, Expansion


cdef float wrong_marks(const Expansion* expansion, const Candidate* candidate) noexcept nogil
cdef bint mark_new_word(const Expansion* expansion, Candidate* candidate) noexcept nogil
