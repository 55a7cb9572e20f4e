"""Gathers every kind of candidate for one token, and keeps those worth a place in the lattice.

The result can be cached: it depends only on the token's letters and mode, on whether it is in
capitals, and on `keep_abbreviations`.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcpy, memset

from ..schema cimport (
    COPIED, FROM_LEXICON, FROM_SPELLING, KEPT_FOREIGN, KNOWN_SPELLING, LETTER, LOOKALIKE, MAX_CHUNK,
    MAX_TYPED, NO_LETTER, RULES, SPACE, SPLIT, UNKNOWN, UNKNOWN_NAME, WRONG_MARK,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.script cimport Char, code, key_mark, role
from ..text.tokens cimport (
    ALL_CAPITALS, AS_DOTTED, AS_FUSED, AS_JOINED, AS_LONE_LETTER, AS_MIXED, AS_UNMARKED, TYPED_WORD,
    Mode, Token,
)
from .candidate cimport MAX_CANDIDATES, Candidate, Expansion, Path, copy_path, new_candidate
from .forms cimport find_form, form_by_ending, known_form
from .laughter cimport spell_laughter
from .ranking cimport keep_best, rank, rank_paths
from .scoring cimport estimate_if_unknown, total_up
from .spell cimport spell, spell_words
from .walk cimport build_words, walk
from .whole_words cimport add_foreign, add_word_rules, score_unlisted

cdef enum:
    MIN_ONE_TYPO = 4  # letters; one typo turns a shorter word into too many others
    MIN_TWO_TYPOS = 9
    MIN_BUILT = 6
    MIN_UNKNOWN_MIXED = 6  # a shorter token in two scripts is likely a symbol, such as Δt
    COMBINING_ACUTE = 0x301
    COMBINING_DIAERESIS = 0x308

# A token in two scripts stays unless its word costs less than a floor and so much for each letter.
cdef float MIXED_FLOOR = 5, MIXED_LETTER = 2.5, SHAPED_LETTER = 4


cdef void add_names(Expansion* expansion, int first) noexcept nogil:
    """Reads each unknown word from `first` on as a name too, with the stress that names have."""
    cdef const Model* model = expansion.model
    cdef const Path* path
    cdef Candidate* name
    cdef int index
    if not model.name_endings.size:
        return
    for index in range(first, expansion.count):
        path = &expansion.candidates[index].path
        if expansion.count < MAX_CANDIDATES and not path.has_own_marks:
            name = new_candidate(expansion, FROM_SPELLING)
            name.cost = expansion.candidates[index].cost
            name.parts[<int>UNKNOWN_NAME] = 1
            copy_path(&name.path, path)
            name.path.forms[0] = form_by_ending(
                model, &model.name_endings, path.letters, path.length
            )


cdef bint is_walked(const Expansion* expansion) noexcept nogil:
    """Whether the model's own lexicon is walked. The beam alone suits only plain letters."""
    cdef const Model* model = expansion.model
    cdef int at
    if model.settings.lexicon_walk or not model.settings.lexicon_beam:
        return True
    for at in range(expansion.length):
        if role(&model.script, expansion.characters[at]) != LETTER:
            return True
    return expansion.mode > AS_LONE_LETTER


cdef void add_typos(Expansion* expansion) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef int first = expansion.count
    cdef int typos = min(model.settings.edits, 1 + (expansion.length >= MIN_TWO_TYPOS))
    cdef float margin = model.settings.edit_margin, threshold = 0
    # A real word is seldom a slip for another.
    if expansion.ranked_count and expansion.ranked[0].source != KEPT_FOREIGN:
        margin, threshold = 0, model.settings.edit_threshold
    if typos and expansion.length >= MIN_ONE_TYPO and expansion.best > threshold:
        walk(expansion, 0, typos, margin)
        rank_paths(expansion, first, margin)


cdef inline bint lacks_good_word(const Expansion* expansion, float unknown_cost) noexcept nogil:
    return not expansion.ranked_count or unknown_cost < -expansion.ranked[0].estimate


cdef bint has_fitting_word(const Expansion* expansion) noexcept nogil:
    """Whether being known is worth more to the best word than a closer spelling could gain."""
    cdef const Model* model = expansion.model
    cdef const float* weights = &model.weights[0]
    cdef float gain = model.settings.spelling_gain
    if not (gain and expansion.ranked_count and weights[<int>KNOWN_SPELLING]):
        return False
    cdef const Candidate* best = expansion.ranked[0]
    return best.source == FROM_LEXICON and expansion.mode <= AS_LONE_LETTER and (
        best.estimate - estimate_if_unknown(model, best)
        > -gain * weights[<int>RULES] * best.parts[<int>RULES]
    )


cdef void add_new_words(Expansion* expansion, float unknown_cost) noexcept nogil:
    """Builds words from known pieces, and if none is good, spells the token letter by letter."""
    cdef int first = expansion.count
    cdef float margin = expansion.model.settings.edit_margin
    if expansion.length >= MIN_BUILT and expansion.mode != AS_DOTTED and is_walked(expansion) and (
        lacks_good_word(expansion, unknown_cost) or expansion.ranked[0].parts[<int>SPLIT]
    ):
        build_words(expansion, margin)
        add_names(expansion, first)
        rank_paths(expansion, first, margin)
    if lacks_good_word(expansion, unknown_cost) and not has_fitting_word(expansion):
        first = expansion.count
        spell(expansion)
        add_names(expansion, first)
        rank_paths(expansion, first, 1e30)


cdef bint add_known_words(Expansion* expansion) noexcept nogil:
    """True if a listed word fits the token."""
    cdef const Model* model = expansion.model
    cdef int first = expansion.count
    # The walk does not see accents, so its best word may yet lose to one far behind it.
    cdef float margin = model.settings.margin - (
        model.weights[<int>WRONG_MARK] if expansion.mark_count else 0
    )
    if model.settings.lexicon_beam:
        spell_words(expansion)
        rank_paths(expansion, first, margin)
        first = expansion.count
    if is_walked(expansion):
        walk(expansion, 0, 0, margin)
    if model.lexicons[1].trie.size:
        walk(expansion, 1, 0, margin)
    return rank_paths(expansion, first, margin)


cdef void add_by_shape(Expansion* expansion) noexcept nogil:
    """Reads each typed letter as the standard one that it looks like, if all have one."""
    cdef const Model* model = expansion.model
    cdef Letter typed[MAX_TYPED]
    cdef int at, standard = 0
    cdef bint is_telling = False
    for at in range(expansion.length):
        typed[at] = expansion.typed[at]
        standard += model.is_standard[typed[at]]
        is_telling |= model.is_telling[typed[at]]
        if not (model.is_standard[typed[at]] or model.lookalikes[typed[at]]):
            return
    if not (standard or is_telling):
        return
    for at in range(expansion.length):
        expansion.typed[at] = model.lookalikes[typed[at]] or typed[at]
    add_known_words(expansion)
    if standard and expansion.length >= MIN_UNKNOWN_MIXED and (
        expansion.in_capitals or 3 * standard >= 2 * expansion.length
    ):
        add_new_words(expansion, 1e30)
    memcpy(expansion.typed, typed, expansion.length)


cdef void add_mixed(Expansion* expansion) noexcept nogil:
    add_by_shape(expansion)
    if expansion.length > 2:
        add_known_words(expansion)
    if not expansion.ranked_count or expansion.ranked[0].source == FROM_SPELLING:
        return
    cdef float each = SHAPED_LETTER if expansion.ranked[0].parts[<int>LOOKALIKE] else MIXED_LETTER
    if lacks_good_word(expansion, MIXED_FLOOR + each * expansion.length):
        expansion.ranked_count = 0


cdef bint may_be_new(const Expansion* expansion) noexcept nogil:
    """Any two tokens make an unknown word, so they do only where a rule reads the space.

    In small letters, several unknown pieces with full stops are sentences, and no acronym.
    """
    cdef int last = expansion.length - 1
    cdef const Letter* space = <const Letter*>memchr(expansion.typed, SPACE, last)
    if expansion.mode == AS_JOINED and space > expansion.typed:
        return expansion.model.takes_space[(space - 1)[0]]
    return expansion.mode != AS_DOTTED or expansion.in_capitals or not memchr(
        expansion.typed, expansion.typed[last], last
    )


cdef void add_candidates(Expansion* expansion, uint64_t key) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef float unknown_cost = (
        model.settings.spelling_floor + model.settings.spelling_cost * expansion.length
        - model.weights[<int>UNKNOWN]
    )
    cdef Candidate* unlisted = NULL
    cdef int index
    cdef bint is_plain = expansion.mode <= AS_LONE_LETTER
    cdef bint settled = add_word_rules(expansion, 1, key) or add_word_rules(expansion, 0, key)
    if is_plain and not settled:
        unlisted = add_foreign(expansion, key)
    for index in range(expansion.count):
        if &expansion.candidates[index] != unlisted:
            rank(expansion, &expansion.candidates[index])
    if settled:
        return

    index = expansion.count
    settled = spell_laughter(expansion)
    if settled and expansion.mode == AS_UNMARKED:
        return
    if settled:
        rank_paths(expansion, index, 1e30)
    # An unknown word is always possible, and this is about the most that it would cost.
    expansion.best = min(expansion.best, 2 * max(unknown_cost, 1.5 * expansion.length) + 8)
    if expansion.mode == AS_MIXED:
        add_mixed(expansion)
        return
    if is_plain and expansion.in_capitals:
        add_by_shape(expansion)
    settled |= add_known_words(expansion)
    if unlisted and not (
        expansion.ranked_count
        and (settled or expansion.best + model.settings.margin / 2 < unknown_cost)
    ):
        score_unlisted(expansion, unlisted)
        rank(expansion, unlisted)
        expansion.best = -expansion.ranked[0].estimate
    if is_plain and not settled and is_walked(expansion):
        add_typos(expansion)
    if not settled and may_be_new(expansion):
        add_new_words(expansion, 1e30 if expansion.mode == AS_UNMARKED else unknown_cost)


cdef void read_letters(Expansion* expansion, const Char* text, int length) noexcept nogil:
    """Parts the token into plain letters and the marks that were typed for them."""
    cdef const Model* model = expansion.model
    cdef int at, count = 0, pending = 0
    cdef Letter letter
    expansion.mark_count = 0
    for at in range(length):
        if expansion.mode == AS_FUSED and key_mark(&model.script, text[at]):
            pending |= key_mark(&model.script, text[at])
        elif count and model.stress_reach and text[at] in (COMBINING_ACUTE, COMBINING_DIAERESIS):
            expansion.mark_count += not expansion.marks[count - 1]
            expansion.marks[count - 1] |= 1 if text[at] == COMBINING_ACUTE else 2
        else:
            letter = code(&model.script, text[at])
            expansion.characters[count] = text[at]
            expansion.typed[count] = model.letters[letter].folded
            expansion.marks[count] = pending | model.mark_of[letter]
            expansion.mark_count += expansion.marks[count] != 0
            count, pending = count + 1, 0
    expansion.length = count
    memset(expansion.typed + count, NO_LETTER, MAX_CHUNK)


cdef void expand(Expansion* expansion, const Char* text, const Token* token) noexcept nogil:
    """Fills `expansion.ranked`. Only what is several tokens in another reading can get none."""
    cdef Candidate* candidate
    cdef int length = token.end - token.start
    expansion.mode, expansion.in_capitals = <Mode>token.mode, token.shape == ALL_CAPITALS
    expansion.count = expansion.ranked_count = 0
    expansion.best = expansion.open_cost = 1e30
    read_letters(expansion, text + token.start, length)
    if token.kind == TYPED_WORD or token.mode in (AS_MIXED, AS_UNMARKED):
        add_candidates(expansion, token.key)
        keep_best(expansion)
    if expansion.ranked_count or (token.kind == TYPED_WORD and token.mode >= AS_JOINED):
        return
    if token.mode == AS_DOTTED and not known_form(expansion.model, text + token.start, length):
        return
    expansion.count = 0
    candidate = new_candidate(expansion, COPIED)
    candidate.path.forms[0] = find_form(expansion.model, text + token.start, length)
    candidate.path.word_count = 1
    total_up(expansion.model, candidate)
    rank(expansion, candidate)
