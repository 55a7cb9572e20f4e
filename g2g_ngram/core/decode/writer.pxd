cimport cython
from libcpp.vector cimport vector

from ..tables.script cimport Char
from ..text.tokens cimport Token
from .lattice cimport Edge, Lattice

# Where an edge's text lies in the output.
cdef struct Piece:
    size_t start
    size_t end
    int writing  # a bit for each Writing


@cython.final
cdef class Writer:
    cdef Lattice lattice
    cdef vector[Char] buffer
    cdef size_t size
    cdef vector[Piece] pieces  # of the last path written

    cdef Char* room(self, size_t count) except NULL nogil
    cdef int copy(self, const Char* text, size_t count) except -1 nogil
    cdef int write_path(self, const vector[int]& path, Py_ssize_t start) except -1 nogil
    cdef int write_edge(self, const Edge* edge, bint stressed, bint goes_on) except -1 nogil
    cdef int write_marks(self, const Edge* edge, bint stressed) except -1 nogil
    cdef int write_case(self, const Token* token, Char* word, size_t length) noexcept nogil
    cdef int spell_out(self, const Edge* edge) except -1 nogil
    cdef str text(self, size_t start, size_t end)
