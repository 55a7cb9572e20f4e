"""Picks the standard words that are to get their accents."""

from libcpp.vector cimport vector

from ..candidates.forms cimport known_form
from ..schema cimport OUTSIDE, Form
from ..tables.model cimport Model
from ..tables.script cimport Char, code, describe
from ..text.tokens cimport ALL_CAPITALS, AS_STANDARD, AS_UNMARKED, Token


cdef inline bint needs_marks(
    const Model* model, const Char* text, const Token* token
) noexcept nogil:
    if token.mode != AS_UNMARKED:
        return False
    cdef const Form* form = known_form(model, text + token.start, token.end - token.start)
    return form != NULL and form.marks != 0


cdef void find_unmarked(
    const Model* model, const Char* text, vector[Token]& tokens
) noexcept nogil:
    """In text that has its accents, a word that is unknown or whole without one stays."""
    cdef Token* token
    cdef Py_ssize_t at
    cdef size_t index
    cdef int marked = 0, lacking = 0
    for index in range(tokens.size()):
        token = &tokens[index]
        if token.mode != AS_STANDARD or token.shape == ALL_CAPITALS:
            continue
        for at in range(token.start, token.end):
            if model.mark_of[code(&model.script, text[at])] or (
                describe(&model.script, text[at]) >> 8 == OUTSIDE
            ):
                marked += 1
                break
        else:
            token.mode = AS_UNMARKED
    for index in range(tokens.size() if marked else 0):
        lacking += needs_marks(model, text, &tokens[index])
    for index in range(tokens.size() if marked > lacking else 0):
        token = &tokens[index]
        if token.mode == AS_UNMARKED and not needs_marks(model, text, token):
            token.mode = AS_STANDARD
