from .arrays cimport Letter
from .drafts cimport Expansion
from .model cimport Form, Model


cdef const Form* form_by_ending(const Model* model, const Letter* word, int length) noexcept nogil
cdef void spell(Expansion* expansion) noexcept nogil
cdef void spell_words(Expansion* expansion) noexcept nogil
cdef bint spell_laughter(Expansion* expansion) noexcept nogil
