"""Finds the spans that are copied, with the automaton compiled from spans/patterns.toml.

One automaton serves all patterns. It has three starts: for a span, for the text before it (read
backwards) and for the text after it. A state's verdict has a bit for each pattern that matches.

A span may be of any length, and tokenizing stays linear: a long search notes its state at each
checkpoint, and stops where an earlier one has been in the same state.
"""

import mmap
import os

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..schema cimport DIGIT, FIRST_PATTERN, MAX_PATTERNS
from ..tables.arrays cimport items
from ..tables.script cimport Char, Script, role

cdef enum:
    LATIN_1 = 256  # a later character is told only by its role, up to DIGIT
    CHECKPOINT = 256
    CONTEXT = 12  # characters on either side that a pattern can see

cdef struct Header:
    uint64_t needs_before
    uint64_t needs_after
    uint32_t states
    uint32_t classes
    uint32_t span_start
    uint32_t before_start
    uint32_t after_start
    uint8_t roles[MAX_PATTERNS]
    uint8_t costs[MAX_PATTERNS]
    uint8_t class_of[LATIN_1 + 4]

cdef struct Verdict:
    uint64_t wanted
    uint64_t unwanted

with open(os.path.join(os.path.dirname(__file__), "../../spans/patterns.bin"), "rb") as file:
    _automaton = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
cdef size_t size = 0
cdef const Header* header = <const Header*>items(_automaton, 1, &size)
cdef const Verdict* verdicts = <const Verdict*>(header + 1)
cdef const uint16_t* moves = <const uint16_t*>(verdicts + header.states)
if size != sizeof(Header) + header.states * (sizeof(Verdict) + 2 * header.classes):
    raise ImportError("spans/patterns.bin is damaged; install g2g-ngram again")


cdef inline uint32_t move(const Script* script, uint32_t state, Char character) noexcept nogil:
    if character >= LATIN_1:
        character = LATIN_1 + role(script, character) * (role(script, character) <= DIGIT)
    return moves[state * header.classes + header.class_of[character]]


cdef uint64_t allowed_by_context(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t edge, int step
) noexcept nogil:
    """The patterns that the text from `at` to `edge` allows. A line's edge reads as a line feed."""
    cdef uint32_t state = header.after_start if step > 0 else header.before_start
    cdef uint64_t wanted = ~(header.needs_after if step > 0 else header.needs_before), unwanted = 0
    cdef bint is_edge
    cdef int _
    for _ in range(CONTEXT):
        is_edge = at == edge or ends_line(text[at])
        state = move(script, state, c"\n" if is_edge else text[at])
        wanted |= verdicts[state].wanted
        unwanted |= verdicts[state].unwanted
        if is_edge or not state:
            break
        at += step
    return wanted & ~unwanted


cdef int find_span(
    const Script* script, const Char* text, Py_ssize_t first, Py_ssize_t start, Py_ssize_t stop,
    DeadEnds* dead_ends, Span* span,
) except -1 nogil:
    """Finds the longest span at `start` of text[first:stop]. With none, it ends at `start`."""
    cdef uint32_t state = header.span_start
    cdef uint64_t before = 0, matches, longest = 0
    cdef Py_ssize_t at = start, end = start
    cdef int row = 0
    while at < stop and not ends_line(text[at]):
        state = move(script, state, text[at])
        at += 1
        if not state:
            break
        matches = verdicts[state].wanted
        if matches or (at % CHECKPOINT == 0 and at > start + CHECKPOINT):
            before = before or allowed_by_context(script, text, start - 1, first - 1, -1)
            matches &= before
            if matches:
                matches &= allowed_by_context(script, text, at, stop, 1)
            elif at % CHECKPOINT == 0 and at > start + CHECKPOINT and not dead_ends.insert(
                (<uint64_t>at << 16 | state) ^ before * 0x9E3779B97F4A7C15ULL
            ).second:
                break
            if matches:
                longest, end = matches, at
    span.end = end
    if longest:
        while not longest >> row & 1:
            row += 1
        span[0] = Span(end, FIRST_PATTERN + row, header.roles[row], header.costs[row])
    return 0
