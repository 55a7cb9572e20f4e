from .candidate cimport Candidate, Expansion


cdef void rank(Expansion* expansion, Candidate* candidate) noexcept nogil
cdef bint rank_paths(Expansion* expansion, int first, float margin) noexcept nogil
cdef void keep_best(Expansion* expansion) noexcept nogil
