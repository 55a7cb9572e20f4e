from .lattice cimport Edge
from .search cimport Search
from .write cimport Writer

cpdef enum Tongue:
    TYPED_TONGUE
    STANDARD_TONGUE
    FOREIGN_TONGUE
    NO_TONGUE

cdef Tongue tongue_of(const Edge* edge) noexcept nogil
cdef float agreement(Search search, size_t step) noexcept nogil
cdef float confidence(Search search, size_t step) noexcept nogil
cdef int write_json_tokens(
    Writer json, Search search, Writer output, Py_ssize_t line_start
) except -1 nogil
cdef int write_json_line(Writer json, Writer output, Writer tokens) except -1 nogil
