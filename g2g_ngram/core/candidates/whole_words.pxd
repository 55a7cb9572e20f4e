from libc.stdint cimport uint64_t

from .candidate cimport Candidate, Expansion


cdef bint add_word_rules(Expansion* expansion, int source, uint64_t key) noexcept nogil
cdef Candidate* add_foreign(Expansion* expansion, uint64_t key) noexcept nogil
cdef void score_unlisted(Expansion* expansion, Candidate* candidate) noexcept nogil
