"""The candidates that need no search: whole-word rules, and the token as a foreign word."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from ..schema cimport (
    ABBREVIATION, APOSTROPHE, COST_STEPS, DIGIT, FIXED, FOREIGN, FOREIGN_FORM, FOREIGN_LENGTH,
    FOREIGN_SPELLING, FOREIGN_UNLISTED, FROM_LISTED_RULE, FROM_WORD_RULE, KEPT, KEPT_FOREIGN,
    KEPT_LISTED, LISTED, MAX_TEXT, MAX_TYPED, SHORT_FORM, WORD_RULE, WORD_RULE_PROBABILITY,
    WordRule,
)
from ..tables.hash_table cimport look_up
from ..tables.model cimport Lexicon, Model, form_at
from ..tables.script cimport Char, code, hash_text, role
from ..text.tokens cimport AS_LONE_LETTER
from .candidate cimport MAX_WORDS, Candidate, Expansion, new_candidate
from .forms cimport find_form
from .scoring cimport spelling_score, total_up

cdef enum:
    MAX_WORD_RULES = 6


cdef inline void note_best(Expansion* expansion, const Candidate* candidate) noexcept nogil:
    expansion.best = min(expansion.best, -candidate.estimate)


cdef void add_word_rule(Expansion* expansion, int source, const WordRule* rule) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Char* text = model.lexicons[source].texts + rule.text
    cdef Candidate* candidate = new_candidate(
        expansion, FROM_LISTED_RULE if source else FROM_WORD_RULE
    )
    cdef int start = 0, end
    candidate.word_rule = rule
    candidate.text_length = min(rule.length, MAX_TEXT)
    for end in range(candidate.text_length):
        candidate.text[end] = code(&model.script, text[end])
    while start < rule.length and candidate.path.word_count < MAX_WORDS:
        end = start
        while end < rule.length and text[end] != c" ":
            end += 1
        candidate.path.forms[candidate.path.word_count] = find_form(
            model, text + start, end - start
        )
        candidate.path.word_count += 1
        start = end + 1
    if source:
        candidate.parts[<int>LISTED] = 1
    else:
        candidate.parts[<int>(ABBREVIATION if rule.kind == SHORT_FORM else WORD_RULE)] = 1
        candidate.parts[<int>WORD_RULE_PROBABILITY] = -<float>rule.cost / <float>COST_STEPS
    if rule.kind == KEPT:
        candidate.source = KEPT_LISTED
        candidate.path.forms[0] = form_at(model, 0, FOREIGN_FORM)
        candidate.path.word_count = 1
    total_up(model, candidate)
    note_best(expansion, candidate)


cdef bint add_word_rules(Expansion* expansion, int source, uint64_t key) noexcept nogil:
    """Adds the whole-word rules for the token. True if one of them allows no other candidate."""
    cdef const Lexicon* lexicon = &expansion.model.lexicons[source]
    cdef const WordRule* rule
    cdef uint32_t first
    cdef size_t index
    if not look_up(&lexicon.word_rule_index, key, &first):
        return False
    for index in range(first, min(<size_t>first + MAX_WORD_RULES, lexicon.word_rule_count)):
        rule = &lexicon.word_rules[index]
        if not rule.length or (
            <size_t>rule.text + rule.length + rule.literal_length > lexicon.text_length
        ):
            break
        if (rule.literal_length or not expansion.keep_abbreviations) and not (
            expansion.mode == AS_LONE_LETTER and rule.kind == SHORT_FORM
        ):
            add_word_rule(expansion, source, rule)
            if rule.kind == FIXED or rule.kind == KEPT:
                return True
        if rule.is_last:
            break
    return False


cdef bint find_foreign_part(const Expansion* expansion, uint32_t* costs) noexcept nogil:
    """Looks the token up without a closing quote, and as a unit after any number: "#gb"."""
    cdef const Model* model = expansion.model
    cdef Char word[MAX_TYPED]
    cdef int start = 0, end = expansion.length
    while start < end and role(&model.script, expansion.characters[start]) == DIGIT:
        start += 1
    end -= expansion.typed[end - 1] == APOSTROPHE
    if not 0 < end - start < expansion.length:
        return False
    word[0] = c"#"
    memcpy(word + 1, expansion.characters + start, (end - start) * sizeof(Char))
    cdef int length = end - start
    if start and look_up(&model.foreign_words, hash_text(&model.script, word, length + 1), costs):
        return True
    if length < 2 or not look_up(
        &model.foreign_words, hash_text(&model.script, word + 1, length), costs
    ):
        return False
    # What follows a number is a loan, and no grammar word of running text: "25is".
    if start:
        costs[0] = costs[0] & 0xFF00 | costs[0] >> 8 & 0xFF
    return True


cdef Candidate* add_foreign(Expansion* expansion, uint64_t key) noexcept nogil:
    """The token as typed. If no list has it, `score_unlisted` must still price it."""
    cdef const Model* model = expansion.model
    cdef Candidate* candidate = new_candidate(expansion, KEPT_FOREIGN)
    cdef uint32_t costs = 0
    cdef bint listed = look_up(&model.foreign_words, key, &costs) or find_foreign_part(
        expansion, &costs
    )
    candidate.path.forms[0] = form_at(model, 0, FOREIGN_FORM)
    candidate.path.word_count = 1
    candidate.parts[<int>FOREIGN] = 1
    if not listed:
        return candidate
    candidate.foreign_costs[0] = costs >> 8 & 0xFF
    candidate.foreign_costs[1] = costs & 0xFF
    total_up(model, candidate)
    note_best(expansion, candidate)
    return NULL


cdef void score_unlisted(Expansion* expansion, Candidate* candidate) noexcept nogil:
    candidate.parts[<int>FOREIGN_UNLISTED] = 1
    candidate.parts[<int>FOREIGN_LENGTH] = expansion.length
    candidate.parts[<int>FOREIGN_SPELLING] = spelling_score(
        &expansion.model.foreign_spelling, expansion.typed, expansion.length
    )
    total_up(expansion.model, candidate)
