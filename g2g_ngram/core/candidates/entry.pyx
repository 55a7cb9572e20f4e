"""Packs a token's ranked candidates into an entry for the cache."""

from libc.math cimport expf
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from ..schema cimport (
    APPLY_RULE, CAPITAL_MASK, COMMON_WORD, COST_STEPS, FROM_LAUGHTER, FROM_LEXICON, FROM_LISTED,
    FROM_LISTED_RULE, FROM_SPELLING, FROM_WORD_RULE, GIVEN_WORD, HOST, KEEP_LETTER, KEPT_FOREIGN,
    KEPT_WORD, LEANS, LOOKALIKE, MAX_STYLES, MENDED_WORD, RARE_WORD, READ_SHAPE, TAKE_NUMBER,
    UNCOMMON_WORD, UNKNOWN_WORD, WORD_MASK, Form, Group,
)
from ..tables.arrays cimport rough_log
from ..tables.hash_table cimport look_up
from ..tables.model cimport Model, cue_key, is_name
from ..text.tokens cimport AS_TYPED
from .candidate cimport Candidate, Expansion


cdef inline bint is_word_rule(const Candidate* candidate) noexcept nogil:
    return candidate.source == FROM_WORD_RULE or candidate.source == FROM_LISTED_RULE


cdef inline size_t text_size(const Candidate* candidate) noexcept nogil:
    return sizeof(uint32_t) if is_word_rule(candidate) else candidate.text_length


cdef size_t entry_words(const Expansion* expansion) noexcept nogil:
    cdef size_t size = sizeof(CacheEntry)
    cdef int index
    for index in range(expansion.ranked_count):
        size += sizeof(Cached) + text_size(expansion.ranked[index])
    return (size + 7) // 8


cdef Group group_of(const Candidate* candidate) noexcept nogil:
    cdef int index
    if candidate.source == FROM_SPELLING:
        return UNKNOWN_WORD
    if candidate.source == KEPT_FOREIGN:
        return KEPT_WORD
    if candidate.source == FROM_WORD_RULE or candidate.source == FROM_LAUGHTER:
        return MENDED_WORD
    if candidate.source > FROM_LISTED:
        return GIVEN_WORD
    for index in range(candidate.path.step_count):
        if candidate.path.steps[index].operation not in (APPLY_RULE, KEEP_LETTER, READ_SHAPE):
            return MENDED_WORD
    return UNCOMMON_WORD if candidate.path.forms[0].flags & RARE_WORD else COMMON_WORD


cdef bint is_exact(const Candidate* candidate) noexcept nogil:
    cdef int index
    for index in range(candidate.path.step_count):
        if candidate.path.steps[index].operation not in (APPLY_RULE, TAKE_NUMBER, KEEP_LETTER):
            return False
    return candidate.source <= FROM_LISTED or is_word_rule(candidate)


cdef int traits_of(const Expansion* expansion, const Candidate* candidate) noexcept nogil:
    cdef uint32_t symbol = candidate.path.forms[0].symbols & WORD_MASK, weight
    cdef int traits = IS_EXACT * is_exact(candidate)
    if candidate.source > FROM_SPELLING:
        return traits
    if expansion.mark_count and expansion.mode == AS_TYPED:
        traits |= BY_MARKS
    if candidate.parts[<int>LOOKALIKE]:
        traits |= BY_SHAPES
    if expansion.ranked_count > 1 and candidate.path.word_count == 1 and (
        not candidate.path.forms[0].flags & RARE_WORD
        and look_up(&expansion.model.cues, cue_key(symbol, 0, 0), &weight)
    ):
        traits |= HAS_CUES
    return traits


cdef void fill_cached(Cached* cached, const Candidate* candidate) noexcept nogil:
    cdef const Form* form = candidate.path.forms[0]
    cdef int index
    cached.score = candidate.score
    cached.estimate = candidate.estimate
    cached.length = candidate.text_length
    cached.source = candidate.source
    cached.word_count = candidate.path.word_count
    cached.flags = form.flags & ~HOST
    cached.capitals = 0
    cached.group = group_of(candidate)
    memcpy(cached.styles, candidate.styles, MAX_STYLES)
    memcpy(cached.foreign_costs, candidate.foreign_costs, 2)
    for index in range(candidate.path.word_count):
        form = candidate.path.forms[index]
        cached.symbols[index] = form.symbols
        cached.capitals |= is_name(form) << index
    if candidate.source <= FROM_LISTED or candidate.source == FROM_LISTED_RULE:
        cached.flags |= form.flags & HOST
    elif not is_word_rule(candidate):
        cached.flags &= CAPITAL_MASK
        cached.capitals *= candidate.source == FROM_SPELLING
    if candidate.source != FROM_LEXICON:
        cached.flags &= ~LEANS


cdef void weigh_styles(CacheEntry* entry, const Model* model) noexcept nogil:
    cdef const Cached* cached = candidates_of(entry)
    cdef float likelihoods[MAX_STYLES]
    cdef float share, most = 1e-30
    cdef int style
    cdef uint32_t index
    for style in range(MAX_STYLES):
        likelihoods[style] = 1e-30
        entry.evidence[style] = 0
    for index in range(entry.count):
        share = expf(min(cached[index].estimate - cached[0].estimate, 0))
        for style in range(model.styles):
            likelihoods[style] += share * model.exp_steps[<uint8_t>cached[index].styles[style]]
            most = max(most, likelihoods[style])
    for style in range(model.styles):
        entry.evidence[style] = <int>max(
            COST_STEPS * rough_log(likelihoods[style] / most) - 0.5, -48
        )


cdef void fill_entry(CacheEntry* entry, uint64_t key, const Expansion* expansion) noexcept nogil:
    cdef Cached* cached = <Cached*>(entry + 1)
    cdef char* text = <char*>(cached + expansion.ranked_count)
    cdef const Candidate* candidate
    cdef uint32_t rule
    cdef int index
    entry.key = key
    entry.open_cost = expansion.open_cost
    entry.count = expansion.ranked_count
    entry.styles_differ = False
    for index in range(expansion.ranked_count):
        candidate = expansion.ranked[index]
        fill_cached(&cached[index], candidate)
        cached[index].traits = traits_of(expansion, candidate)
        entry.styles_differ |= memcmp(candidate.styles, cached[0].styles, MAX_STYLES) != 0
        cached[index].text = text - <char*>&cached[index]
        if is_word_rule(candidate):
            rule = candidate.word_rule - (
                expansion.model.lexicons[candidate.source == FROM_LISTED_RULE].word_rules
            )
            memcpy(text, &rule, sizeof(rule))
        else:
            memcpy(text, candidate.text, candidate.text_length)
        text += text_size(candidate)
    weigh_styles(entry, expansion.model)
