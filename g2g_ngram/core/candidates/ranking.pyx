"""Keeps a token's candidates in order, and drops those that are not worth keeping."""

from libc.string cimport memcmp

from ..schema cimport FROM_LEXICON, FROM_LISTED, LEANS, RULES, UNKNOWN_NAME
from ..tables.model cimport Model
from .candidate cimport Candidate, Expansion
from .forms cimport write_out
from .scoring cimport score_path

# Cost of the rules, per typed letter, up to which a listed word counts as what was meant.
cdef float PLAUSIBLE_RULES = 1.5


cdef void rank(Expansion* expansion, Candidate* candidate) noexcept nogil:
    cdef int place = expansion.ranked_count
    expansion.ranked_count += 1
    while place and expansion.ranked[place - 1].estimate < candidate.estimate:
        expansion.ranked[place] = expansion.ranked[place - 1]
        place -= 1
    expansion.ranked[place] = candidate


cdef bint rank_paths(Expansion* expansion, int first, float margin) noexcept nogil:
    """Prices and ranks the candidates from `first` on. True if a listed word fits the token."""
    cdef Candidate* candidate
    cdef bint has_listed = False
    cdef int index
    for index in range(first, expansion.count):
        candidate = &expansion.candidates[index]
        if candidate.cost <= expansion.best + margin and score_path(expansion, candidate):
            rank(expansion, candidate)
            has_listed |= candidate.source == FROM_LISTED and (
                -candidate.parts[<int>RULES] <= PLAUSIBLE_RULES * expansion.length
            )
    if expansion.ranked_count:
        expansion.best = -expansion.ranked[0].estimate
    return has_listed


cdef inline bint leans(const Candidate* candidate) noexcept nogil:
    return candidate.source == FROM_LEXICON and candidate.path.forms[0].flags & LEANS


cdef inline bint same_words(const Candidate* one, const Candidate* other) noexcept nogil:
    return (
        one.text_length == other.text_length and leans(one) == leans(other)
        and (one.parts[<int>UNKNOWN_NAME] == other.parts[<int>UNKNOWN_NAME] or not one.path.is_new)
        and memcmp(one.text, other.text, one.text_length) == 0
    )


cdef void keep_best(Expansion* expansion) noexcept nogil:
    """Leaves the best distinct candidates ranked, among them one that needs no host before it."""
    cdef const Model* model = expansion.model
    cdef Candidate* candidate
    cdef float least = -1e30
    cdef int index, other, kept = 0
    cdef bint has_free = False
    for index in range(expansion.ranked_count):
        candidate = expansion.ranked[index]
        if has_free and (candidate.estimate < least or kept == model.settings.readings):
            break
        if leans(candidate) and not has_free and kept + 1 == model.settings.readings:
            continue
        if candidate.path.step_count:
            write_out(expansion, candidate)
        for other in range(kept):
            if same_words(expansion.ranked[other], candidate):
                # The user's list decides how a word that it has is written.
                if candidate.source == FROM_LISTED:
                    expansion.ranked[other] = candidate
                break
        else:
            expansion.ranked[kept] = candidate
            kept += 1
            if not has_free and not leans(candidate):
                has_free = True
                least = candidate.estimate - model.settings.margin
    expansion.ranked_count = kept if has_free else 0
