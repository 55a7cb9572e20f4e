from libc.stdint cimport uint8_t, uint64_t
from libcpp.unordered_set cimport unordered_set

from ..tables.script cimport Char, Script

cdef struct Span:
    Py_ssize_t end
    uint8_t reason
    uint8_t role
    uint8_t cost  # 0 for a span that is copied whatever stands around it

# Where long searches have been, with no match beyond.
ctypedef unordered_set[uint64_t] DeadEnds

cdef int find_span(
    const Script* script, const Char* text, Py_ssize_t first, Py_ssize_t start, Py_ssize_t stop,
    DeadEnds* dead_ends, Span* span,
) except -1 nogil


cdef inline bint ends_line(Char character) noexcept nogil:
    return character == c"\n" or character == c"\r"
