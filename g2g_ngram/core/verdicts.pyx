"""What a traced search says of each token on its best path, and the same as JSON."""

from libc.math cimport expf, logf, lrintf
from libc.string cimport strlen

from .arrays cimport Letter
from .cache cimport Reading, letters_of
from .drafts cimport FROM_LAUGHTER, KEPT_FOREIGN
from .lattice cimport is_word
from .model cimport HOST, LEANS, Model
from .script cimport Char
from .tokens cimport ALL_CAPITALS, FOREIGN_WORD, STANDARD_WORD, Token
from .write cimport Piece

cdef const char** LANGUAGE_NAMES = [b"typed", b"standard", b"foreign", b"other"]


cdef Tongue tongue_of(const Edge* edge) noexcept nogil:
    if edge.reading.source < KEPT_FOREIGN:
        return TYPED_TONGUE
    if edge.kind == STANDARD_WORD:
        return STANDARD_TONGUE
    return FOREIGN_TONGUE if edge.kind <= FOREIGN_WORD else NO_TONGUE


cdef bint look_alike(
    const Model* model, const Reading* one, const Reading* other, bint in_capitals
) noexcept nogil:
    cdef const Letter* letters = letters_of(one)
    cdef const Letter* others = letters_of(other)
    cdef int at
    if min(one.source, other.source) >= KEPT_FOREIGN:
        return True
    if one.length != other.length or max(one.source, other.source) > FROM_LAUGHTER:
        return one == other
    for at in range(one.length):
        if letters[at] != others[at] and not (
            in_capitals and model.letters[letters[at]].capital == model.letters[others[at]].capital
        ):
            return False
    return True


cdef float share_of(Search search, int chosen, bint by_leaning) noexcept nogil:
    """The probability of the edges over the same tokens that read, or that lean, as `chosen`."""
    cdef const Edge* edges = search.lattice.edges.data()
    cdef const Edge* edge = &edges[chosen]
    cdef bint in_capitals = search.lattice.tokens[edge.token].shape == ALL_CAPITALS, agrees
    cdef int index = chosen
    cdef float share = 0
    while index and edges[index - 1].token == edge.token and edges[index - 1].span == edge.span:
        index -= 1
    while (
        index < <int>search.lattice.edges.size()
        and edges[index].token == edge.token and edges[index].span == edge.span
    ):
        if by_leaning:
            agrees = in_capitals or not (edges[index].reading.flags ^ edge.reading.flags) & LEANS
        else:
            agrees = look_alike(
                search.lattice.model, edges[index].reading, edge.reading, in_capitals
            )
        if agrees:
            share += search.posteriors[index]
        index += 1
    return share


cdef float agreement(Search search, size_t step) noexcept nogil:
    """The log odds, by the search alone, of what the best path writes at this step."""
    cdef float share = share_of(search, search.path[step], False)
    if search.lattice.edges[search.path[step]].reading.flags & HOST:
        share *= share_of(search, search.path[step + 1], True)
    share = share if 0.001 < share else 0.001
    share = min(share, 0.999)
    return logf(share / (1 - share))


cdef float confidence(Search search, size_t step) noexcept nogil:
    """The odds corrected for what the lattice cannot know: that the right word may not be in it."""
    cdef const Edge* edge = &search.lattice.edges[search.path[step]]
    if not (is_word(edge) or search.lattice.tokens[edge.token].span):
        return 1
    cdef const float* line = &search.lattice.model.calibration[edge.reading.doubt][0]
    return 1 / (1 + expf(-(line[0] * agreement(search, step) + line[1])))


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
    Writer json, Search search, Writer output, Py_ssize_t line_start
) except -1 nogil:
    """Appends the tokens of the path that `output` has just written."""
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
        write_ascii(json, b', {"start": ' if json.size else b'{"start": ')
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
        write_ascii(json, LANGUAGE_NAMES[<int>tongue_of(edge)])
        write_ascii(json, b'"}')
    return 0


cdef int write_json_line(Writer json, Writer output, Writer tokens) except -1 nogil:
    """Moves a line's output and its tokens into one JSON object."""
    write_ascii(json, b'{"output": "')
    write_string(json, output.buffer.data(), output.size)
    write_ascii(json, b'", "tokens": [')
    if tokens.size:
        json.copy(tokens.buffer.data(), tokens.size)
    write_ascii(json, b"]}\n")
    output.size = tokens.size = 0
    return 0
