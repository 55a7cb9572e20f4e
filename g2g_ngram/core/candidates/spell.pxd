from .candidate cimport Expansion


cdef void spell(Expansion* expansion) noexcept nogil
cdef void spell_words(Expansion* expansion) noexcept nogil
