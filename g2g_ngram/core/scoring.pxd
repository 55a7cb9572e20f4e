from libc.stdint cimport uint32_t

from .arrays cimport Letter
from .drafts cimport Draft, Expansion
from .features cimport Feature
from .model cimport Model
from .ngrams cimport Ngrams


cdef float spelling_score(const Ngrams* spelling, const Letter* word, int length) noexcept nogil
cdef void mark_word(const Model* model, Letter* word, int length, uint32_t marks) noexcept nogil
cdef bint score_path(const Expansion* expansion, Draft* draft) noexcept nogil
cdef void total_up(const Model* model, Draft* draft) noexcept nogil
cdef void write_out(const Expansion* expansion, Draft* draft) noexcept nogil


cdef inline float weigh(
    const Model* model, float* features, Feature feature, float value
) noexcept nogil:
    """A feature's share of a score. The trace passes `features` to have the value noted."""
    if features:
        features[<int>feature] += value
    return model.weights[<int>feature] * value
