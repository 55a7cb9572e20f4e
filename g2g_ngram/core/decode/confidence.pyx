"""What a traced search says of each token on its best path: its language, and how sure it is."""

from libc.math cimport expf, logf

from ..candidates.entry cimport Cached, letters_of
from ..schema cimport (
    FOREIGN_LANGUAGE, FROM_LAUGHTER, HOST, KEPT_FOREIGN, LEANS, LETTER, NO_LANGUAGE,
    STANDARD_LANGUAGE, TYPED_LANGUAGE, Language,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.script cimport role
from ..text.tokens cimport ADDRESS, ALL_CAPITALS, FOREIGN_WORD, STANDARD_WORD, Token
from .lattice cimport Edge, is_word, keeps_standard
from .search cimport Search


cdef bint is_all_letters(Search search, const Edge* edge) noexcept nogil:
    cdef const Token* first = &search.lattice.tokens[edge.token]
    cdef Py_ssize_t at
    for at in range(first.start, first[edge.span - 1].end):
        if role(&search.lattice.model.script, search.lattice.text[at]) != LETTER:
            return False
    return True


cdef Language language_of(Search search, const Edge* edge) noexcept nogil:
    if edge.candidate.source < KEPT_FOREIGN and not keeps_standard(search.lattice, edge):
        return TYPED_LANGUAGE
    if edge.kind == STANDARD_WORD:
        return STANDARD_LANGUAGE
    # A name such as YouTube is copied for its shape, but is a word all the same.
    if edge.kind == ADDRESS and is_all_letters(search, edge):
        return FOREIGN_LANGUAGE
    return FOREIGN_LANGUAGE if edge.kind <= FOREIGN_WORD else NO_LANGUAGE


cdef bint look_alike(
    const Model* model, const Cached* one, const Cached* other, bint in_capitals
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
            agrees = in_capitals or not (
                edges[index].candidate.flags ^ edge.candidate.flags
            ) & LEANS
        else:
            agrees = look_alike(
                search.lattice.model, edges[index].candidate, edge.candidate, in_capitals
            )
        if agrees:
            share += search.posteriors[index]
        index += 1
    return share


cdef float agreement(Search search, size_t step) noexcept nogil:
    """The log odds, by the search alone, of what the best path writes at this step."""
    cdef float share = share_of(search, search.path[step], False)
    if search.lattice.edges[search.path[step]].candidate.flags & HOST:
        share *= share_of(search, search.path[step + 1], True)
    share = share if 0.001 < share else 0.001
    share = min(share, 0.999)
    return logf(share / (1 - share))


cdef float confidence(Search search, size_t step) noexcept nogil:
    """The odds corrected for what the lattice cannot know: that the right word may not be in it."""
    cdef const Edge* edge = &search.lattice.edges[search.path[step]]
    if not (is_word(edge) or search.lattice.tokens[edge.token].span):
        return 1
    cdef const float* line = &search.lattice.model.calibration[edge.candidate.group][0]
    return 1 / (1 + expf(-(line[0] * agreement(search, step) + line[1])))
