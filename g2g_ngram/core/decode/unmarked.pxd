from libcpp.vector cimport vector

from ..tables.model cimport Model
from ..tables.script cimport Char
from ..text.tokens cimport Token


cdef void find_unmarked(const Model* model, const Char* text, vector[Token]& tokens) noexcept nogil
