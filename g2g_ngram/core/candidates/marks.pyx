"""Accents: those that were typed, and those of a word that the lexicon lacks."""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from ..schema cimport HOST, Form
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..text.tokens cimport AS_DOTTED, AS_FUSED
from .candidate cimport MAX_LETTERS, Candidate, Expansion, Path, Step
from .forms cimport mark_word, mark_words

cdef enum:
    STRESS = 1  # the first of a letter's marks
    APART = 2  # the second, which keeps the letter from making one sound with the one before

# A word of one syllable has no accent, but people give it one.
cdef float NEEDLESS_MARK = 0.4


cdef inline int typed_marks(const Expansion* expansion, int at, int length) noexcept nogil:
    cdef int marks = 0, index
    for index in range(at, at + length):
        marks |= expansion.marks[index]
    return marks


cdef float wrong_marks(const Expansion* expansion, const Candidate* candidate) noexcept nogil:
    """How many typed marks the candidate lacks, in the letters that they were typed for."""
    cdef const Model* model = expansion.model
    cdef const Path* path = &candidate.path
    cdef const Form* form = path.forms[path.word_count - 1]
    cdef Letter marked[MAX_LETTERS]
    cdef const Step* step
    cdef int index, letter, missing, at = 0, written = 0, wrong = 0, last = 0, own = 0
    mark_words(model, path, marked)
    for index in range(path.step_count):
        step = &path.steps[index]
        missing = typed_marks(expansion, at, step.typed_length) if step.standard_length else 0
        for letter in range(written, written + step.standard_length):
            own |= model.mark_of[marked[letter]]
            missing &= ~model.mark_of[marked[letter]]
            last = missing if model.is_vowel[path.letters[letter]] else last
        wrong += missing != 0
        at += step.typed_length
        written += step.standard_length
    # The second stress, before a leaning word, is no part of the form.
    if last == STRESS and form.flags & HOST and expansion.mark_count > 1:
        wrong -= 1
    return wrong if own else NEEDLESS_MARK * wrong


cdef bint can_be_said(const Model* model, const Path* path) noexcept nogil:
    """A word's edge counts as a consonant."""
    cdef int at, run = 1
    for at in range(path.length):
        run = 0 if model.is_vowel[path.letters[at]] else run + 1
        if run + (at + 1 == path.length) > model.consonant_run:
            return False
    return True


cdef inline bint ends_digraph(const Model* model, const Path* path, int at) noexcept nogil:
    return 0 < at < path.length and model.digraphs[path.letters[at - 1]] >> (
        path.letters[at] & 63
    ) & 1


cdef void settle_stress(const Model* model, const Path* path, uint8_t* marks) noexcept nogil:
    """Moves the stress that an ending suggests to where this word can bear it."""
    cdef int at, syllables = 0, bearer = -1, second_last = -1, stressed = -1
    cdef bint is_parted = False
    for at in range(path.length - 1, -1, -1):
        if not model.is_vowel[path.letters[at]]:
            continue
        marks[at] &= STRESS | APART * ends_digraph(model, path, at)
        if not ends_digraph(model, path, at + 1) or marks[at + 1] & APART or (
            marks[at] & STRESS and at + 2 == path.length
        ):
            syllables += 1
            is_parted |= syllables > 1 and not model.is_vowel[path.letters[at + 1]]
            bearer = at if syllables <= model.stress_reach else bearer
            second_last = at if syllables == 2 else second_last
        if marks[at] & STRESS:
            marks[at], stressed = marks[at] & ~STRESS, bearer
    if stressed < 0 and is_parted:
        stressed = second_last
    if stressed >= 0 and syllables > 1:
        marks[stressed] |= STRESS


cdef bint place_typed_marks(
    const Expansion* expansion, const Path* path, uint8_t* marks
) noexcept nogil:
    """Puts each typed mark on the last of its letters that can take it. False if none can."""
    cdef const Step* step
    cdef int index, letter, mark, at = 0, written = 0
    if typed_marks(expansion, 0, expansion.length) & STRESS:
        memset(marks, 0, path.length)
    for index in range(path.step_count):
        step = &path.steps[index]
        mark = typed_marks(expansion, at, step.typed_length) if step.standard_length else 0
        for letter in range(written + step.standard_length - 1, written - 1, -1):
            if mark and expansion.model.letters[path.letters[letter]].marked[mark]:
                marks[letter], mark = marks[letter] | mark, 0
        if mark:
            return False
        at += step.typed_length
        written += step.standard_length
    return True


cdef bint mark_new_word(const Expansion* expansion, Candidate* candidate) noexcept nogil:
    """Gives an unknown word its marks. False if the language could have no such word."""
    cdef const Model* model = expansion.model
    cdef Path* path = &candidate.path
    cdef Letter marked[MAX_LETTERS]
    cdef uint8_t marks[MAX_LETTERS]
    cdef uint8_t settled[MAX_LETTERS]
    cdef int at
    path.marks = path.forms[0].marks
    if path.has_own_marks:
        return True
    if expansion.mode == AS_DOTTED:
        # An abbreviation has no accent, and is cut after a consonant.
        path.marks = 0
        return expansion.in_capitals or not model.is_vowel[path.letters[max(path.length - 2, 0)]]
    if model.consonant_run and not can_be_said(model, path):
        return False
    memcpy(marked, path.letters, path.length)
    mark_word(model, marked, path.length, path.marks)
    for at in range(path.length):
        marks[at] = model.mark_of[marked[at]]
    if model.stress_reach:
        settle_stress(model, path, marks)
    if expansion.mark_count and not place_typed_marks(expansion, path, marks):
        return False
    # Punctuation that would give a word an impossible stress was no dead key.
    if expansion.mode == AS_FUSED and model.stress_reach:
        memcpy(settled, marks, path.length)
        settle_stress(model, path, settled)
        if memcmp(settled, marks, path.length):
            return False
    path.marks = 0
    for at in range(path.length):
        if model.letters[path.letters[at]].marked[1]:
            path.marks = path.marks << 2 | marks[at]
    return True
