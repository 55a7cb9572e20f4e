from ..schema cimport Language
from .lattice cimport Edge
from .search cimport Search


cdef Language language_of(Search search, const Edge* edge) noexcept nogil
cdef float agreement(Search search, size_t step) noexcept nogil
cdef float confidence(Search search, size_t step) noexcept nogil
