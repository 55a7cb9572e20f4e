cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libcpp.deque cimport deque
from libcpp.vector cimport vector

from .cache cimport Cache, Entry, Reading
from .drafts cimport Draft, Expansion
from .model cimport MAX_STYLES, Model
from .options cimport Options
from .script cimport Char
from .tokens cimport ORNAMENT, STANDARD_WORD, Cursor, Token

# A reading of `span` tokens from `token` on.
cdef struct Edge:
    const Reading* reading
    float score  # without the terms that depend on the words before
    float deficit  # how far behind the token's best reading, out of context
    float style
    float copied  # the score of copying the tokens
    uint16_t token
    uint16_t span
    uint16_t rank  # among the readings of these tokens
    uint8_t kind  # its token's, or what a copied span counts as
    uint8_t reason  # why it copies


@cython.final
cdef class Lattice:
    cdef const Model* model
    cdef Cache cache
    cdef Options options
    cdef const Char* text
    cdef vector[Token] tokens
    cdef vector[const Entry*] entries  # by token; NULL for what is no word
    cdef vector[Edge] edges  # in order of their last token
    cdef float styles[MAX_STYLES]  # probabilities, given the whole stretch
    cdef Reading markers[<int>ORNAMENT + 1]  # by kind of token
    cdef deque[vector[uint64_t]] uncached
    cdef Expansion expansion

    cdef int bind(self, const Model* model) except -1
    cdef int build(self, Cursor cursor) except -1 nogil
    cdef uint64_t key_of(self, size_t first, size_t span) noexcept nogil
    cdef void expand_tokens(self, size_t first, size_t span) noexcept nogil
    cdef const Entry* entry_for(self, size_t first, size_t span) except NULL nogil
    cdef const Draft* draft_of(self, const Edge* edge) noexcept nogil
    cdef void infer_styles(self) noexcept nogil
    cdef int add_edges(
        self, const Entry* entry, size_t first, size_t span, bint must_convert
    ) except -1 nogil
    cdef float copy_score(self, size_t first) noexcept nogil
    cdef int add_copy(self, size_t first) except -1 nogil
    cdef int add_joins(self, size_t last) except -1 nogil
    cdef float foreign_company(self, int token) noexcept nogil
    cdef float score_edge(self, const Edge* edge, float* features) noexcept nogil


cdef inline bint is_word(const Edge* edge) noexcept nogil:
    """Whether the edge is a reading from the cache, and no copy or marker."""
    return edge.kind <= STANDARD_WORD
