cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from ..tables.ngrams cimport State
from .lattice cimport Edge, Lattice

# All that later words' scores can depend on.
cdef struct Context:
    State words
    State classes
    uint32_t flags

cdef struct Hypothesis:
    Context context
    float score
    int previous
    int edge

# One way from a hypothesis to a later one.
cdef struct Link:
    int source
    int target
    int edge
    float score


@cython.final
cdef class Search:
    cdef Lattice lattice
    cdef vector[Hypothesis] hypotheses
    cdef vector[int] starts  # hypotheses[starts[n]:starts[n + 1]] have read n tokens
    cdef vector[float] bests  # by tokens read
    cdef vector[float] floors  # by tokens read: a hypothesis below this is not extended
    cdef vector[float] scratch
    cdef vector[int] path  # the best path's edges

    # Filled only for a trace
    cdef vector[Link] links
    cdef vector[float] ahead  # by hypothesis: the best score from there to the end
    cdef vector[int] next_links  # by hypothesis: the first link of that best way
    cdef vector[float] posteriors  # by edge

    cdef int run(self, bint traced) except -1 nogil
    cdef int extend(self, int edge, bint traced) except -1 nogil
    cdef int close_position(self) except -1 nogil
    cdef float score_link(
        self, Context* context, const Edge* edge, float* parts, uint32_t* orders
    ) noexcept nogil
    cdef int look_back(self) except -1 nogil
