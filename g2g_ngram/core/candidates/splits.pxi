# Several words from one token. Part of walk.pyx, whose recursion must stay in one module.

from libc.string cimport memcpy

from ..schema cimport (
    APOSTROPHE, DIGIT, DIGITS, LEANS, NUMBER_FORM, SPACE, SPLIT_ELIDED, TAKE_NUMBER, Form,
    Operation,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport form_at, is_name
from ..tables.script cimport role
from ..tables.trie cimport Arc, follow, root, target
from .candidate cimport Expansion, Path, Step, copy_path, operation_cost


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
    remove_number(&walk.path)


cdef inline void add_number(
    Path* path, int digits, Letter first, Letter second, const Form* before
) noexcept nogil:
    """Adds the number and its space, in either order, and the word that the space ends."""
    path.letters[path.length], path.letters[path.length + 1] = first, second
    path.steps[path.step_count] = Step(0, TAKE_NUMBER, digits, 2, 0, 0, 0)
    path.forms[path.word_count] = before
    path.length += 2
    path.step_count += 1
    path.word_count += 1


cdef inline void remove_number(Path* path) noexcept nogil:
    path.length -= 2
    path.step_count -= 1
    path.word_count -= 1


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
    remove_number(&walk.path)
