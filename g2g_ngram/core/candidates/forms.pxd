from ..schema cimport Form
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.script cimport Char
from .candidate cimport Candidate, Expansion


cdef const Form* form_by_ending(const Model* model, const Letter* word, int length) noexcept nogil
cdef const Form* find_form(const Model* model, const Char* text, int length) noexcept nogil
cdef void write_out(const Expansion* expansion, Candidate* candidate) noexcept nogil
