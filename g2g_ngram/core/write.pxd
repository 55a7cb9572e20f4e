cimport cython
from libcpp.vector cimport vector

from .lattice cimport Edge, Lattice
from .script cimport Char

# What the writer did to a token, beyond spelling it.
cpdef enum Touch:
    TYPED_CAPITAL = 1
    TYPED_CAPITALS = 2
    SENTENCE_CAPITAL = 4
    USUAL_CASE = 8
    SECOND_STRESS = 16
    QUESTION_SIGN = 32

# Where an edge's text lies in the output.
cdef struct Piece:
    size_t start
    size_t end
    int touches


@cython.final
cdef class Writer:
    cdef Lattice lattice
    cdef vector[Char] buffer
    cdef size_t size
    cdef vector[Piece] pieces  # of the last path written

    cdef Char* room(self, size_t count) except NULL nogil
    cdef int copy(self, const Char* text, size_t count) except -1 nogil
    cdef int write_path(self, const vector[int]& path, Py_ssize_t start) except -1 nogil
    cdef int write_edge(self, const Edge* edge, bint stressed) except -1 nogil
    cdef int spell_out(self, const Edge* edge) except -1 nogil
    cdef str text(self, size_t start, size_t end)
