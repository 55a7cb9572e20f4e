# Several words from one token. Part of walk.pyx, whose recursion must stay in one module.

from libc.string cimport memcpy

from ..schema cimport (
    ADD_CLITIC, APOSTROPHE, DIGIT, DIGITS, LEANS, MAX_CHUNK, NUMBER_FORM, SPACE, SPLIT_CLITIC,
    SPLIT_ELIDED, SPLIT_WORDS, TAKE_NUMBER, Form, Operation,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Clitic, Model, form_at, is_name
from ..tables.script cimport role
from ..tables.trie cimport Arc, follow, root, target
from .candidate cimport MAX_WORDS, Expansion, Path, Step, copy_path, operation_cost


cdef inline float split_limit(const Walk* walk, int at) noexcept nogil:
    """A space left out is a typo like any other, unless an apostrophe marks the place."""
    cdef const Letter* typed = &walk.expansion.typed[0]
    return 1e30 if APOSTROPHE in (typed[at - 1], typed[at]) else walk.model.settings.edit_limit


cdef void split(
    Walk* walk, const Form* form, Operation operation, int at, float cost
) noexcept nogil:
    """Notes where a second word may begin. If there is no room, the dearest note gives way."""
    cdef Split* note = &walk.splits[min(walk.split_count, MAX_SPLITS - 1)]
    cdef int index
    cdef float margin = walk.model.settings.edit_margin if operation == SPLIT_WORDS else walk.margin
    cdef float limit = min(walk.expansion.best + margin, split_limit(walk, at))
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


cdef inline bint is_clitic(const Model* model, const Form* form) noexcept nogil:
    cdef int index
    for index in range(model.clitic_count):
        if model.clitics[index].form == form:
            return True
    return False


cdef bint lacks_clitic(const Walk* walk, const Form* form) noexcept nogil:
    """Whether the split before this word was priced for a clitic that is not there."""
    cdef const Path* path = &walk.path
    cdef int index = path.step_count - 1
    while index > 0 and path.steps[index].operation not in (
        SPLIT_WORDS, SPLIT_ELIDED, SPLIT_CLITIC
    ):
        index -= 1
    return path.word_count and path.steps[index].operation == SPLIT_CLITIC and not (
        is_clitic(walk.model, form) or is_clitic(walk.model, path.forms[path.word_count - 1])
    )


cdef void try_clitics(Walk* walk, const Form* form, int at, float cost) noexcept nogil:
    """A word has ended. A clitic may have been run into it, or left out after it."""
    cdef const Model* model = walk.model
    cdef Path* path = &walk.path
    cdef const Clitic* clitic
    cdef int index
    if not at or path.word_count + 1 >= MAX_WORDS or form.flags & LEANS:
        return
    if at < walk.expansion.length:
        if is_clitic(model, form) or at + MAX_CHUNK >= walk.expansion.length:
            split(walk, form, SPLIT_CLITIC, at, cost)
        return
    cost += operation_cost(model, ADD_CLITIC)
    for index in range(model.clitic_count):
        clitic = &model.clitics[index]
        if cost + walk.word_weight * clitic.form.cost <= walk.limit:
            path.letters[path.length] = SPACE
            memcpy(path.letters + path.length + 1, clitic.letters, clitic.length)
            add_word(path, Step(0, ADD_CLITIC, 0, 1 + clitic.length, 0, 0, 0), form)
            accept(walk, clitic.form, cost + walk.word_weight * clitic.form.cost)
            remove_word(path)


cdef void walk_after_splits(Walk* walk, bint is_in_doubt) noexcept nogil:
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
        # A small word says so much about the next that their costs apart overstate the pair's.
        walk.margin = margin if operation != SPLIT_WORDS else walk.model.settings.edit_margin
        walk.limit = min(walk.expansion.best + walk.margin, split_limit(walk, at))
        copy_path(&walk.path, &note.path)
        walk.split_count -= 1
        if note != &walk.splits[walk.split_count]:
            memcpy(note, &walk.splits[walk.split_count], sizeof(Split))
        if is_in_doubt or operation != SPLIT_WORDS:
            take(walk, operation, 0, SPACE, root(&walk.trie), at, cost)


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
    cost += walk.word_weight * number.cost + operation_cost(walk.model, TAKE_NUMBER)
    add_number(&walk.path, digits, DIGITS, SPACE, number)
    visit(walk, root(&walk.trie), digits, cost)
    remove_word(&walk.path)


cdef inline void add_number(
    Path* path, int digits, Letter first, Letter second, const Form* before
) noexcept nogil:
    """Adds the number and its space, in either order."""
    path.letters[path.length], path.letters[path.length + 1] = first, second
    add_word(path, Step(0, TAKE_NUMBER, digits, 2, 0, 0, 0), before)


cdef inline void add_word(Path* path, Step step, const Form* ended) noexcept nogil:
    """Takes a step whose letters are in place, and whose space ends a word."""
    path.steps[path.step_count] = step
    path.forms[path.word_count] = ended
    path.length += step.standard_length
    path.step_count += 1
    path.word_count += 1


cdef inline void remove_word(Path* path) noexcept nogil:
    path.step_count -= 1
    path.word_count -= 1
    path.length -= path.steps[path.step_count].standard_length


cdef int number_start(const Expansion* expansion) noexcept nogil:
    """One digit at a word's end is likelier a letter, and a short word before digits a code."""
    cdef int at = expansion.length
    while at and role(&expansion.model.script, expansion.characters[at - 1]) == DIGIT:
        at -= 1
    return at if 3 <= at <= expansion.length - 2 else 0


cdef void end_in_number(Walk* walk, const Form* form, float cost) noexcept nogil:
    """A name with digits after it is someone's handle, so it is left out."""
    cdef const Form* number = form_at(walk.model, 0, NUMBER_FORM)
    if is_name(form) or form.flags & LEANS or walk.path.word_count:
        return
    cost += walk.word_weight * number.cost + operation_cost(walk.model, TAKE_NUMBER)
    add_number(&walk.path, walk.expansion.length - walk.number_start, SPACE, DIGITS, form)
    accept(walk, number, cost)
    remove_word(&walk.path)
