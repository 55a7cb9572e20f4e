from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from ..tables.model cimport Model

cdef enum:
    NO_SYMBOL = 0xFFFFFFF


cdef float cue_score(
    const Model* model, uint32_t symbol, const vector[uint32_t]& likeliest, int token
) noexcept nogil
