from .candidate cimport Expansion


cdef int open_speller(Expansion* expansion) except -1
cdef void close_speller(Expansion* expansion) noexcept
cdef void spell(Expansion* expansion) noexcept nogil
cdef void spell_words(Expansion* expansion) noexcept nogil
