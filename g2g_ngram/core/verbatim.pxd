from .script cimport Char, Script


cdef Py_ssize_t address_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil

cdef Py_ssize_t ornament_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil
