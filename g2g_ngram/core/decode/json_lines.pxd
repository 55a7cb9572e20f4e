from .search cimport Search
from .writer cimport Writer


cdef int write_json_tokens(
    Writer json, Search search, Writer output, Py_ssize_t line_start, bint goes_on
) except -1 nogil
cdef Py_ssize_t write_json_line(Writer json, Writer output, Writer tokens) except -1 nogil
