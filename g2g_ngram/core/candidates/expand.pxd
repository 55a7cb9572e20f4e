from ..tables.script cimport Char
from ..text.tokens cimport Token
from .candidate cimport Expansion


cdef void expand(Expansion* expansion, const Char* text, const Token* token) noexcept nogil
