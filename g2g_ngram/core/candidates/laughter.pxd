from .candidate cimport Expansion


cdef bint spell_laughter(Expansion* expansion) noexcept nogil
