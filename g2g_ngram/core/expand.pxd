from libc.stdint cimport uint64_t

from .drafts cimport Expansion
from .model cimport Form, Model
from .script cimport Char

cdef enum Mode:
    AS_TYPED
    AS_STANDARD
    AS_JOINED  # several tokens, with the spaces between them


cdef const Form* find_form(const Model* model, const Char* text, int length) noexcept nogil
cdef void expand(
    Expansion* expansion, const Char* text, int length, uint64_t key, Mode mode
) noexcept nogil
