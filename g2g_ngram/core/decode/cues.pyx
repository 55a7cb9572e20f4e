"""What the other words of a sentence say for a word that is typed like another."""

from libc.stdint cimport int8_t, uint32_t
from libcpp.vector cimport vector

from ..schema cimport CUE_REACH, CUE_STEPS, END_FORM, FAR_CUE, QUESTION_FORM, START_SYMBOL
from ..tables.hash_table cimport look_up
from ..tables.model cimport Model, cue_key


cdef inline int cue_weight(
    const Model* model, uint32_t symbol, int place, uint32_t cue
) noexcept nogil:
    cdef uint32_t weight = 0
    look_up(&model.cues, cue_key(symbol, place, cue), &weight)
    return <int8_t>weight


cdef float cue_score(
    const Model* model, uint32_t symbol, const vector[uint32_t]& likeliest, int token
) noexcept nogil:
    """`likeliest` has each token's likeliest word out of context, or NO_SYMBOL for an ornament."""
    cdef int side, at, distance, total = cue_weight(model, symbol, 0, 0)
    cdef uint32_t cue
    cdef bint is_edge
    for side in range(-1, 2, 2):
        at, distance = token + side, 1
        while distance <= CUE_REACH and at < <int>likeliest.size():
            cue = likeliest[at] if at >= 0 else END_FORM
            at += side
            if cue == NO_SYMBOL:
                continue
            is_edge = cue == END_FORM or cue == QUESTION_FORM
            total += cue_weight(
                model, symbol, side * min(distance, FAR_CUE),
                START_SYMBOL if is_edge and side < 0 else cue,
            )
            if is_edge:
                break
            distance += 1
    return <float>total / <float>CUE_STEPS
