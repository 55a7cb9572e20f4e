"""Spells a token that is no word of the lexicon, by a beam search over the rules."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from .arrays cimport APOSTROPHE, COST_STEPS, NO_LETTER, OUTSIDE, SPACE
from .drafts cimport (
    APPLY_RULE, FROM_LAUGHTER, FROM_SPELLING, KEEP_QUOTE, MAX_DRAFTS, MAX_LETTERS, MAX_STEPS,
    REPLACE_UNCOVERED, Draft, Operation, Path, Step, is_uncovered, new_draft, operation_cost,
    reads, repeats,
)
from .features cimport RULES, SEQUENCE, UNKNOWN_LENGTH, UNKNOWN_SPELLING
from .model cimport (
    MAX_CHUNK, MAX_ENDING, MAX_SPELLING_BEAM, RULE_STEPS, UNKNOWN_FORM, Unit, form_at,
)
from .ngrams cimport END_SYMBOL, FIRST_SYMBOL, State, advance, start_state
from .script cimport hash_on
from .table cimport look_up
from .tokens cimport MAX_TYPED

cdef struct Spelling:
    const Spelling* previous
    uint64_t key  # of its letters
    float cost
    int length
    int step_count
    Step step
    Letter last
    State letters
    State units

# Spellings that have read the same typed letters. Those whose last rule typed nothing have a beam
# of their own, so that no beam changes while it is being extended.
cdef struct Beam:
    int count
    float best
    float limit
    Spelling spellings[MAX_SPELLING_BEAM]


cdef const Form* form_by_ending(const Model* model, const Letter* word, int length) noexcept nogil:
    """The form that most words with this folded word's longest known ending have."""
    cdef uint32_t form = UNKNOWN_FORM
    cdef uint64_t key = 0
    cdef int taken
    for taken in range(min(length + 1, MAX_ENDING)):
        key |= <uint64_t>(word[length - 1 - taken] if taken < length else SPACE) << 8 * taken
        look_up(&model.endings, key, &form)
    return form_at(model, 0, form)


cdef void offer(const Model* model, Beam* beam, const Spelling* spelling) noexcept nogil:
    cdef int width = model.settings.spelling_beam, index, place = beam.count
    if spelling.cost > beam.limit:
        return
    for index in range(beam.count):
        if beam.spellings[index].key == spelling.key:
            if spelling.cost >= beam.spellings[index].cost:
                return
            place = index
            break
    if place == width:
        place -= 1
    elif place == beam.count:
        beam.count += 1
    while place and beam.spellings[place - 1].cost > spelling.cost:
        beam.spellings[place] = beam.spellings[place - 1]
        place -= 1
    beam.spellings[place] = spelling[0]
    beam.limit = beam.spellings[0].cost + model.settings.spelling_margin
    if beam.count == width:
        beam.limit = min(beam.limit, beam.spellings[width - 1].cost)


cdef inline bint begin_step(Spelling* after, const Spelling* before, Step step) noexcept nogil:
    after[0] = before[0]
    after.previous = before
    after.step = step
    after.length += step.standard_length
    after.step_count += 1
    return after.length + MAX_CHUNK < MAX_LETTERS and after.step_count < MAX_STEPS


cdef void apply_units(
    const Expansion* expansion, const Spelling* before, int at, Letter typed, Beam* beams
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const float* weights = &model.weights[0]
    cdef float rule_weight = max(weights[<int>RULES], 0) / <float>RULE_STEPS, cost
    cdef const Unit* unit
    cdef Beam* beam
    cdef Spelling after
    cdef uint32_t matched
    cdef int number, letter
    for number in range(model.unit_index[typed << 8], model.unit_index[(typed + 1) << 8]):
        unit = &model.units[number]
        if at + unit.typed_length > expansion.length or not reads(unit, expansion.typed + at):
            continue
        if not unit.typed_length and typed:
            continue
        beam = &beams[2 * (at + unit.typed_length) + (not unit.typed_length)]
        cost = before.cost - weights[<int>UNKNOWN_LENGTH] * unit.standard_length + rule_weight * (
            unit.hopeful_cost
            + (RULE_STEPS // COST_STEPS) * model.partings[before.last << 8 | unit.standard[0]]
        )
        if cost > beam.limit or not begin_step(
            &after, before, Step(number, APPLY_RULE, unit.typed_length, unit.standard_length, 0, 0)
        ):
            continue
        if weights[<int>SEQUENCE] > 0:
            cost -= weights[<int>SEQUENCE] * advance(
                &model.sequence, &after.units, unit.symbol, &matched
            )
            if cost > beam.limit:
                continue
        for letter in range(unit.standard_length):
            after.last = unit.standard[letter]
            after.key = hash_on(after.key, after.last, 0)
            cost -= weights[<int>UNKNOWN_SPELLING] * advance(
                &model.spelling, &after.letters, FIRST_SYMBOL + after.last, &matched
            )
        after.cost = cost
        offer(model, beam, &after)


cdef void apply_operation(
    const Model* model, const Spelling* before, Step step, Beam* beam
) noexcept nogil:
    cdef Spelling after
    if begin_step(&after, before, step):
        after.cost += operation_cost(model, <Operation>step.operation)
        after.key += step.standard_length
        offer(model, beam, &after)


cdef void extend(
    const Expansion* expansion, const Spelling* before, int at, Beam* beams
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef Letter typed = expansion.typed[at]
    cdef Operation operation
    cdef int length = repeats(expansion, at, &operation)
    apply_units(expansion, before, at, typed, beams)
    if length and before.step.operation == APPLY_RULE and before.last > APOSTROPHE:
        apply_operation(
            model, before, Step(0, operation, length, 0, 0, 0), &beams[2 * (at + length)]
        )
    if typed == APOSTROPHE and at + 1 == expansion.length:
        apply_operation(model, before, Step(0, KEEP_QUOTE, 1, 0, 0, 0), &beams[2 * (at + 1)])
    elif is_uncovered(model, typed):
        apply_operation(
            model, before, Step(0, REPLACE_UNCOVERED, 1, 1, 0, 0), &beams[2 * (at + 1)]
        )


cdef void add_draft(Expansion* expansion, const Spelling* spelling) noexcept nogil:
    cdef Path* path = &new_draft(expansion, FROM_SPELLING).path
    cdef int at = expansion.length
    cdef Letter* letters
    path.length = spelling.length
    path.step_count = spelling.step_count
    while spelling.previous:
        at -= spelling.step.typed_length
        path.steps[spelling.step_count - 1] = spelling.step
        letters = path.letters + spelling.previous.length
        if spelling.step.operation == APPLY_RULE:
            memcpy(
                letters, expansion.model.units[spelling.step.unit].standard,
                spelling.step.standard_length,
            )
        elif spelling.step.standard_length:
            letters[0] = expansion.typed[at]
        spelling = spelling.previous
    path.word_count = 1
    path.forms[0] = form_by_ending(expansion.model, path.letters, path.length)


cdef void spell(Expansion* expansion) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef Beam beams[2 * MAX_TYPED + 3]
    cdef Beam* beam
    cdef Beam* ended = &beams[2 * expansion.length + 2]
    cdef Spelling spelling
    cdef uint32_t matched
    cdef int slot, index, at
    for slot in range(2 * expansion.length + 3):
        beams[slot].count = 0
        beams[slot].limit = 1e30
    spelling.previous = NULL
    spelling.key = spelling.length = spelling.step_count = 0
    spelling.cost = 0
    spelling.step = Step(0, KEEP_QUOTE, 0, 0, 0, 0)
    spelling.last = NO_LETTER
    start_state(&model.spelling, &spelling.letters)
    start_state(&model.sequence, &spelling.units)
    offer(model, beams, &spelling)

    for slot in range(2 * expansion.length + 2):
        beam = &beams[slot]
        at = slot // 2
        if slot % 2 == 0:
            beams[slot + 1].limit = beam.limit
        for index in range(beam.count):
            if beam.spellings[index].cost > beams[2 * at].limit:
                break
            if slot % 2 == 0:
                apply_units(expansion, &beam.spellings[index], at, NO_LETTER, beams)
            if at < expansion.length:
                extend(expansion, &beam.spellings[index], at, beams)
            elif beam.spellings[index].length:
                spelling = beam.spellings[index]
                spelling.cost -= model.weights[<int>UNKNOWN_SPELLING] * advance(
                    &model.spelling, &spelling.letters, END_SYMBOL, &matched
                ) + model.weights[<int>SEQUENCE] * advance(
                    &model.sequence, &spelling.units, END_SYMBOL, &matched
                )
                offer(model, ended, &spelling)
    for index in range(min(ended.count, model.settings.spellings, MAX_DRAFTS - expansion.count)):
        add_draft(expansion, &ended.spellings[index])


cdef int plain_unit(const Model* model, Letter typed, Letter standard) noexcept nogil:
    """The cheapest one-to-one unit from `typed`: to `standard`, or if none is given to a vowel."""
    cdef const Unit* unit
    cdef int number, best = -1
    for number in range(model.unit_index[typed << 8], model.unit_index[(typed + 1) << 8]):
        unit = &model.units[number]
        if unit.typed_length == unit.standard_length == 1 and (
            unit.standard[0] == standard
            or (not standard and model.letters[unit.standard[0]].marked[1] != 0)
        ) and (best < 0 or unit.cost < model.units[best].cost):
            best = number
    return best


cdef bint spell_laughter(Expansion* expansion) noexcept nogil:
    """Adds a draft if the token is the laughing consonant and one vowel, roughly in turn."""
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
    units[0] = plain_unit(model, first, model.laughter)
    units[1] = plain_unit(model, second, NO_LETTER)
    if min(units[0], units[1]) < 0:
        units[0] = plain_unit(model, first, NO_LETTER)
        units[1] = plain_unit(model, second, model.laughter)
        if min(units[0], units[1]) < 0:
            return False
    cdef Draft* draft = new_draft(expansion, FROM_LAUGHTER)
    for at in range(expansion.length):
        number = units[typed[at] != first]
        draft.path.steps[at] = Step(number, APPLY_RULE, 1, 1, 0, 0)
        draft.path.letters[at] = model.units[number].standard[0]
    draft.path.step_count = draft.path.length = expansion.length
    draft.path.word_count = 1
    draft.path.forms[0] = form_at(model, 0, UNKNOWN_FORM)
    return True
