"""Finds the sentences that are in another language, by the frequencies of their words.

Each word weighs its cost in a language's list against that of its best candidate out of context. A
Viterbi search over the clauses of a segment then pays for each change of language, so that a
short clause goes with its neighbours. Language 0 is the model's own. A word that a list lacks
costs by its length, so a language with no list is found too, where the candidates are poor enough.
"""

from libc.math cimport ceilf
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t

from ..candidates.entry cimport CacheEntry, Cached, candidates_of
from ..schema cimport (
    COST_STEPS, FROM_LISTED_RULE, KEPT_FOREIGN, LAST_LANGUAGE, MAX_LANGUAGES, OTHER_LANGUAGE,
)
from ..tables.hash_table cimport look_up
from ..tables.model cimport Model
from ..text.tokens cimport (
    AS_LONE_LETTER, FOREIGN_WORD, LOWER_CASE, PAUSE, QUESTION, STANDARD_WORD, STOP, Token,
)

cdef enum:
    STATES = MAX_LANGUAGES + 1

cdef float NEVER = -1e9

cdef struct Clause:
    size_t start
    size_t end
    uint8_t previous[STATES]  # by language: that of the clause before, on the best path


cdef inline float unlisted_gain(
    const Model* model, const CacheEntry* entry, int length
) noexcept nogil:
    """It counts for only so much: a name or a typo has a poor candidate in any clause."""
    cdef float cost = model.settings.other_word_cost + model.settings.other_letter_cost * length
    return min(-candidates_of(entry).estimate - cost, model.settings.other_word_gain)


cdef inline float listed_gain(
    const Model* model, const CacheEntry* entry, size_t index
) noexcept nogil:
    cdef float cost = <float>model.other_listings[index].cost / <float>COST_STEPS
    return -candidates_of(entry).estimate - cost


cdef inline float borrowing_cost(const Model* model, const CacheEntry* entry) noexcept nogil:
    """What a foreign word's estimate leaves out, where it breaks into the model's language."""
    cdef const Cached* best = candidates_of(entry)
    if best.source != KEPT_FOREIGN:
        return 0
    return max(best.foreign_costs[0] - best.foreign_costs[1], 0) / <float>COST_STEPS


cdef inline size_t first_listing(const Model* model, uint64_t key) noexcept nogil:
    cdef uint32_t index = 0
    return index if look_up(&model.other_words, key, &index) else model.other_listing_count


cdef inline size_t next_listing(const Model* model, size_t index) noexcept nogil:
    if model.other_listings[index].language & LAST_LANGUAGE:
        return model.other_listing_count
    return index + 1


cdef int8_t best_other_gain(
    const Model* model, const CacheEntry* entry, uint64_t key, int length
) noexcept nogil:
    """What a word gains in the language that likes it best, rounded up."""
    cdef float best = unlisted_gain(model, entry, length)
    cdef size_t index = first_listing(model, key)
    while index < model.other_listing_count:
        best = max(best, listed_gain(model, entry, index))
        index = next_listing(model, index)
    best += borrowing_cost(model, entry)
    return <int8_t>ceilf(min(best, 127)) if best > -127 else -127


cdef inline size_t next_token(const vector[Token]& tokens, size_t index) noexcept nogil:
    """The parts of a host name and the like are of no language."""
    return index + max(tokens[index].span, 1)


cdef inline bint ends_clause(const Token* token) noexcept nogil:
    return token.kind in (PAUSE, STOP, QUESTION) and token.span <= 1


cdef bint may_hold_other(
    const Model* model, const vector[Token]& tokens, const vector[const CacheEntry*]& entries
) noexcept nogil:
    """False for nearly all text, without a look at the lists."""
    cdef int total = 0, clause = 0
    cdef size_t index = 0
    while index < tokens.size():
        if entries[index] and tokens[index].span <= 1:
            clause += entries[index].other_gain
        elif ends_clause(&tokens[index]):
            total += max(clause, 0)
            clause = 0
        index = next_token(tokens, index)
    return total > model.settings.other_margin - model.likeliest_other


cdef void add_gains(
    const Model* model, const Token* token, const CacheEntry* entry, bint after_foreign,
    float* scores,
) noexcept nogil:
    cdef float unlisted = unlisted_gain(model, entry, token.end - token.start)
    cdef size_t index = first_listing(model, token.key)
    cdef int language
    if token.shape != LOWER_CASE and not token.among_capitals:
        unlisted = min(unlisted, model.settings.other_word_gain / 3)
    if not after_foreign:
        scores[0] -= borrowing_cost(model, entry)
    for language in range(1, STATES):
        # A likelier language has a longer list, so a word that it lacks is less likely in it.
        scores[language] += unlisted - model.other_priors[language]
        if token.kind == STANDARD_WORD:
            scores[language] = NEVER
    while index < model.other_listing_count:
        language = 1 + (model.other_listings[index].language & ~LAST_LANGUAGE) % MAX_LANGUAGES
        scores[language] += max(
            listed_gain(model, entry, index) - unlisted + model.other_priors[language], 0
        )
        index = next_listing(model, index)


cdef inline int best_of(const float* scores) noexcept nogil:
    cdef int language, best = 0
    for language in range(STATES):
        if scores[language] > scores[best]:
            best = language
    return best


cdef void change_language(
    const Model* model, float* scores, Clause* clause, bint is_first
) noexcept nogil:
    """Another language costs the margin, and any change within a segment half as much again."""
    cdef int language, best = best_of(scores)
    cdef float margin = model.settings.other_margin, changed
    cdef float leaving = scores[best] - (0 if is_first else margin / 2)
    for language in range(STATES):
        clause.previous[language] = language
        changed = leaving - (margin - model.other_priors[language] if language else 0)
        if scores[language] < changed:
            scores[language], clause.previous[language] = changed, best


cdef int mark_other_languages(
    const Model* model, vector[Token]& tokens, const vector[const CacheEntry*]& entries,
    int style,
) except -1 nogil:
    """`style` is the segment's, if it has one: a rare style makes each word look unlikely."""
    if not model.other_listing_count or not may_hold_other(model, tokens, entries):
        return 0
    cdef vector[Clause] clauses
    cdef const Cached* best
    cdef Clause clause
    cdef float scores[STATES]
    cdef size_t index = 0
    cdef int language
    cdef bint is_open = False, after_foreign = False
    for language in range(STATES):
        scores[language] = NEVER if language else 0
    while index < tokens.size():
        if tokens[index].kind <= FOREIGN_WORD and not is_open:
            clause.start, is_open, after_foreign = index, True, False
            change_language(model, scores, &clause, clauses.empty())
        if entries[index] and tokens[index].span <= 1 and tokens[index].mode != AS_LONE_LETTER:
            add_gains(model, &tokens[index], entries[index], after_foreign, scores)
            best = candidates_of(entries[index])
            if style >= 0:
                scores[0] += max(best.styles[style], 0) / <float>COST_STEPS
            after_foreign = best.source == KEPT_FOREIGN
        elif is_open and ends_clause(&tokens[index]):
            clause.end, is_open = index, False
            clauses.push_back(clause)
        index = next_token(tokens, index)

    language = best_of(scores)
    while not clauses.empty():
        clause = clauses.back()
        clauses.pop_back()
        index = clause.start
        while language and index < clause.end:
            tokens[index].span_cost = 0
            if entries[index] and tokens[index].span <= 1 and (
                candidates_of(entries[index]).source != FROM_LISTED_RULE
            ):
                tokens[index].reason, tokens[index].span = OTHER_LANGUAGE, 1
                tokens[index].span_kind = FOREIGN_WORD
            index = next_token(tokens, index)
        language = clause.previous[language]
    return 0
