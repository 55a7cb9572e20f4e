cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from ..tables.script cimport Char, Script, Text
from .spans cimport DeadEnds, ends_line

cdef enum:
    # A line is searched in segments: to the first sentence end past SOFT tokens, or to HARD.
    SOFT_SEGMENT = 256
    HARD_SEGMENT = 1024
    LONGEST_PIECE = 4  # letters between two full stops of an acronym
    MAX_CONTESTED = 128  # characters; a longer span is copied whatever it reads like

cdef enum Kind:
    TYPED_WORD
    STANDARD_WORD
    FOREIGN_WORD
    ADDRESS
    NUMBER
    PAUSE
    STOP
    QUESTION
    ORNAMENT

cdef enum Shape:
    LOWER_CASE
    TITLE_CASE
    ALL_CAPITALS
    LONE_CAPITAL  # until its neighbours say which of the two it is

# How a word is read. With its letters and its capitals, this decides its candidates.
cdef enum Mode:
    AS_TYPED
    AS_LONE_LETTER  # an initial, a label or part of something longer, and so no abbreviation
    AS_JOINED  # several tokens, with the spaces between them
    AS_FUSED  # with dead keys, or an apostrophe at its start
    AS_DOTTED  # with its full stops, as an abbreviation or an acronym
    AS_MIXED  # letters of both scripts
    AS_UNMARKED  # a standard word that is to get its accents
    AS_STANDARD

cdef struct Token:
    Py_ssize_t start
    Py_ssize_t end
    uint64_t key
    uint8_t kind
    uint8_t shape
    uint8_t opens_sentence
    uint8_t among_capitals
    uint8_t mode
    uint8_t reason  # why it is copied; with `span`, why it may be
    uint8_t span  # the tokens, from this one on, that may be copied as one
    uint8_t span_cost
    uint8_t span_kind


# A place in a text, of which characters[first:stop] are being read.
@cython.final
cdef class Cursor:
    cdef Text source
    cdef const Char* text
    cdef Py_ssize_t first
    cdef Py_ssize_t at
    cdef Py_ssize_t stop
    cdef bint at_sentence_start  # carries over from one segment of a line to the next
    cdef vector[Py_ssize_t] protected  # the ends and starts of spans, the next one last
    cdef DeadEnds dead_ends
    cdef bint has_dead_keys  # in this segment so far
    cdef Py_ssize_t questions_end  # the letters up to here are question marks

    cdef int open(self, str text, protected) except -1


cdef class Judge:
    cdef float estimate(self, const Token* word) except? 1 nogil


cdef int read_segment(
    const Script* script, Cursor cursor, Judge judge, vector[Token]& tokens
) except -1 nogil
cdef Py_ssize_t skim_words(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t stop, vector[Token]& words
) except -1 nogil
cdef size_t dotted_start(
    const Script* script, const Char* text, const Token* tokens, size_t last
) noexcept nogil
cdef bint is_closed(
    const Script* script, const Char* text, Py_ssize_t quote, Py_ssize_t stop
) noexcept nogil


cdef inline bint at_line_end(Cursor cursor) noexcept nogil:
    return cursor.at == cursor.stop or ends_line(cursor.text[cursor.at])


cdef inline void pass_line_end(Cursor cursor) noexcept nogil:
    cdef const Char* text = cursor.text + cursor.at
    cursor.at = min(cursor.stop, cursor.at + 1 + (text[0] == c"\r" and text[1] == c"\n"))
    cursor.at_sentence_start = True
