from libc.stdint cimport uint64_t

from ..tables.script cimport Char
from .candidate cimport Expansion

cdef enum Mode:
    AS_TYPED
    AS_STANDARD
    AS_JOINED  # several tokens, with the spaces between them


cdef void expand(
    Expansion* expansion, const Char* text, int length, uint64_t key, Mode mode
) noexcept nogil
