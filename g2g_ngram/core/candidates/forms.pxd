from libc.stdint cimport uint32_t

from ..schema cimport Form
from ..tables.arrays cimport Letter
from ..tables.hash_table cimport Table
from ..tables.model cimport Model
from ..tables.script cimport Char
from .candidate cimport Candidate, Expansion, Path


cdef const Form* form_by_ending(
    const Model* model, const Table* endings, const Letter* word, int length
) noexcept nogil
cdef void mark_word(const Model* model, Letter* word, int length, uint32_t marks) noexcept nogil
cdef void mark_words(const Model* model, const Path* path, Letter* marked) noexcept nogil
cdef const Form* known_form(const Model* model, const Char* text, int length) noexcept nogil
cdef const Form* find_form(const Model* model, const Char* text, int length) noexcept nogil
cdef void write_out(const Expansion* expansion, Candidate* candidate) noexcept nogil
