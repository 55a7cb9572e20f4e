from ..tables.script cimport Char
from .lattice cimport Lattice


cdef int expand_ahead(
    Lattice lattice, const Char* text, Py_ssize_t at, Py_ssize_t stop
) except -1 nogil
