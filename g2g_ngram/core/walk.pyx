"""Applies the rules recursively over the lexicon's trie.

Only prefixes of real words are explored. A branch is cut when its rules so far, with the likeliest
word beyond it, cost `margin` more than the best reading yet found. Arcs come likeliest first, so
the first arc that is too dear ends its node. Rules are charged without their context here;
scoring.pyx prices the survivors exactly.

The sooner a good reading is found, the more is cut. So at a node the rules that read a letter go
before those that read none, and a second word is begun only once all first words have been seen.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from .arrays cimport APOSTROPHE, COST_STEPS, DIGITS, NO_LETTER, SPACE, Letter
from .drafts cimport (
    ADD_MISSING, APPLY_RULE, FROM_LEXICON, FROM_LISTED, JOIN_TOKENS, KEEP_QUOTE, MAX_LETTERS,
    MAX_STEPS, MAX_WALKED, MAX_WORDS, REPLACE_UNCOVERED, REPLACE_WRONG, SKIP_EXTRA, SPLIT_ELIDED,
    SPLIT_WORDS, SWAP_NEXT, TAKE_NUMBER, Draft, Operation, Path, Step, is_uncovered, new_draft,
    operation_cost, reads, repeats,
)
from .features cimport FREQUENCY, LANGUAGE_MODEL, LISTED, RULES, SEQUENCE
from .model cimport LEANS, MAX_CHUNK, NUMBER_FORM, RULE_STEPS, Form, Model, Unit, form_at
from .script cimport DIGIT, LETTER, hash_on, role
from .trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target

cdef enum:
    MAX_SPLITS = 24

# A word that ends before the token does.
cdef struct Split:
    int at
    float cost
    Operation operation
    Path path

cdef struct Walk:
    Expansion* expansion
    const Model* model
    Trie trie
    int lexicon
    int first_draft
    int edits  # still allowed
    int steps  # still allowed: this bounds the work for a token
    bint needs_edit  # an earlier walk has found the readings without one
    int edits_made
    float margin
    float limit
    float rule_weight
    float word_weight
    float cheapest_edit
    float cheapest_word
    Path path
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
    if walk.needs_edit and not walk.edits_made:
        return
    if cost < walk.expansion.best:
        walk.expansion.best = cost
        walk.limit = cost + walk.margin
    for index in range(path.word_count):
        key = key * 31 + <size_t>path.forms[index]
    for index in range(path.length):
        key = hash_on(key, path.letters[index], 0)
    cdef Draft* draft = room_for(walk, key, cost)
    if not draft:
        return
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


cdef inline void edit(
    Walk* walk, Operation operation, int typed_length, Letter letter,
    uint32_t node, int at, float cost,
) noexcept nogil:
    walk.edits -= 1
    walk.edits_made += 1
    take(walk, operation, typed_length, letter, node, at, cost)
    walk.edits += 1
    walk.edits_made -= 1


cdef inline void apply_units(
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
        if further + bound > walk.limit:
            return  # units come cheapest first
        if not reads(unit, walk.expansion.typed + at):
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
    elif at and path.word_count + 1 < MAX_WORDS and not (walk.needs_edit or form.flags & LEANS):
        split(walk, form, SPLIT_ELIDED if last == APOSTROPHE else SPLIT_WORDS, at, cost)


cdef void split(
    Walk* walk, const Form* form, Operation operation, int at, float cost
) noexcept nogil:
    """Notes where a second word may begin. If there is no room, the dearest note gives way."""
    cdef Split* note = &walk.splits[min(walk.split_count, MAX_SPLITS - 1)]
    cdef int index
    if cost + operation_cost(walk.model, operation) + walk.cheapest_word > walk.limit:
        return
    # Joined tokens that part again where they were typed apart are no new reading.
    if operation == SPLIT_WORDS and SPACE in (
        walk.expansion.typed[at - 1], walk.expansion.typed[at]
    ):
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
    while walk.split_count:
        # The one that has read most is likeliest to lead somewhere.
        note = walk.splits
        for index in range(walk.split_count):
            if walk.splits[index].at > note.at:
                note = &walk.splits[index]
        at, cost, operation = note.at, note.cost, note.operation
        copy_path(&walk.path, &note.path)
        walk.split_count -= 1
        if note != &walk.splits[walk.split_count]:
            memcpy(note, &walk.splits[walk.split_count], sizeof(Split))
        take(walk, operation, walk.expansion.typed[at] == SPACE, SPACE, root(&walk.trie), at, cost)


cdef inline bint has_units(const Model* model, int index) noexcept nogil:
    return model.unit_index[index] != model.unit_index[index + 1]


cdef inline float parting(const Walk* walk, Letter one, Letter other) noexcept nogil:
    return walk.rule_weight * (RULE_STEPS // COST_STEPS) * walk.model.partings[one << 8 | other]


cdef void visit(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    cdef const Model* model = walk.model
    cdef Expansion* expansion = walk.expansion
    cdef Path* path = &walk.path
    cdef const Arc* arc = first_arc(&walk.trie, node)
    if (
        not arc or at > expansion.length
        or path.step_count + 2 >= MAX_STEPS or path.length + MAX_CHUNK >= MAX_LETTERS
    ):
        return
    cdef float least = cost + walk.word_weight * arc.bound, bound
    if walk.needs_edit and not walk.edits_made:
        least += walk.cheapest_edit
    if least > walk.limit:
        return
    cdef Letter* typed = expansion.typed + at
    cdef Letter next_typed = typed[0], letter
    cdef Letter last = path.letters[path.length - 1] if path.length else NO_LETTER
    cdef bint may_edit = walk.edits > 0 and next_typed != SPACE
    # A digit or a comma that no rule reads stands for itself, not for some letter.
    cdef bint uncovered = is_uncovered(model, next_typed) and (
        role(&model.script, expansion.characters[at]) == LETTER
    )
    cdef Operation repetition
    cdef int repeated, index
    if not next_typed and not path.word_count and least < expansion.open_cost:
        expansion.open_cost = least

    cdef bint has_detours = uncovered or may_edit
    while arc:
        bound = walk.word_weight * arc.bound
        walk.steps -= 1
        if cost + bound > walk.limit or walk.steps < 0:
            break
        letter = label(arc)
        index = next_typed << 8 | letter
        if letter == NO_LETTER:
            end_word(walk, arc, at, cost + bound)
        elif next_typed and has_units(model, index):
            apply_units(walk, index, target(arc), at, cost + parting(walk, last, letter), bound)
        has_detours |= has_units(model, letter)
        arc = next_arc(&walk.trie, arc)

    arc = first_arc(&walk.trie, node)
    while arc and has_detours:
        bound = walk.word_weight * arc.bound
        if cost + bound > walk.limit or walk.steps < 0:
            break
        letter = label(arc)
        if has_units(model, letter):
            apply_units(walk, letter, target(arc), at, cost + parting(walk, last, letter), bound)
        if letter > APOSTROPHE:
            if uncovered:
                take(walk, REPLACE_UNCOVERED, 1, letter, target(arc), at, cost)
            if may_edit and cost + bound + walk.cheapest_edit <= walk.limit:
                edit(walk, ADD_MISSING, 0, letter, target(arc), at, cost)
                if next_typed and role(&model.script, expansion.characters[at]) != DIGIT:
                    edit(walk, REPLACE_WRONG, 1, letter, target(arc), at, cost)
        arc = next_arc(&walk.trie, arc)

    if not next_typed or walk.steps < 0:
        return
    apply_units(walk, next_typed << 8, node, at, cost, least - cost)
    if next_typed == SPACE:
        take(walk, JOIN_TOKENS, 1, NO_LETTER, node, at, cost)
        return
    if last > APOSTROPHE and path.steps[path.step_count - 1].operation == APPLY_RULE:
        repeated = repeats(expansion, at, &repetition)
        if repeated:
            take(walk, repetition, repeated, NO_LETTER, node, at, cost)
    if uncovered:
        take(walk, REPLACE_UNCOVERED, 1, NO_LETTER, node, at, cost)
    # A digit or an apostrophe is no slip of the finger: dropping it would lose what it says.
    if may_edit and next_typed > APOSTROPHE and role(
        &model.script, expansion.characters[at]
    ) != DIGIT:
        edit(walk, SKIP_EXTRA, 1, NO_LETTER, node, at, cost)
        if typed[1] > APOSTROPHE and typed[1] != next_typed:
            typed[0], typed[1] = typed[1], typed[0]
            edit(walk, SWAP_NEXT, 0, NO_LETTER, node, at, cost)
            typed[0], typed[1] = typed[1], typed[0]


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
    state.edits_made = 0
    state.steps = model.settings.steps
    state.margin = margin
    state.limit = expansion.best + margin
    state.rule_weight = max(weights[<int>RULES] + weights[<int>SEQUENCE], 0.3) / <float>RULE_STEPS
    state.word_weight = max(
        weights[<int>LANGUAGE_MODEL] + weights[<int>FREQUENCY], 0.1
    ) / <float>COST_STEPS
    state.cheapest_edit = min(
        operation_cost(model, SKIP_EXTRA), operation_cost(model, ADD_MISSING),
        operation_cost(model, REPLACE_WRONG), operation_cost(model, SWAP_NEXT),
    )
    state.cheapest_word = state.word_weight * state.trie.arcs.bound if state.trie.size else 0
    state.split_count = state.path.step_count = state.path.length = state.path.word_count = 0
    visit(&state, root(&state.trie), 0, cost)
    if not edits:
        walk_after_number(&state, cost)
        walk_after_splits(&state)
