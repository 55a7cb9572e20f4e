"""Applies the rules recursively over the lexicon's trie.

Only prefixes of real words are explored. A branch is cut when its rules so far, with the likeliest
word beyond it, cost `margin` more than the best reading yet found. Arcs come likeliest first, so
the first arc that is too dear ends its node. Rules are charged without their context here;
scoring.pyx prices the survivors exactly.

The sooner a good reading is found, the more is cut. So at a node the rules that read a letter go
before those that read none, and a second word is begun only once all first words have been seen.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memchr, memcpy

from .arrays cimport APOSTROPHE, COST_STEPS, DIGITS, NO_LETTER, SPACE, Letter, prefetch
from .drafts cimport (
    ADD_MISSING, APPLY_RULE, FROM_LEXICON, FROM_LISTED, JOIN_TOKENS, KEEP_QUOTE, MAX_LETTERS,
    MAX_STEPS, MAX_WALKED, MAX_WORDS, REPLACE_UNCOVERED, REPLACE_WRONG, SKIP_EXTRA, SPLIT_ELIDED,
    SPLIT_WORDS, SWAP_NEXT, TAKE_NUMBER, Draft, Operation, Path, Step, is_uncovered, new_draft,
    operation_cost, reads, repeats,
)
from .features cimport FREQUENCY, LANGUAGE_MODEL, LISTED, RULES, SEQUENCE
from .model cimport LEANS, MAX_CHUNK, NUMBER_FORM, RULE_STEPS, Form, Model, Unit, form_at
from .script cimport DIGIT, ELISION_MARK, LETTER, hash_on, role
from .tokens cimport MAX_TYPED
from .trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target

cdef enum:
    MAX_SPLITS = 24

# A word that ends before the token does.
cdef struct Split:
    int at
    float cost
    Operation operation
    Path path

# What can be done at one place of the token.
cdef struct Prospect:
    uint64_t letters  # a bit for each label, modulo 64, that is worth a closer look
    bint has_detour
    bint is_editable

cdef struct Walk:
    Expansion* expansion
    const Model* model
    Trie trie
    int lexicon
    int first_draft
    int edits  # still allowed
    int steps  # still allowed: this bounds the work for a token
    bint needs_edit  # an earlier walk has found the readings without one
    bint may_split
    float edit_owed  # the cheapest edit's cost, until one is made
    float margin
    float limit
    float rule_weight
    float word_weight
    float steps_per_cost
    float cheapest_word
    Path path
    Prospect prospects[MAX_TYPED + 1]
    int split_count
    Split splits[MAX_SPLITS]


cdef inline void copy_path(Path* copy, const Path* path) noexcept nogil:
    memcpy(copy, path, <const char*>&path.steps[path.step_count] - <const char*>path)


cdef Draft* room_for(Walk* walk, uint64_t key, float cost) noexcept nogil:
    """The draft to overwrite, or NULL if the same words or enough better ones are there."""
    cdef Expansion* expansion = walk.expansion
    cdef Draft* worst = NULL
    cdef Draft* draft
    cdef int index
    for index in range(walk.first_draft, expansion.count):
        draft = &expansion.drafts[index]
        if draft.key == key:
            return draft if cost < draft.cost else NULL
        if not worst or draft.cost > worst.cost:
            worst = draft
    if worst and worst.cost > walk.limit:
        return worst
    if expansion.count < MAX_WALKED + 8 * walk.needs_edit + 8 * walk.lexicon:
        return new_draft(expansion, FROM_LISTED if walk.lexicon else FROM_LEXICON)
    return worst if worst and cost < worst.cost else NULL


cdef void accept(Walk* walk, const Form* form, float cost) noexcept nogil:
    cdef Path* path = &walk.path
    cdef uint64_t key = <size_t>form
    cdef int index
    if walk.edit_owed:
        return
    if cost < walk.expansion.best:
        walk.expansion.best = cost
        walk.limit = min(walk.limit, cost + walk.margin)
    for index in range(path.word_count):
        key = key * 31 + <size_t>path.forms[index]
    for index in range(path.length):
        key = hash_on(key, path.letters[index], 0)
    cdef Draft* draft = room_for(walk, key, cost)
    if not draft:
        return
    prefetch(form)
    draft.key = key
    draft.cost = cost
    copy_path(&draft.path, path)
    draft.path.forms[path.word_count] = form
    draft.path.word_count += 1


cdef inline void take(
    Walk* walk, Operation operation, int typed_length, Letter letter,
    uint32_t node, int at, float cost,
) noexcept nogil:
    """Walks on after a step that is no rule, and writes `letter` if there is one."""
    cdef Path* path = &walk.path
    cdef int written = letter != NO_LETTER
    path.letters[path.length] = letter
    path.steps[path.step_count] = Step(0, operation, typed_length, written, 0, 0)
    path.length += written
    path.step_count += 1
    visit(walk, node, at + typed_length, cost + operation_cost(walk.model, operation))
    path.length -= written
    path.step_count -= 1


cdef void apply_units(
    Walk* walk, int index, uint32_t node, int at, float cost, float bound
) noexcept nogil:
    """Tries the units under one entry of the index; `node` is past their first letter."""
    cdef const Model* model = walk.model
    cdef Path* path = &walk.path
    cdef const Unit* unit
    cdef const Arc* arc
    cdef uint32_t reached
    cdef float further
    cdef int number, letter
    for number in range(model.unit_index[index], model.unit_index[index + 1]):
        unit = &model.units[number]
        further = cost + walk.rule_weight * unit.hopeful_cost
        if further + bound + walk.edit_owed > walk.limit:
            return  # units come cheapest first
        if at + unit.typed_length > walk.expansion.length or not reads(
            unit, walk.expansion.typed + at
        ):
            continue
        reached = node
        for letter in range(1, unit.standard_length):
            arc = follow(&walk.trie, reached, unit.standard[letter])
            if not arc or further + walk.word_weight * arc.bound > walk.limit:
                break
            reached = target(arc)
        else:
            memcpy(path.letters + path.length, unit.standard, MAX_CHUNK)
            path.steps[path.step_count] = Step(
                number, APPLY_RULE, unit.typed_length, unit.standard_length, 0, 0
            )
            path.length += unit.standard_length
            path.step_count += 1
            visit(walk, reached, at + unit.typed_length, further)
            path.length -= unit.standard_length
            path.step_count -= 1


cdef inline void end_word(Walk* walk, const Arc* arc, int at, float cost) noexcept nogil:
    cdef Path* path = &walk.path
    cdef Expansion* expansion = walk.expansion
    cdef const Form* form = form_at(walk.model, walk.lexicon, target(arc))
    cdef Letter last = path.letters[path.length - 1] if path.length else NO_LETTER
    if at == expansion.length:
        if not (path.word_count and form.flags & LEANS):
            accept(walk, form, cost)
    elif at + 1 == expansion.length and expansion.typed[at] == APOSTROPHE:
        path.steps[path.step_count] = Step(0, KEEP_QUOTE, 1, 0, 0, 0)
        path.step_count += 1
        end_word(walk, arc, at + 1, cost + operation_cost(walk.model, KEEP_QUOTE))
        path.step_count -= 1
    elif at and walk.may_split and path.word_count + 1 < MAX_WORDS:
        split(walk, form, SPLIT_ELIDED if last == APOSTROPHE else SPLIT_WORDS, at, cost)


cdef inline float split_limit(const Walk* walk, int at) noexcept nogil:
    """A space left out is a typo like any other, unless an apostrophe marks the place."""
    return 1e30 if walk.expansion.typed[at - 1] == APOSTROPHE else walk.model.settings.edit_limit


cdef void split(
    Walk* walk, const Form* form, Operation operation, int at, float cost
) noexcept nogil:
    """Notes where a second word may begin. If there is no room, the dearest note gives way."""
    cdef Split* note = &walk.splits[min(walk.split_count, MAX_SPLITS - 1)]
    cdef int index
    cdef float limit = min(walk.limit, split_limit(walk, at))
    if cost + operation_cost(walk.model, operation) + walk.cheapest_word > limit:
        return
    if form.flags & LEANS:
        return
    if walk.split_count < MAX_SPLITS:
        walk.split_count += 1
    else:
        for index in range(MAX_SPLITS):
            if walk.splits[index].cost > note.cost:
                note = &walk.splits[index]
        if note.cost <= cost:
            return
    note.at, note.cost, note.operation = at, cost, operation
    copy_path(&note.path, &walk.path)
    note.path.forms[note.path.word_count] = form
    note.path.word_count += 1


cdef void walk_after_splits(Walk* walk) noexcept nogil:
    cdef Split* note
    cdef int index, at
    cdef float cost
    cdef Operation operation
    cdef float margin = walk.margin
    while walk.split_count:
        # The one that has read most is likeliest to lead somewhere.
        note = walk.splits
        for index in range(walk.split_count):
            if walk.splits[index].at > note.at:
                note = &walk.splits[index]
        at, cost, operation = note.at, note.cost, note.operation
        # An elided word says so much about the next that their costs apart overstate the pair's.
        walk.margin = margin if operation == SPLIT_ELIDED else walk.model.settings.edit_margin
        walk.limit = min(walk.expansion.best + walk.margin, split_limit(walk, at))
        copy_path(&walk.path, &note.path)
        walk.split_count -= 1
        if note != &walk.splits[walk.split_count]:
            memcpy(note, &walk.splits[walk.split_count], sizeof(Split))
        take(walk, operation, 0, SPACE, root(&walk.trie), at, cost)


cdef inline bint has_units(const Model* model, int index) noexcept nogil:
    return model.unit_index[index] != model.unit_index[index + 1]


cdef inline float parting(const Walk* walk, Letter one, Letter other) noexcept nogil:
    return walk.rule_weight * (RULE_STEPS // COST_STEPS) * walk.model.partings[one << 8 | other]


cdef inline float dearest_bound(const Walk* walk, float cost) noexcept nogil:
    """The highest bound that an arc may have, after `cost`."""
    return (walk.limit - cost) * walk.steps_per_cost


cdef inline void visit(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    """Most nodes have nothing for the next typed letter, and this finds that out cheaply."""
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef const Prospect* prospect = &walk.prospects[at]
    cdef float dearest = dearest_bound(walk, cost + walk.edit_owed)
    if not arc or arc.bound > dearest:
        return
    if not (walk.edits or prospect.has_detour):
        while not prospect.letters >> (label(arc) & 63) & 1:
            arc = next_arc(&walk.trie, arc)
            if not arc or arc.bound > dearest:
                return
    explore(walk, node, arc, at, cost)


cdef void explore(Walk* walk, uint32_t node, const Arc* arc, int at, float cost) noexcept nogil:
    """Follows the rules from `arc` on, and then the node's detours."""
    cdef const Model* model = walk.model
    cdef Path* path = &walk.path
    cdef const Prospect* prospect = &walk.prospects[at]
    walk.steps -= 1
    if walk.steps < 0 or path.step_count + 2 >= MAX_STEPS or path.length + MAX_CHUNK >= MAX_LETTERS:
        return
    cdef Letter typed = walk.expansion.typed[at], letter
    cdef Letter last = path.letters[path.length - 1] if path.length else NO_LETTER
    cdef float dearest = dearest_bound(walk, cost + walk.edit_owed)
    cdef bint has_silent = False
    cdef float bound
    while arc and arc.bound <= dearest:
        letter = label(arc)
        if prospect.letters >> (letter & 63) & 1:
            bound = walk.word_weight * arc.bound
            has_silent |= has_units(model, letter)
            if letter == NO_LETTER:
                end_word(walk, arc, at, cost + bound)
            elif has_units(model, typed << 8 | letter) and typed:
                apply_units(
                    walk, typed << 8 | letter, target(arc), at,
                    cost + parting(walk, last, letter), bound,
                )
            elif not typed and not path.word_count:
                walk.expansion.open_cost = min(walk.expansion.open_cost, cost + bound)
            dearest = dearest_bound(walk, cost + walk.edit_owed)
        arc = next_arc(&walk.trie, arc)
    if has_silent:
        add_silent_letters(walk, node, at, cost, last)
    if prospect.has_detour:
        take_detours(walk, node, at, cost, last)
    if walk.edits and prospect.is_editable:
        make_edits(walk, node, at, cost)


cdef void add_silent_letters(
    Walk* walk, uint32_t node, int at, float cost, Letter last
) noexcept nogil:
    """Applies the rules whose typed side is empty."""
    cdef const Arc* arc = first_arc(&walk.trie, node)
    while arc and arc.bound <= dearest_bound(walk, cost + walk.edit_owed):
        apply_units(
            walk, label(arc), target(arc), at, cost + parting(walk, last, label(arc)),
            walk.word_weight * arc.bound,
        )
        arc = next_arc(&walk.trie, arc)


cdef void take_detours(Walk* walk, uint32_t node, int at, float cost, Letter last) noexcept nogil:
    """Reads a typed letter that stands for no letter, or for one that no rule names."""
    cdef Letter typed = walk.expansion.typed[at]
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef Operation repetition = APPLY_RULE
    cdef int repeated = repeats(walk.expansion, at, &repetition)
    apply_units(walk, typed << 8, node, at, cost, walk.word_weight * arc.bound)
    if typed == SPACE:
        take(walk, JOIN_TOKENS, 1, NO_LETTER, node, at, cost)
    elif repeated and last > APOSTROPHE and (
        walk.path.steps[walk.path.step_count - 1].operation == APPLY_RULE
    ):
        take(walk, repetition, repeated, NO_LETTER, node, at, cost)
    if is_uncovered(walk.model, typed) and walk.prospects[at].is_editable:
        take(walk, REPLACE_UNCOVERED, 1, NO_LETTER, node, at, cost)
        try_letters(walk, REPLACE_UNCOVERED, 1, node, at, cost)


cdef void try_letters(
    Walk* walk, Operation operation, int typed_length, uint32_t node, int at, float cost
) noexcept nogil:
    """Writes each letter that the lexicon allows here."""
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef float further = cost + operation_cost(walk.model, operation) + walk.edit_owed
    while arc and arc.bound <= dearest_bound(walk, further):
        if label(arc) > APOSTROPHE:
            take(walk, operation, typed_length, label(arc), target(arc), at, cost)
        arc = next_arc(&walk.trie, arc)


cdef void make_edits(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    """The four edits of Damerau and Levenshtein."""
    cdef Letter* typed = walk.expansion.typed + at
    cdef float owed = walk.edit_owed
    walk.edits -= 1
    walk.edit_owed = 0
    # Trying every letter is dearest near the root, where people also slip least.
    if at >= walk.model.settings.intact:
        try_letters(walk, ADD_MISSING, 0, node, at, cost)
        if typed[0]:
            try_letters(walk, REPLACE_WRONG, 1, node, at, cost)
    if typed[0] > APOSTROPHE:
        take(walk, SKIP_EXTRA, 1, NO_LETTER, node, at, cost)
        if typed[1] > APOSTROPHE and typed[1] != typed[0] and walk.prospects[at + 1].is_editable:
            swap_next(walk, at)
            take(walk, SWAP_NEXT, 0, NO_LETTER, node, at, cost)
            swap_next(walk, at)
    walk.edits += 1
    walk.edit_owed = owed


cdef inline void swap_next(Walk* walk, int at) noexcept nogil:
    cdef Letter* typed = walk.expansion.typed + at
    typed[0], typed[1] = typed[1], typed[0]
    walk.prospects[at], walk.prospects[at + 1] = walk.prospects[at + 1], walk.prospects[at]


cdef void survey(Walk* walk) noexcept nogil:
    cdef const Model* model = walk.model
    cdef const Expansion* expansion = walk.expansion
    cdef Operation repetition
    cdef Prospect* prospect
    cdef Letter typed
    cdef int at
    for at in range(expansion.length):
        typed = expansion.typed[at]
        prospect = &walk.prospects[at]
        prospect.letters = model.first_letters[typed] | model.first_letters[0]
        if walk.may_split or typed == APOSTROPHE:
            prospect.letters |= 1
        # A digit or a comma is no slip of the finger: dropping it would lose what it says.
        prospect.is_editable = role(&model.script, expansion.characters[at]) in (
            LETTER, ELISION_MARK
        )
        prospect.has_detour = (
            typed == SPACE or has_units(model, typed << 8) or is_uncovered(model, typed)
            or repeats(expansion, at, &repetition)
        )
    walk.prospects[expansion.length] = Prospect(~<uint64_t>0, False, True)


cdef void walk_after_number(Walk* walk, float cost) noexcept nogil:
    """Reads a leading number as a number: with an ending ("3rd"), or run into a word."""
    cdef Expansion* expansion = walk.expansion
    cdef const Form* number = form_at(walk.model, 0, NUMBER_FORM)
    cdef int digits = 0
    while digits < expansion.length and role(
        &walk.model.script, expansion.characters[digits]
    ) == DIGIT:
        digits += 1
    if not digits:
        return
    cdef const Arc* arc = follow(&walk.trie, root(&walk.trie), DIGITS)
    if arc:
        cost -= operation_cost(walk.model, TAKE_NUMBER)
        take(walk, TAKE_NUMBER, digits, DIGITS, target(arc), 0, cost)
        cost += operation_cost(walk.model, TAKE_NUMBER)
    walk.path.forms[0] = number
    walk.path.word_count = 1
    cost += walk.word_weight * number.cost
    take(walk, TAKE_NUMBER, digits, DIGITS, root(&walk.trie), 0, cost)
    walk.path.word_count = 0


cdef void walk(Expansion* expansion, int lexicon, int edits, float margin) noexcept nogil:
    """Adds drafts for the words of one lexicon; with `edits`, only for those that need one."""
    cdef const Model* model = expansion.model
    cdef const float* weights = &model.weights[0]
    cdef float cost = -weights[<int>LISTED] if lexicon else 0
    cdef Walk state
    state.expansion = expansion
    state.model = model
    state.trie = model.lexicons[lexicon].trie
    state.lexicon = lexicon
    state.first_draft = expansion.count
    state.edits = edits
    state.needs_edit = edits > 0
    state.may_split = not edits and not memchr(expansion.typed, SPACE, expansion.length)
    state.steps = model.settings.steps
    state.margin = margin
    state.limit = expansion.best + margin
    if edits:
        state.limit = min(state.limit, model.settings.edit_limit)
    state.rule_weight = max(weights[<int>RULES] + weights[<int>SEQUENCE], 0.3) / <float>RULE_STEPS
    state.word_weight = max(
        weights[<int>LANGUAGE_MODEL] + weights[<int>FREQUENCY], 0.1
    ) / <float>COST_STEPS
    state.steps_per_cost = 1 / state.word_weight
    state.edit_owed = max(0.01, min(
        operation_cost(model, SKIP_EXTRA), operation_cost(model, ADD_MISSING),
        operation_cost(model, REPLACE_WRONG), operation_cost(model, SWAP_NEXT),
    )) if edits else 0
    state.cheapest_word = state.word_weight * state.trie.arcs.bound if state.trie.size else 0
    state.split_count = state.path.step_count = state.path.length = state.path.word_count = 0
    survey(&state)
    visit(&state, root(&state.trie), 0, cost)
    if not edits:
        walk_after_number(&state, cost)
        walk_after_splits(&state)
