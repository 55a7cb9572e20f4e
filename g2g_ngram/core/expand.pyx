"""Gathers every kind of reading for one token, and keeps those worth a place in the lattice.

The result depends on nothing but the token's letters, so it can be cached.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcmp, memcpy, memset

from .arrays cimport APOSTROPHE, COST_STEPS, NO_LETTER, Letter
from .drafts cimport (
    COPIED, FROM_LEXICON, FROM_LISTED, FROM_LISTED_RULE, FROM_WORD_RULE,
    KEPT_FOREIGN, KEPT_LISTED, MAX_TEXT, MAX_WORDS, Draft, new_draft,
)
from .features cimport (
    ABBREVIATION, FOREIGN, FOREIGN_LENGTH, FOREIGN_SHORT, FOREIGN_SPELLING, FOREIGN_UNLISTED,
    LISTED, RULES, SEQUENCE, UNKNOWN, WORD_RULE, WORD_RULE_PROBABILITY,
)
from .model cimport (
    FIXED, FOREIGN_FORM, KEPT, LEANS, MAX_CHUNK, SHORT_FORM, Lexicon, WordRule, form_at,
)
from .scoring cimport mark_word, score_path, spelling_score, total_up, write_out
from .script cimport DIGIT, code, hash_text, role
from .spell cimport form_by_ending, spell, spell_laughter, spell_words
from .table cimport look_up
from .tokens cimport MAX_TYPED
from .trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target
from .walk cimport walk

cdef enum:
    MAX_WORD_RULES = 6
    MIN_EDITED = 4  # letters; one edit turns a shorter word into too many others
    MIN_TWICE_EDITED = 9

# Cost of the rules, per typed letter, up to which a listed word counts as what was meant.
cdef float PLAUSIBLE_RULES = 1.5


cdef const Form* find_form(const Model* model, const Char* text, int length) noexcept nogil:
    """The form of a written word: its own if the lexicon has it, else that of its ending."""
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef Letter written[MAX_TYPED]
    cdef Letter folded[MAX_TYPED]
    cdef Letter marked[MAX_TYPED]
    cdef uint32_t node = root(trie)
    cdef const Arc* arc
    cdef const Form* form
    cdef const Form* likeliest = NULL
    cdef int at
    length = min(length, MAX_TYPED)
    for at in range(length):
        written[at] = code(&model.script, text[at])
        folded[at] = model.letters[written[at]].folded
        arc = follow(trie, node, folded[at])
        node = target(arc) if arc else 0
    arc = first_arc(trie, node)
    while arc:
        form = form_at(model, 0, target(arc))
        if label(arc) == NO_LETTER and not form.flags & LEANS:
            memcpy(marked, folded, length)
            mark_word(model, marked, length, form.marks)
            if memcmp(marked, written, length) == 0:
                return form
            if not likeliest:
                likeliest = form
        arc = next_arc(trie, arc)
    return likeliest if likeliest else form_by_ending(model, folded, length)


cdef inline void note_best(Expansion* expansion, const Draft* draft) noexcept nogil:
    expansion.best = min(expansion.best, -draft.estimate)


cdef void add_word_rule(Expansion* expansion, int source, const WordRule* rule) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Char* text = model.lexicons[source].texts + rule.text
    cdef Draft* draft = new_draft(expansion, FROM_LISTED_RULE if source else FROM_WORD_RULE)
    cdef int start = 0, end
    draft.word_rule = rule
    draft.text_length = min(rule.length, MAX_TEXT)
    for end in range(draft.text_length):
        draft.text[end] = code(&model.script, text[end])
    while start < rule.length and draft.path.word_count < MAX_WORDS:
        end = start
        while end < rule.length and text[end] != c" ":
            end += 1
        draft.path.forms[draft.path.word_count] = find_form(model, text + start, end - start)
        draft.path.word_count += 1
        start = end + 1
    if source:
        draft.features[<int>LISTED] = 1
    else:
        draft.features[<int>(ABBREVIATION if rule.kind == SHORT_FORM else WORD_RULE)] = 1
        draft.features[<int>WORD_RULE_PROBABILITY] = -<float>rule.cost / <float>COST_STEPS
    if rule.kind == KEPT:
        draft.source = KEPT_LISTED
        draft.path.forms[0] = form_at(model, 0, FOREIGN_FORM)
        draft.path.word_count = 1
    total_up(model, draft)
    note_best(expansion, draft)


cdef bint add_word_rules(Expansion* expansion, int source, uint64_t key) noexcept nogil:
    """Adds the whole-word rules for the token. True if one of them allows no other reading."""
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


cdef Draft* add_foreign(Expansion* expansion, uint64_t key) noexcept nogil:
    """The token as typed. If no list has it, `score_unlisted` must still price it."""
    cdef const Model* model = expansion.model
    cdef Draft* draft = new_draft(expansion, KEPT_FOREIGN)
    cdef uint32_t costs = 0
    cdef bint listed = look_up(&model.foreign_words, key, &costs) or find_foreign_part(
        expansion, &costs
    )
    draft.path.forms[0] = form_at(model, 0, FOREIGN_FORM)
    draft.path.word_count = 1
    draft.features[<int>FOREIGN] = 1
    draft.features[<int>FOREIGN_SHORT] = expansion.length <= 2
    if not listed:
        return draft
    draft.foreign_costs[0] = costs >> 8 & 0xFF
    draft.foreign_costs[1] = costs & 0xFF
    total_up(model, draft)
    note_best(expansion, draft)
    return NULL


cdef void score_unlisted(Expansion* expansion, Draft* draft) noexcept nogil:
    draft.features[<int>FOREIGN_UNLISTED] = 1
    draft.features[<int>FOREIGN_LENGTH] = expansion.length
    draft.features[<int>FOREIGN_SPELLING] = spelling_score(
        &expansion.model.foreign_spelling, expansion.typed, expansion.length
    )
    total_up(expansion.model, draft)


cdef void rank(Expansion* expansion, Draft* draft) noexcept nogil:
    cdef int place = expansion.ranked_count
    expansion.ranked_count += 1
    while place and expansion.ranked[place - 1].estimate < draft.estimate:
        expansion.ranked[place] = expansion.ranked[place - 1]
        place -= 1
    expansion.ranked[place] = draft


cdef bint rank_paths(Expansion* expansion, int first, float margin) noexcept nogil:
    """Prices and ranks the drafts from `first` on. True if a listed word fits the token."""
    cdef Draft* draft
    cdef bint has_listed = False
    cdef int index
    for index in range(first, expansion.count):
        draft = &expansion.drafts[index]
        if draft.cost <= expansion.best + margin and score_path(expansion, draft):
            rank(expansion, draft)
            has_listed |= draft.source == FROM_LISTED and (
                -draft.features[<int>RULES] <= PLAUSIBLE_RULES * expansion.length
            )
    if expansion.ranked_count:
        expansion.best = -expansion.ranked[0].estimate
    return has_listed


cdef inline bint leans(const Draft* draft) noexcept nogil:
    return draft.source == FROM_LEXICON and draft.path.forms[0].flags & LEANS


cdef inline bint same_words(const Draft* one, const Draft* other) noexcept nogil:
    return (
        one.text_length == other.text_length and leans(one) == leans(other)
        and memcmp(one.text, other.text, one.text_length) == 0
    )


cdef void keep_best(Expansion* expansion) noexcept nogil:
    """Leaves the best distinct readings ranked, among them one that needs no host before it."""
    cdef const Model* model = expansion.model
    cdef Draft* draft
    cdef float least = -1e30
    cdef int index, other, kept = 0
    cdef bint has_free = False
    for index in range(expansion.ranked_count):
        draft = expansion.ranked[index]
        if has_free and (draft.estimate < least or kept == model.settings.readings):
            break
        if leans(draft) and not has_free and kept + 1 == model.settings.readings:
            continue
        if draft.path.step_count:
            write_out(expansion, draft)
        for other in range(kept):
            if same_words(expansion.ranked[other], draft):
                # The user's list decides how a word that it has is written.
                if draft.source == FROM_LISTED:
                    expansion.ranked[other] = draft
                break
        else:
            expansion.ranked[kept] = draft
            kept += 1
            if not has_free and not leans(draft):
                has_free = True
                least = draft.estimate - model.settings.margin
    expansion.ranked_count = kept if has_free else 0


cdef void add_guesses(Expansion* expansion, float unknown_cost, Mode mode) noexcept nogil:
    """Typos and unknown words: the dear searches, for tokens with no good reading so far."""
    cdef const Model* model = expansion.model
    cdef int first = expansion.count
    cdef int edits = min(model.settings.edits, 1 + (expansion.length >= MIN_TWICE_EDITED))
    cdef float margin = model.settings.edit_margin, threshold = 0
    # A real word is seldom a slip for another.
    if expansion.ranked_count and expansion.ranked[0].source != KEPT_FOREIGN:
        margin, threshold = 0, model.settings.edit_threshold
    if edits and mode == AS_TYPED and expansion.length >= MIN_EDITED and expansion.best > threshold:
        walk(expansion, 0, edits, margin)
        rank_paths(expansion, first, margin)
    if not expansion.ranked_count or unknown_cost < -expansion.ranked[0].estimate:
        first = expansion.count
        spell(expansion)
        rank_paths(expansion, first, 1e30)


cdef void add_readings(Expansion* expansion, uint64_t key, Mode mode) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef float margin = model.settings.margin
    cdef float unknown_cost = (
        model.settings.spelling_floor + model.settings.spelling_cost * expansion.length
        - model.weights[<int>UNKNOWN]
    )
    cdef Draft* unlisted = NULL
    cdef int index, first
    cdef bint settled = add_word_rules(expansion, 1, key) or add_word_rules(expansion, 0, key)
    if mode == AS_TYPED and not settled:
        unlisted = add_foreign(expansion, key)
    for index in range(expansion.count):
        if &expansion.drafts[index] != unlisted:
            rank(expansion, &expansion.drafts[index])
    if settled:
        return

    first = expansion.count
    settled = spell_laughter(expansion)
    # An unknown word is always possible, and this is about the most that it would cost.
    expansion.best = min(expansion.best, 2 * max(unknown_cost, 1.5 * expansion.length) + 8)
    if model.weights[<int>SEQUENCE] > 0:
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
    """Fills `expansion.ranked`. Only joined tokens can end up with no reading."""
    cdef const Model* model = expansion.model
    cdef Draft* draft
    cdef int at
    expansion.characters = text
    expansion.length = length
    expansion.count = expansion.ranked_count = 0
    expansion.best = expansion.open_cost = 1e30
    for at in range(length):
        expansion.typed[at] = model.letters[code(&model.script, text[at])].folded
    memset(expansion.typed + length, NO_LETTER, MAX_CHUNK)
    if mode != AS_STANDARD:
        add_readings(expansion, key, mode)
        keep_best(expansion)
    if mode != AS_JOINED and not expansion.ranked_count:
        expansion.count = 0
        draft = new_draft(expansion, COPIED)
        draft.path.forms[0] = find_form(model, text, length)
        draft.path.word_count = 1
        rank(expansion, draft)
