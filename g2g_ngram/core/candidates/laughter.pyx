"""Laughter, such as `xaxaxa`, which is in no lexicon and takes no accent."""

from ..schema cimport APPLY_RULE, FROM_LAUGHTER, NO_LETTER, OUTSIDE, UNKNOWN_FORM, Unit
from ..tables.arrays cimport Letter
from ..tables.model cimport Model, form_at
from .candidate cimport Candidate, Expansion, Step, new_candidate


cdef int plain_unit(const Model* model, Letter typed, Letter standard) noexcept nogil:
    """The cheapest one-to-one unit from `typed`: to `standard`, or if none is given to a vowel."""
    cdef const Unit* unit
    cdef int number, best = -1
    for number in range(model.unit_index[typed << 8], model.unit_index[(typed + 1) << 8]):
        unit = &model.units[number]
        if unit.typed_length == unit.standard_length == 1 and (
            unit.standard[0] == standard
            or (not standard and model.is_vowel[unit.standard[0]])
        ) and (best < 0 or unit.cost < model.units[best].cost):
            best = number
    return best


cdef bint spell_laughter(Expansion* expansion) noexcept nogil:
    """Adds a candidate if the token is the laughing consonant and one vowel, roughly in turn."""
    cdef const Model* model = expansion.model
    cdef const Letter* typed = &expansion.typed[0]
    cdef Letter first = typed[0], second = OUTSIDE
    cdef int at, turns = 0, number
    cdef int units[2]
    if not model.laughter or expansion.length < 4:
        return False
    for at in range(1, expansion.length):
        if second == OUTSIDE and typed[at] != first:
            second = typed[at]
        if typed[at] != first and typed[at] != second:
            return False
        turns += typed[at] != typed[at - 1]
    if turns < 3:
        return False
    if model.is_standard[first]:  # it is written already, and needs no candidate
        return model.laughter in (first, second)
    units[0] = plain_unit(model, first, model.laughter)
    units[1] = plain_unit(model, second, NO_LETTER)
    if min(units[0], units[1]) < 0:
        units[0] = plain_unit(model, first, NO_LETTER)
        units[1] = plain_unit(model, second, model.laughter)
        if min(units[0], units[1]) < 0:
            return False
    cdef Candidate* candidate = new_candidate(expansion, FROM_LAUGHTER)
    for at in range(expansion.length):
        number = units[typed[at] != first]
        candidate.path.steps[at] = Step(number, APPLY_RULE, 1, 1, 0, 0, 0)
        candidate.path.letters[at] = model.units[number].standard[0]
    candidate.path.step_count = candidate.path.length = expansion.length
    candidate.path.word_count = 1
    candidate.path.forms[0] = form_at(model, 0, UNKNOWN_FORM)
    return True
