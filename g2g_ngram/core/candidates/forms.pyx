"""Between folded words and written ones, with their marks and final forms."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from ..schema cimport (
    APOSTROPHE, APPLY_RULE, COMBINING, DROP_VOWEL, KEEP_QUOTE, LEANS, MAX_ENDING, MAX_TYPED,
    NO_LETTER, REPEAT_MANY, REPEAT_ONCE, SPACE, UNKNOWN_FORM, Form, LetterForms, Unit,
)
from ..tables.arrays cimport Letter
from ..tables.hash_table cimport Table, look_up
from ..tables.model cimport Model, form_at
from ..tables.script cimport Char, code, describe
from ..tables.trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target
from .candidate cimport MAX_LETTERS, Candidate, Expansion, Path, Step


cdef const Form* form_by_ending(
    const Model* model, const Table* endings, const Letter* word, int length
) noexcept nogil:
    """The form that most words with this folded word's longest known ending have."""
    cdef uint32_t form = UNKNOWN_FORM
    cdef uint64_t key = 0
    cdef int taken
    for taken in range(min(length + 1, MAX_ENDING)):
        key |= <uint64_t>(word[length - 1 - taken] if taken < length else SPACE) << 8 * taken
        look_up(endings, key, &form)
    return form_at(model, 0, form)


cdef void mark_word(const Model* model, Letter* word, int length, uint32_t marks) noexcept nogil:
    """Turns a folded word into the written one."""
    cdef const LetterForms* forms
    cdef int at = length
    while at and marks:
        at -= 1
        forms = &model.letters[word[at]]
        if forms.marked[1]:
            word[at] = forms.marked[marks & 3] or word[at]
            marks >>= 2
    if length > 1:
        word[length - 1] = model.letters[word[length - 1]].final


cdef const Form* known_form(const Model* model, const Char* text, int length) noexcept nogil:
    """The form of a written word, or else of one with its letters. NULL if the lexicon has none."""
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
    return likeliest


cdef const Form* find_form(const Model* model, const Char* text, int length) noexcept nogil:
    """The form of a written word: its own if the lexicon has it, else that of its ending."""
    cdef const Form* form = known_form(model, text, length)
    cdef Letter ending[MAX_ENDING]
    cdef int at, taken = min(length, MAX_ENDING)
    if form:
        return form
    for at in range(taken):
        ending[at] = model.letters[code(&model.script, text[length - taken + at])].folded
    return form_by_ending(model, &model.endings, ending, taken)


cdef void mark_words(const Model* model, const Path* path, Letter* marked) noexcept nogil:
    cdef int start = 0, end, word = 0
    memcpy(marked, path.letters, path.length)
    while word < path.word_count and start < path.length:
        end = start
        while end < path.length and marked[end] != SPACE:
            end += 1
        mark_word(
            model, marked + start, end - start,
            path.marks if path.is_new else path.forms[word].marks,
        )
        start = end + 1
        word += 1


cdef inline bint can_stretch(
    const Model* model, const Path* path, int index, int at
) noexcept nogil:
    """A mark cannot be repeated, nor a consonant for the vowel that is unwritten after it."""
    if not at or describe(&model.script, model.letters[path.letters[at - 1]].lower) & COMBINING:
        return False
    if path.steps[index - 1].operation != APPLY_RULE or model.is_vowel[path.letters[at - 1]]:
        return True
    cdef const Unit* unit = &model.units[path.steps[index - 1].unit]
    if unit.typed_length < 2:
        return unit.standard_length
    return not model.first_letters[unit.typed[unit.typed_length - 1]] & 1 << NO_LETTER


cdef void write_out(const Expansion* expansion, Candidate* candidate) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Path* path = &candidate.path
    cdef Letter marked[MAX_LETTERS]
    cdef const Step* step
    cdef int index, at = 0, length = 0, _
    mark_words(model, path, marked)
    for index in range(path.step_count):
        step = &path.steps[index]
        for _ in range(step.standard_length):
            candidate.text[length] = marked[at]
            length += step.operation != DROP_VOWEL
            at += 1
        if step.operation == KEEP_QUOTE or (step.operation == DROP_VOWEL and step.typed_length):
            candidate.text[length] = APOSTROPHE
            length += 1
        elif step.operation in (REPEAT_MANY, REPEAT_ONCE) and can_stretch(model, path, index, at):
            for _ in range(step.typed_length):
                # An accent is written once; a final form is what gets repeated.
                candidate.text[length] = (
                    path.letters[at - 1] if model.letters[path.letters[at - 1]].marked[1]
                    else marked[at - 1]
                )
                length += 1
    candidate.text_length = length
