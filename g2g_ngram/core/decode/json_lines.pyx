"""Writes a traced line as JSON."""

from libc.math cimport lrintf
from libc.string cimport strlen

from ..schema cimport name_of_language
from ..tables.script cimport Char
from ..text.tokens cimport Token
from .confidence cimport confidence, language_of
from .lattice cimport Edge
from .search cimport Search
from .writer cimport Piece, Writer


cdef int write_ascii(Writer json, const char* text) except -1 nogil:
    cdef size_t length = strlen(text), at
    cdef Char* out = json.room(length)
    for at in range(length):
        out[at] = text[at]
    json.size += length
    return 0


cdef int write_number(Writer json, size_t number, int least_digits) except -1 nogil:
    cdef char digits[24]
    cdef int at = 23
    digits[at] = 0
    while number or 23 - at < least_digits:
        at -= 1
        digits[at] = c"0" + number % 10
        number //= 10
    return write_ascii(json, digits + at)


cdef int write_string(Writer json, const Char* text, size_t length) except -1 nogil:
    cdef const char* hexadecimal = b"0123456789abcdef"
    cdef Char character
    cdef Char* out
    cdef size_t at
    cdef int digit
    for at in range(length):
        character = text[at]
        out = json.room(6)
        # Beside what JSON forbids, escape what some readers take for the end of a line.
        if (
            character < 0x20 or character in (c'"', c"\\", 0x85, 0x2028, 0x2029)
            or 0xD800 <= character < 0xE000
        ):
            out[0], out[1] = c"\\", c"u"
            for digit in range(4):
                out[2 + digit] = hexadecimal[character >> 12 - 4 * digit & 15]
            json.size += 6
        else:
            out[0] = character
            json.size += 1
    return 0


cdef int write_json_tokens(
    Writer json, Search search, Writer output, Py_ssize_t line_start, bint goes_on
) except -1 nogil:
    """Appends the tokens of the path that `output` has just written.

    `goes_on` says that earlier tokens of the line have been taken out of `json`.
    """
    cdef const Edge* edge
    cdef const Token* token
    cdef const Piece* piece
    cdef Py_ssize_t end
    cdef size_t step, ten_thousandths
    for step in range(search.path.size() - 1):
        edge = &search.lattice.edges[search.path[step]]
        token = &search.lattice.tokens[edge.token]
        end = search.lattice.tokens[edge.token + edge.span - 1].end
        piece = &output.pieces[step]
        ten_thousandths = lrintf(10000 * confidence(search, step))
        write_ascii(json, b', {"start": ' if json.size or goes_on else b'{"start": ')
        write_number(json, token.start - line_start, 1)
        write_ascii(json, b', "end": ')
        write_number(json, end - line_start, 1)
        write_ascii(json, b', "typed": "')
        write_string(json, search.lattice.text + token.start, end - token.start)
        write_ascii(json, b'", "output": "')
        write_string(json, output.buffer.data() + piece.start, piece.end - piece.start)
        write_ascii(json, b'", "confidence": ')
        write_number(json, ten_thousandths // 10000, 1)
        write_ascii(json, b".")
        write_number(json, ten_thousandths % 10000, 4)
        write_ascii(json, b', "language": "')
        write_ascii(json, name_of_language(language_of(search, edge)))
        write_ascii(json, b'"}')
    return 0


cdef Py_ssize_t write_json_line(Writer json, Writer output, Writer tokens) except -1 nogil:
    """Moves a line's output and its tokens into one JSON object. Gives where the tokens start."""
    write_ascii(json, b'{"output": "')
    write_string(json, output.buffer.data(), output.size)
    write_ascii(json, b'", "tokens": [')
    cdef Py_ssize_t tokens_start = json.size
    if tokens.size:
        json.copy(tokens.buffer.data(), tokens.size)
    write_ascii(json, b"]}\n")
    output.size = tokens.size = 0
    return tokens_start
