"""Applies the rules recursively over the lexicon's trie.

Only prefixes of real words are explored. A branch is cut when its rules so far, with the likeliest
word beyond it, cost `margin` more than the best candidate yet found. Arcs come likeliest first, so
the first arc that is too dear ends its node. Rules are charged without their context here;
scoring.pyx prices the survivors exactly.

The sooner a good candidate is found, the more is cut. So at a node the rules that read a letter go
before those that read none, and a second word is begun only once all first words have been seen.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy

from ..schema cimport (
    ADD_MISSING, APOSTROPHE, APPLY_RULE, COST_STEPS, DROP_VOWEL, ELISION_MARK, FREQUENCY,
    FROM_LEXICON, FROM_LISTED, FROM_SPELLING, JOIN_TOKENS, KEEP_LETTER, KEEP_QUOTE, LANGUAGE_MODEL,
    LEANS, LETTER, LISTED, MAX_CHUNK, MAX_TYPED, NO_LETTER, REPLACE_UNCOVERED, REPLACE_WRONG, RULES,
    RULE_STEPS, SEQUENCE, SKIP_EXTRA, SPACE, SPLIT_ELIDED, SPLIT_WORDS, SWAP_NEXT, UNITS, Form,
    Operation, Unit,
)
from ..tables.arrays cimport Letter, lowest_bit, prefetch
from ..tables.model cimport Model, form_at
from ..tables.script cimport hash_on, role
from ..tables.trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target
from ..text.tokens cimport AS_TYPED
from .candidate cimport (
    MAX_LETTERS, MAX_STEPS, MAX_WALKED, MAX_WORDS, Candidate, Expansion, Path, Step, copy_path,
    is_uncovered, new_candidate, operation_cost, reading_of, repeats,
)

cdef enum:
    MAX_SPLITS = 24
    SPARE_ROOM = 8  # candidates that each later walk may add

# A word that ends before the token does.
cdef struct Split:
    int at
    float cost
    Operation operation
    Path path

# What can be done at one place of the token.
cdef struct Prospect:
    uint64_t letters  # a bit for each label, modulo 64, that is worth a closer look
    uint64_t units  # a bit for each of the typed letter's first 64 units, if it fits here
    bint has_detour
    bint may_be_typo

# Which piece of a new word is being read.
cdef enum Stage:
    IN_WORD
    IN_PREFIX
    IN_STEM
    IN_ENDING

cdef struct Walk:
    Expansion* expansion
    const Model* model
    Trie trie
    int lexicon
    int first_candidate
    int room  # for candidates, those of earlier walks among them
    Stage stage
    int stem_start  # in the path's letters
    int number_start  # of the digits that the token ends in, or 0
    int typos  # still allowed
    int steps  # still allowed: this bounds the work for a token
    bint may_split
    bint may_end  # a word, before the token does
    float typo_owed  # the cheapest typo's cost, until one is made
    float margin
    float limit
    float rule_weight
    float unit_cost
    float word_weight
    float steps_per_cost
    float cheapest_word
    Path path
    Prospect prospects[MAX_TYPED + 1]
    Prospect swapped[MAX_TYPED][2]  # those of a letter and the next, once they are swapped
    uint64_t surveyed_swaps
    int split_count
    Split splits[MAX_SPLITS]

cdef const char* LEADING = b"\xff\xff\xff\xff\0\0\0\0"

include "pieces.pxi"
include "splits.pxi"
include "typos.pxi"


cdef Candidate* room_for(Walk* walk, uint64_t key, float cost) noexcept nogil:
    """The candidate to overwrite, or NULL if the same words or enough better ones are there."""
    cdef Expansion* expansion = walk.expansion
    cdef Candidate* worst = NULL
    cdef Candidate* candidate
    cdef int index
    for index in range(walk.first_candidate, expansion.count):
        candidate = &expansion.candidates[index]
        if candidate.key == key:
            return candidate if cost < candidate.cost else NULL
        if not worst or candidate.cost > worst.cost:
            worst = candidate
    if worst and worst.cost > walk.limit:
        return worst
    if expansion.count < walk.room:
        return new_candidate(
            expansion,
            FROM_SPELLING if walk.stage else FROM_LISTED if walk.lexicon else FROM_LEXICON,
        )
    return worst if worst and cost < worst.cost else NULL


cdef void accept(Walk* walk, const Form* form, float cost) noexcept nogil:
    cdef Path* path = &walk.path
    cdef uint64_t key = <size_t>form
    cdef int index
    if walk.typo_owed:
        return
    if cost < walk.expansion.best:
        walk.expansion.best = cost
        walk.limit = min(walk.limit, cost + walk.margin)
    for index in range(path.word_count):
        key = key * 31 + <size_t>path.forms[index]
    for index in range(path.length):
        key = hash_on(key, path.letters[index], 0)
    cdef Candidate* candidate = room_for(walk, key, cost)
    if not candidate:
        return
    prefetch(form)
    candidate.key = key
    candidate.cost = cost
    copy_path(&candidate.path, path)
    candidate.path.forms[path.word_count] = form
    candidate.path.word_count += 1


cdef inline void take(
    Walk* walk, Operation operation, int typed_length, Letter letter,
    uint32_t node, int at, float cost,
) noexcept nogil:
    """Walks on after a step that is no rule, and writes `letter` if there is one."""
    cdef Path* path = &walk.path
    cdef int written = letter != NO_LETTER
    path.letters[path.length] = letter
    path.steps[path.step_count] = Step(0, operation, typed_length, written, 0, 0, 0)
    path.length += written
    path.step_count += 1
    visit(walk, node, at + typed_length, cost + operation_cost(walk.model, operation))
    path.length -= written
    path.step_count -= 1


cdef inline void apply_unit(
    Walk* walk, int number, uint32_t node, int at, float cost, float bound
) noexcept nogil:
    """`node` is past the unit's first standard letter, and `bound` the cost of a word there."""
    cdef const Unit* unit = &walk.model.units[number]
    cdef Path* path = &walk.path
    cdef const Arc* arc
    cdef int letter
    cost += walk.unit_cost + walk.rule_weight * unit.hopeful_cost
    if cost + bound + walk.typo_owed > walk.limit:
        return
    for letter in range(1, unit.standard_length):
        arc = follow(&walk.trie, node, unit.standard[letter])
        if not arc or cost + walk.word_weight * arc.bound + walk.typo_owed > walk.limit:
            return
        node = target(arc)
    arc = first_promising(walk, node, at + unit.typed_length, cost)
    if not arc:
        return
    memcpy(path.letters + path.length, unit.standard, MAX_CHUNK)
    path.steps[path.step_count] = Step(
        number, APPLY_RULE, unit.typed_length, unit.standard_length, 0, 0, 0
    )
    path.length += unit.standard_length
    path.step_count += 1
    explore(walk, node, arc, at + unit.typed_length, cost)
    path.length -= unit.standard_length
    path.step_count -= 1


cdef inline bint fits(const Expansion* expansion, const Unit* unit, int at) noexcept nogil:
    """Compares all of the unit's typed letters at once. The token is padded with no letter."""
    cdef uint32_t wanted, typed, mask
    memcpy(&wanted, unit.typed, MAX_CHUNK)
    memcpy(&typed, expansion.typed + at, MAX_CHUNK)
    memcpy(&mask, LEADING + MAX_CHUNK - unit.typed_length, MAX_CHUNK)
    return not (wanted ^ typed) & mask


cdef void apply_units(
    Walk* walk, int index, uint32_t node, int at, float cost, float bound
) noexcept nogil:
    """Tries the units under one entry of the index."""
    cdef const Model* model = walk.model
    cdef int number
    for number in range(model.unit_index[index], model.unit_index[index + 1]):
        if fits(walk.expansion, &model.units[number], at):
            apply_unit(walk, number, node, at, cost, bound)


cdef inline void end_word(Walk* walk, const Arc* arc, int at, float cost) noexcept nogil:
    cdef Path* path = &walk.path
    cdef Expansion* expansion = walk.expansion
    cdef const Form* form = form_at(walk.model, walk.lexicon, target(arc))
    cdef Letter last = path.letters[path.length - 1] if path.length else NO_LETTER
    if walk.stage:
        end_piece(walk, arc, at, cost)
        return
    if walk.model.clitic_count:
        if lacks_clitic(walk, form):
            return
        if not walk.typo_owed:
            try_clitics(walk, form, at, cost)
    if at == expansion.length:
        if not (path.word_count and form.flags & LEANS):
            accept(walk, form, cost)
    elif at + 1 == expansion.length and expansion.typed[at] == APOSTROPHE:
        path.steps[path.step_count] = Step(0, KEEP_QUOTE, 1, 0, 0, 0, 0)
        path.step_count += 1
        end_word(walk, arc, at + 1, cost + operation_cost(walk.model, KEEP_QUOTE))
        path.step_count -= 1
    elif at and walk.may_split and path.word_count + 1 < MAX_WORDS:
        if last == APOSTROPHE or (
            expansion.typed[at] == APOSTROPHE and walk.model.script.drops_vowels
        ):
            split(walk, form, SPLIT_ELIDED, at, cost)
        elif expansion.mode == AS_TYPED:
            split(walk, form, SPLIT_WORDS, at, cost)
            if at == walk.number_start:
                end_in_number(walk, form, cost)


cdef inline bint has_units(const Model* model, int index) noexcept nogil:
    return model.unit_index[index] != model.unit_index[index + 1]


cdef inline float apart_cost(const Walk* walk, Letter one, Letter other) noexcept nogil:
    return walk.rule_weight * (RULE_STEPS // COST_STEPS) * walk.model.apart_costs[one << 8 | other]


cdef inline int dearest_bound(const Walk* walk, float cost) noexcept nogil:
    """The highest bound that an arc may have, after `cost`."""
    return <int>max(min((walk.limit - cost) * walk.steps_per_cost + 1, 256), 0) - 1


cdef inline const Arc* first_promising(
    const Walk* walk, uint32_t node, int at, float cost
) noexcept nogil:
    """Most nodes have nothing for the next typed letter, and this finds that out cheaply."""
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef const Prospect* prospect = &walk.prospects[at]
    cdef int dearest = dearest_bound(walk, cost + walk.typo_owed)
    if not arc or arc.bound > dearest:
        return NULL
    if not (walk.typos or prospect.has_detour):
        while not prospect.letters >> (label(arc) & 63) & 1:
            arc = next_arc(&walk.trie, arc)
            if not arc or arc.bound > dearest:
                return NULL
    return arc


cdef inline void visit(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    cdef const Arc* arc = first_promising(walk, node, at, cost)
    if arc:
        explore(walk, node, arc, at, cost)


cdef void explore(Walk* walk, uint32_t node, const Arc* arc, int at, float cost) noexcept nogil:
    """Follows the rules from `arc` on, and then the node's detours."""
    cdef const Model* model = walk.model
    cdef Path* path = &walk.path
    cdef const Prospect* prospect = &walk.prospects[at]
    walk.steps -= 1
    if walk.steps < 0 or path.step_count + 3 >= MAX_STEPS or path.length + MAX_CHUNK >= MAX_LETTERS:
        return
    cdef Letter typed = walk.expansion.typed[at], letter
    cdef Letter last = path.letters[path.length - 1] if path.length else NO_LETTER
    cdef int dearest = dearest_bound(walk, cost + walk.typo_owed)
    cdef const Arc* silent = NULL
    cdef const uint16_t* index = model.unit_index + (typed << 8)
    cdef uint64_t fitting
    cdef int number
    cdef float bound, further
    while arc and arc.bound <= dearest:
        letter = label(arc)
        if prospect.letters >> (letter & 63) & 1:
            bound = walk.word_weight * arc.bound
            if not silent and has_units(model, letter):
                silent = arc
            further = cost + apart_cost(walk, last, letter)
            if letter == NO_LETTER:
                end_word(walk, arc, at, cost + bound)
            elif not typed:
                if not path.word_count:
                    walk.expansion.open_cost = min(walk.expansion.open_cost, cost + bound)
            elif not 0 <= index[letter + 1] - index[0] < 64:
                apply_units(walk, typed << 8 | letter, target(arc), at, further, bound)
            else:
                fitting = prospect.units & (1ULL << index[letter + 1] - index[0]) - (
                    1ULL << (index[letter] - index[0] & 63)
                )
                while fitting:
                    number = index[0] + lowest_bit(fitting)
                    apply_unit(walk, number, target(arc), at, further, bound)
                    fitting &= fitting - 1
            dearest = dearest_bound(walk, cost + walk.typo_owed)
        arc = next_arc(&walk.trie, arc)
    if silent:
        add_silent_letters(walk, silent, at, cost, last)
    if prospect.has_detour:
        take_detours(walk, node, at, cost, last)
    if walk.typos and prospect.may_be_typo:
        try_typos(walk, node, at, cost)


cdef void add_silent_letters(
    Walk* walk, const Arc* arc, int at, float cost, Letter last
) noexcept nogil:
    """Applies the rules whose typed side is empty, from `arc` on."""
    while arc and arc.bound <= dearest_bound(walk, cost + walk.typo_owed):
        if has_units(walk.model, label(arc)):
            apply_units(
                walk, label(arc), target(arc), at, cost + apart_cost(walk, last, label(arc)),
                walk.word_weight * arc.bound,
            )
        arc = next_arc(&walk.trie, arc)


cdef void take_detours(Walk* walk, uint32_t node, int at, float cost, Letter last) noexcept nogil:
    """Reads a typed letter that stands for no letter, or that no rule reads."""
    cdef Letter typed = walk.expansion.typed[at]
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef Operation repetition = APPLY_RULE
    cdef int repeated = repeats(walk.expansion, at, &repetition)
    apply_units(walk, typed << 8, node, at, cost, walk.word_weight * arc.bound)
    if typed == SPACE:
        take(walk, JOIN_TOKENS, 1, NO_LETTER, node, at, cost)
    elif repeated and last > APOSTROPHE and (
        walk.path.steps[walk.path.step_count - 1].operation in (APPLY_RULE, KEEP_LETTER)
    ):
        take(walk, repetition, repeated, NO_LETTER, node, at, cost)
    if walk.stage == IN_STEM:
        end_stem(walk, arc, at, cost)
    if walk.model.is_standard[typed]:
        arc = follow(&walk.trie, node, typed)
        if arc:
            take(walk, reading_of(walk.expansion, at), 1, typed, target(arc), at, cost)
    elif typed == APOSTROPHE:
        if walk.model.script.drops_vowels and last <= SPACE and not walk.stage:
            drop_vowels(walk, node, at, cost, NO_LETTER)
    elif is_uncovered(walk.model, typed) and walk.prospects[at].may_be_typo:
        take(walk, REPLACE_UNCOVERED, 1, NO_LETTER, node, at, cost)
        try_letters(walk, REPLACE_UNCOVERED, 1, node, at, cost)


cdef void drop_vowels(Walk* walk, uint32_t node, int at, float cost, Letter before) noexcept nogil:
    """Reads an apostrophe as a word's first vowel, or as the two that are one sound."""
    cdef const Model* model = walk.model
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef Path* path = &walk.path
    cdef Letter letter
    while arc and arc.bound <= dearest_bound(walk, cost):
        letter = label(arc)
        if model.is_vowel[letter] and (not before or model.digraphs[before] >> (letter & 63) & 1):
            path.letters[path.length] = letter
            path.steps[path.step_count] = Step(0, DROP_VOWEL, not before, 1, 0, 0, 0)
            path.length += 1
            path.step_count += 1
            visit(walk, target(arc), at + 1, cost + operation_cost(model, DROP_VOWEL))
            if not before:
                drop_vowels(walk, target(arc), at, cost, letter)
            path.length -= 1
            path.step_count -= 1
        arc = next_arc(&walk.trie, arc)


cdef void survey(Walk* walk, int at) noexcept nogil:
    cdef const Model* model = walk.model
    cdef const Expansion* expansion = walk.expansion
    cdef Prospect* prospect = &walk.prospects[at]
    cdef Letter typed = expansion.typed[at]
    cdef int first = model.unit_index[typed << 8], number
    cdef Operation repetition
    cdef uint64_t fit, units = 0, letters = model.first_letters[0]
    for number in range(first, model.unit_index[(typed + 1) << 8]):
        fit = fits(expansion, &model.units[number], at)
        units |= fit * (number < first + 64) << (number - first & 63)
        letters |= fit << (model.units[number].standard[0] & 63)
    prospect.units = units
    prospect.letters = letters | (walk.may_end or typed == APOSTROPHE)
    prospect.has_detour = (
        typed == SPACE or typed == APOSTROPHE or has_units(model, typed << 8)
        or is_uncovered(model, typed) or repeats(expansion, at, &repetition)
    )


cdef bint is_in_doubt(const Expansion* expansion) noexcept nogil:
    """A token that is a likely word is seldom two words run into one."""
    cdef int index
    if expansion.best > expansion.model.settings.edit_threshold:
        return True
    for index in range(expansion.count):
        if expansion.candidates[index].source == FROM_LEXICON:
            return False
    return True


cdef void begin_walk(
    Walk* state, Expansion* expansion, int lexicon, int typos, float margin
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const float* weights = &model.weights[0]
    cdef int at
    state.expansion = expansion
    state.model = model
    state.trie = model.lexicons[lexicon].trie
    state.lexicon = lexicon
    state.first_candidate = expansion.count
    state.typos = typos
    state.room = MAX_WALKED + SPARE_ROOM * (lexicon + (typos > 0))
    state.stage = IN_WORD
    state.surveyed_swaps = 0
    state.stem_start = state.path.piece_cost = 0
    state.path.is_new = state.path.has_own_marks = False
    state.may_split = not typos and not memchr(expansion.typed, SPACE, expansion.length)
    state.steps = model.settings.steps
    state.margin = margin
    state.limit = expansion.best + margin
    if typos:
        state.limit = min(state.limit, model.settings.edit_limit)
    state.rule_weight = max(weights[<int>RULES] + weights[<int>SEQUENCE], 0.3) / <float>RULE_STEPS
    state.unit_cost = max(-weights[<int>UNITS], 0)
    state.word_weight = max(
        weights[<int>LANGUAGE_MODEL] + weights[<int>FREQUENCY], 0.1
    ) / <float>COST_STEPS
    state.steps_per_cost = 1 / state.word_weight
    state.typo_owed = max(0.01, min(
        operation_cost(model, SKIP_EXTRA), operation_cost(model, ADD_MISSING),
        operation_cost(model, REPLACE_WRONG), operation_cost(model, SWAP_NEXT),
    )) if typos else 0
    state.cheapest_word = state.word_weight * state.trie.arcs.bound if state.trie.size else 0
    state.split_count = state.path.step_count = state.path.length = state.path.word_count = 0
    state.may_end = state.may_split or model.clitic_count
    for at in range(expansion.length):
        survey(state, at)
        # A digit or a comma is no slip of the finger: dropping it would lose what it says.
        state.prospects[at].may_be_typo = role(&model.script, expansion.characters[at]) in (
            LETTER, ELISION_MARK
        )
    state.prospects[expansion.length] = Prospect(~<uint64_t>0, 0, False, True)


cdef void walk(Expansion* expansion, int lexicon, int typos, float margin) noexcept nogil:
    """Adds candidates for the words of one lexicon; with `typos`, only for those that need one."""
    cdef float cost = -expansion.model.weights[<int>LISTED] if lexicon else 0
    cdef Walk state
    begin_walk(&state, expansion, lexicon, typos, margin)
    state.number_start = number_start(expansion)
    visit(&state, root(&state.trie), 0, cost)
    if typos:
        return
    walk_after_number(&state, cost)
    walk_after_splits(&state, is_in_doubt(expansion))
