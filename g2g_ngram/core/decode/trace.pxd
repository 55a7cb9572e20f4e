from .search cimport Search
from .writer cimport Writer


cdef list describe_tokens(Search search, Writer writer, bint with_candidates)
cdef list best_paths(Search search, Writer writer, Py_ssize_t start, int count)
cdef list variations(Search search, Writer writer, Py_ssize_t start)
