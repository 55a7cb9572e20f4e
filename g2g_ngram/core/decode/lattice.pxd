cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.deque cimport deque
from libcpp.vector cimport vector

from ..candidates.cache cimport Cache
from ..candidates.candidate cimport Candidate, Expansion
from ..candidates.entry cimport CacheEntry, Cached
from ..schema cimport MAX_STYLES
from ..tables.model cimport Model
from ..tables.script cimport Char
from ..text.tokens cimport ALL_CAPITALS, AS_MIXED, ORNAMENT, STANDARD_WORD, Cursor, Judge, Token

# The fields of schema.options.KernelOptions that the kernels read.
cdef struct Options:
    int capitals
    bint keep_punctuation
    bint keep_abbreviations
    bint restore_accents

# A candidate of `span` tokens from `token` on.
cdef struct Edge:
    const Cached* candidate
    float score  # without the terms that depend on the words before
    float deficit  # how far behind the token's best candidate, out of context
    float style
    float copied  # the score of copying the tokens
    uint16_t token
    uint16_t span
    uint16_t rank  # among the candidates of these tokens
    uint8_t kind  # its token's, or what a copied span counts as
    uint8_t reason  # why it copies


@cython.final
cdef class Lattice(Judge):
    cdef const Model* model
    cdef Cache cache
    cdef Options options
    cdef const Char* text
    cdef vector[Token] tokens
    cdef vector[const CacheEntry*] entries  # by token; NULL for what is no word
    cdef vector[Edge] edges  # in order of their last token
    cdef float styles[MAX_STYLES]  # probabilities, given the whole segment
    cdef Cached markers[<int>ORNAMENT + 1]  # by kind of token
    cdef deque[vector[uint64_t]] uncached
    cdef vector[uint32_t] likeliest  # by token: its likeliest word out of context, as a cue
    cdef Expansion expansion
    cdef Py_ssize_t expanded[2]  # the start and end of the text that `expansion` is of

    cdef int bind(self, const Model* model) except -1
    cdef int build(self, Cursor cursor) except -1 nogil
    cdef Token spanning(self, size_t first, size_t span) noexcept nogil
    cdef void expand_token(self, const Token* token) noexcept nogil
    cdef const CacheEntry* entry_for(self, const Token* token) except NULL nogil
    cdef const Candidate* candidate_of(self, const Edge* edge) noexcept nogil
    cdef int infer_styles(self) noexcept nogil
    cdef int add_edges(
        self, const CacheEntry* entry, size_t first, size_t span, bint must_convert
    ) except -1 nogil
    cdef int add_copy(self, size_t first) except -1 nogil
    cdef int add_joins(self, size_t last) except -1 nogil
    cdef int add_dotted(self, size_t last) except -1 nogil
    cdef bint is_lone_habit(self, const Edge* edge) noexcept nogil
    cdef float foreign_company(self, int token) noexcept nogil
    cdef float score_edge(self, const Edge* edge, float* parts) noexcept nogil


cdef inline uint64_t key_of(const Token* token, const Options* options) noexcept nogil:
    """The token's key in the cache. It differs from its own only in the lowest bits."""
    return token.key ^ (
        options.keep_abbreviations | (token.shape == ALL_CAPITALS) << 1 | token.mode << 2
    )


cdef inline bint is_dotted(Lattice lattice, const Edge* edge) noexcept nogil:
    """Whether the edge is an abbreviation or an acronym, with its full stops."""
    return is_word(edge) and lattice.tokens[edge.token + edge.span - 1].kind > STANDARD_WORD


cdef inline bint keeps_standard(Lattice lattice, const Edge* edge) noexcept nogil:
    """Whether the edge is of standard text, to which at most accents are added."""
    return edge.kind == STANDARD_WORD and lattice.tokens[edge.token].mode != AS_MIXED


cdef inline bint is_word(const Edge* edge) noexcept nogil:
    """Whether the edge is a candidate from the cache, and no copy or marker."""
    return edge.kind <= STANDARD_WORD
