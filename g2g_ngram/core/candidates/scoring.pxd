from ..schema cimport Part
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.ngrams cimport Ngrams
from .candidate cimport Candidate, Expansion


cdef float spelling_score(const Ngrams* spelling, const Letter* word, int length) noexcept nogil
cdef bint score_path(const Expansion* expansion, Candidate* candidate) noexcept nogil
cdef float estimate_if_unknown(const Model* model, const Candidate* known) noexcept nogil
cdef void total_up(const Model* model, Candidate* candidate) noexcept nogil


cdef inline float weigh(
    const Model* model, float* parts, Part part, float value
) noexcept nogil:
    """A part's share of a score. The trace passes `parts` to have the value noted."""
    if parts:
        parts[<int>part] += value
    return model.weights[<int>part] * value
