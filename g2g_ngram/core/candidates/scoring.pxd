from ..schema cimport FORBIDDEN, WINDOW_ZERO, Part
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.ngrams cimport Match, Ngrams
from .candidate cimport Candidate, Expansion


cdef float spelling_score(const Ngrams* spelling, const Letter* word, int length) noexcept nogil
cdef bint score_path(const Expansion* expansion, Candidate* candidate) noexcept nogil
cdef void total_up(const Model* model, Candidate* candidate) noexcept nogil


cdef inline int window_cost(const Model* model, Match match, int otherwise) noexcept nogil:
    """What the window that was matched charges for its last unit; FORBIDDEN if it bans it."""
    cdef int stored = model.window_costs[match.entry] if match.entry < model.window_count else 0
    return otherwise if not stored else FORBIDDEN if stored == FORBIDDEN else stored - WINDOW_ZERO


cdef inline float weigh(
    const Model* model, float* parts, Part part, float value
) noexcept nogil:
    """A part's share of a score. The trace passes `parts` to have the value noted."""
    if parts:
        parts[<int>part] += value
    return model.weights[<int>part] * value
