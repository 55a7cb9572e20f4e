"""Gathers every kind of candidate for one token, and keeps those worth a place in the lattice.

The result depends on nothing but the token's letters, so it can be cached.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..schema cimport (
    ABBREVIATION, APOSTROPHE, COPIED, COST_STEPS, DIGIT, FIXED, FOREIGN, FOREIGN_FORM,
    FOREIGN_LENGTH, FOREIGN_SHORT, FOREIGN_SPELLING, FOREIGN_UNLISTED, FROM_LEXICON, FROM_LISTED,
    FROM_LISTED_RULE, FROM_WORD_RULE, KEPT, KEPT_FOREIGN, KEPT_LISTED, LEANS, LISTED, MAX_CHUNK,
    MAX_TEXT, MAX_TYPED, NO_LETTER, RULES, SHORT_FORM, UNKNOWN, WORD_RULE, WORD_RULE_PROBABILITY,
    WordRule,
)
from ..tables.hash_table cimport look_up
from ..tables.model cimport Lexicon, Model, form_at
from ..tables.script cimport Char, code, hash_text, role
from .candidate cimport MAX_WORDS, Candidate, Expansion, new_candidate
from .forms cimport find_form, write_out
from .laughter cimport spell_laughter
from .scoring cimport score_path, spelling_score, total_up
from .spell cimport spell, spell_words
from .walk cimport walk

cdef enum:
    MAX_WORD_RULES = 6
    MIN_ONE_TYPO = 4  # letters; one typo turns a shorter word into too many others
    MIN_TWO_TYPOS = 9

# Cost of the rules, per typed letter, up to which a listed word counts as what was meant.
cdef float PLAUSIBLE_RULES = 1.5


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
            expansion.is_bound_letter and rule.kind == SHORT_FORM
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
    return length > 1 and look_up(
        &model.foreign_words, hash_text(&model.script, word + 1, length), costs
    )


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
    candidate.parts[<int>FOREIGN_SHORT] = expansion.length <= 2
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


cdef void add_guesses(Expansion* expansion, float unknown_cost, Mode mode) noexcept nogil:
    """Typos and unknown words: the dear searches, for tokens with no good candidate so far."""
    cdef const Model* model = expansion.model
    cdef int first = expansion.count
    cdef int typos = min(model.settings.edits, 1 + (expansion.length >= MIN_TWO_TYPOS))
    cdef float margin = model.settings.edit_margin, threshold = 0
    # A real word is seldom a slip for another.
    if expansion.ranked_count and expansion.ranked[0].source != KEPT_FOREIGN:
        margin, threshold = 0, model.settings.edit_threshold
    if typos and mode == AS_TYPED and expansion.length >= MIN_ONE_TYPO and (
        expansion.best > threshold
    ):
        walk(expansion, 0, typos, margin)
        rank_paths(expansion, first, margin)
    if not expansion.ranked_count or unknown_cost < -expansion.ranked[0].estimate:
        first = expansion.count
        spell(expansion)
        rank_paths(expansion, first, 1e30)


cdef void add_candidates(Expansion* expansion, uint64_t key, Mode mode) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef float margin = model.settings.margin
    cdef float unknown_cost = (
        model.settings.spelling_floor + model.settings.spelling_cost * expansion.length
        - model.weights[<int>UNKNOWN]
    )
    cdef Candidate* unlisted = NULL
    cdef int index, first
    cdef bint settled = add_word_rules(expansion, 1, key) or add_word_rules(expansion, 0, key)
    if mode == AS_TYPED and not settled:
        unlisted = add_foreign(expansion, key)
    for index in range(expansion.count):
        if &expansion.candidates[index] != unlisted:
            rank(expansion, &expansion.candidates[index])
    if settled:
        return

    first = expansion.count
    settled = spell_laughter(expansion)
    # An unknown word is always possible, and this is about the most that it would cost.
    expansion.best = min(expansion.best, 2 * max(unknown_cost, 1.5 * expansion.length) + 8)
    if model.settings.lexicon_beam:
        spell_words(expansion)
        rank_paths(expansion, first, margin)
        first = expansion.count
    walk(expansion, 0, 0, margin)
    if model.lexicons[1].trie.size:
        walk(expansion, 1, 0, margin)
    settled |= rank_paths(expansion, first, margin)
    if unlisted and not (
        expansion.ranked_count and (settled or expansion.best + margin / 2 < unknown_cost)
    ):
        score_unlisted(expansion, unlisted)
        rank(expansion, unlisted)
        expansion.best = -expansion.ranked[0].estimate
    if not settled:
        add_guesses(expansion, unknown_cost, mode)


cdef void expand(
    Expansion* expansion, const Char* text, int length, uint64_t key, Mode mode
) noexcept nogil:
    """Fills `expansion.ranked`. Only joined tokens can end up with no candidate."""
    cdef const Model* model = expansion.model
    cdef Candidate* candidate
    cdef int at
    expansion.characters = text
    expansion.length = length
    expansion.count = expansion.ranked_count = 0
    expansion.best = expansion.open_cost = 1e30
    for at in range(length):
        expansion.typed[at] = model.letters[code(&model.script, text[at])].folded
    memset(expansion.typed + length, NO_LETTER, MAX_CHUNK)
    if mode != AS_STANDARD:
        add_candidates(expansion, key, mode)
        keep_best(expansion)
    if mode != AS_JOINED and not expansion.ranked_count:
        expansion.count = 0
        candidate = new_candidate(expansion, COPIED)
        candidate.path.forms[0] = find_form(model, text, length)
        candidate.path.word_count = 1
        rank(expansion, candidate)
