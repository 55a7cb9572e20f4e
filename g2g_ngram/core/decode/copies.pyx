"""Prices the copying of a span that could also be read as words."""

from ..candidates.entry cimport IS_EXACT, CacheEntry, Cached, candidates_of
from ..schema cimport COST_STEPS, FOREIGN_FORM, LANGUAGE_MODEL
from ..tables.model cimport Model, form_at
from ..text.tokens cimport Token

# What copying gains over the best candidates where it is certain. No context makes up for it, and a
# wide search still shows the candidates.
cdef float DECISIVE = 35
# A part that is no word speaks this much for a name, such as a host's; a third word, against it.
cdef float NAME_EVIDENCE = 5


cdef bint is_known_word(const CacheEntry* entry) noexcept nogil:
    """Whether a word of the language, typed without a slip, is among the best candidates."""
    cdef const Cached* candidates = candidates_of(entry)
    cdef int rank
    for rank in range(entry.count):
        if candidates[rank].traits & IS_EXACT:
            return candidates[rank].estimate + NAME_EVIDENCE > candidates[0].estimate
    return False


cdef float copy_score(
    const Model* model, const Token* token, const CacheEntry** entries
) noexcept nogil:
    """The score of copying a span whose tokens could also be read as words.

    Its last word decides, as the ending of a host name does. If that is a word of the
    language, copying it costs what its pattern says, and the search chooses. The words before
    it cost what they would anywhere.
    """
    cdef const CacheEntry* last = NULL
    cdef float score = 0, evidence = 0
    cdef size_t index, words = 0
    for index in range(token.span):
        if entries[index]:
            words += 1
            evidence += 0 if not last else -(words > 2) if is_known_word(last) else 1
            last = entries[index]
            score += candidates_of(last).estimate
    # A small lexicon may lack a word of one letter, which is then still spelt by rule.
    if token.span_cost and last != NULL and (
        is_known_word(last) or token.span == token.end - token.start == 1
    ):
        return score - candidates_of(last).estimate - token.span_cost + NAME_EVIDENCE * evidence
    # A model that has seen no foreign word would charge nearly as much for the marker.
    return score + DECISIVE + model.weights[<int>LANGUAGE_MODEL] * (
        <float>form_at(model, 0, FOREIGN_FORM).cost / <float>COST_STEPS
    )
