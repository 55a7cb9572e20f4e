"""Spells a token by a beam search over the rules: freely, or along the lexicon's trie.

Unlike the walk, it compares spellings that have read the same typed letters, and prices each unit
after the ones before it. Where a letter has dozens of readings, that finds words that the walk
would run out of steps for.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..schema cimport (
    APOSTROPHE, APPLY_RULE, COST_STEPS, END_SYMBOL, FIRST_SYMBOL, FREQUENCY, FROM_LEXICON,
    FROM_SPELLING, KEEP_QUOTE, LANGUAGE_MODEL, MAX_CHUNK, NO_LETTER, REPLACE_UNCOVERED, RULES,
    RULE_STEPS, SEQUENCE, UNITS, UNKNOWN_LENGTH, UNKNOWN_SPELLING, Operation, Unit,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model, form_at
from ..tables.ngrams cimport Match, State, advance, start_state
from ..tables.script cimport hash_on
from ..tables.trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target
from .candidate cimport (
    MAX_CANDIDATES, MAX_LETTERS, MAX_STEPS, MAX_WALKED, Beam, Expansion, Path, Spelling, Step,
    is_uncovered, new_candidate, operation_cost, reading_of, reads, repeats,
)
from .forms cimport form_by_ending
from .scoring cimport window_cost

# Whatever comes before a unit, a window is taken to charge these shares of its plain costs.
cdef float RULE_FORECAST = 0.3, SEQUENCE_FORECAST = 0.25

cdef enum:
    MAX_OFFERS = 128

# A unit that fits at some place, with the least that it will cost and the beam that it leads to.
cdef struct Offer:
    int unit
    int slot  # counted from the place's own
    float least

# Cheapest first, so that the beams' limits tighten early. The spare place takes what falls off.
cdef struct Offers:
    int count
    Offer offers[MAX_OFFERS + 1]


cdef void enter(const Model* model, Beam* beam, const Spelling* spelling) noexcept nogil:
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


cdef inline float word_weight(const Model* model) noexcept nogil:
    return max(
        model.weights[<int>LANGUAGE_MODEL] + model.weights[<int>FREQUENCY], 0.1
    ) / <float>COST_STEPS


cdef inline float rule_weight(const Model* model) noexcept nogil:
    return max(model.weights[<int>RULES], 0) / <float>RULE_STEPS


cdef inline float forecast(const Model* model, const Unit* unit) noexcept nogil:
    """About the least that the rules will charge for a unit."""
    cdef State nothing
    cdef Match matched
    nothing.length = 0
    return rule_weight(model) * unit.hopeful_cost * (RULE_FORECAST if model.window_count else 1) - (
        SEQUENCE_FORECAST * model.weights[<int>SEQUENCE]
        * advance(&model.sequence, &nothing, unit.symbol, &matched)
    )


cdef inline void apply_unit(
    const Expansion* expansion, const Spelling* before, int at, int number, const Arc* arc,
    Beam* beams,
) noexcept nogil:
    """`arc` is that of the unit's first standard letter, if it has one and there is a trie."""
    cdef const Model* model = expansion.model
    cdef const float* weights = &model.weights[0]
    cdef const Unit* unit = &model.units[number]
    cdef Spelling after
    cdef Match matched
    cdef int letter
    if at + unit.typed_length > expansion.length or not reads(unit, expansion.typed + at):
        return
    cdef Beam* beam = &beams[2 * (at + unit.typed_length) + (not unit.typed_length)]
    cdef float cost = before.cost - weights[<int>UNITS]
    if arc:
        for letter in range(1, unit.standard_length):
            arc = follow(&model.lexicons[0].trie, target(arc), unit.standard[letter])
            if not arc:
                return
        cost += word_weight(model) * (arc.bound - before.bound)
    elif not before.node:
        cost -= weights[<int>UNKNOWN_LENGTH] * unit.standard_length
    if cost + forecast(model, unit) > beam.limit or not begin_step(
        &after, before, Step(number, APPLY_RULE, unit.typed_length, unit.standard_length, 0, 0, 0)
    ):
        return
    if arc:
        after.node, after.bound = target(arc), arc.bound
    cost -= weights[<int>SEQUENCE] * advance(&model.sequence, &after.units, unit.symbol, &matched)
    cost += rule_weight(model) * window_cost(
        model, matched,
        unit.hopeful_cost
        + (RULE_STEPS // COST_STEPS) * model.apart_costs[before.last << 8 | unit.standard[0]],
    )
    for letter in range(unit.standard_length):
        if cost > beam.limit:
            return
        after.last = unit.standard[letter]
        after.key = hash_on(after.key, after.last, 0)
        if not before.node:
            cost -= weights[<int>UNKNOWN_SPELLING] * advance(
                &model.spelling, &after.letters, FIRST_SYMBOL + after.last, &matched
            )
    after.cost = cost
    enter(model, beam, &after)


cdef void list_offers(
    const Expansion* expansion, int at, Letter typed, Offers* offers
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Unit* unit
    cdef Offer offer
    cdef int number, place
    offers.count = 0
    for number in range(model.unit_index[typed << 8], model.unit_index[(typed + 1) << 8]):
        offer.unit, unit = number, &model.units[number]
        if at + unit.typed_length > expansion.length or not reads(unit, expansion.typed + at):
            continue
        offer.least = (
            forecast(model, unit) - model.weights[<int>UNITS]
            - model.weights[<int>UNKNOWN_LENGTH] * unit.standard_length
        )
        offer.slot = 2 * unit.typed_length or 1
        place = offers.count
        offers.count = min(place + 1, MAX_OFFERS)
        while place and offers.offers[place - 1].least > offer.least:
            offers.offers[place] = offers.offers[place - 1]
            place -= 1
        offers.offers[place] = offer


cdef inline void apply_units(
    const Expansion* expansion, const Spelling* before, int at, Letter typed,
    const Offers* offers, Beam* beams,
) noexcept nogil:
    """Tries the units that begin by reading `typed`; those of a free spelling are `offers`."""
    cdef const Model* model = expansion.model
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Arc* arc = first_arc(trie, before.node)
    cdef const Offer* offer
    cdef int index = typed << 8, number
    if not before.node:
        for number in range(offers.count):
            offer = &offers.offers[number]
            if before.cost + offer.least <= beams[2 * at + offer.slot].limit:
                apply_unit(expansion, before, at, offer.unit, NULL, beams)
        return
    for number in range(model.unit_index[index], model.unit_index[index + 1]):
        apply_unit(expansion, before, at, number, NULL, beams)
    while arc:
        index = typed << 8 | label(arc)
        if label(arc) != NO_LETTER:
            for number in range(model.unit_index[index], model.unit_index[index + 1]):
                apply_unit(expansion, before, at, number, arc, beams)
        arc = next_arc(trie, arc)


cdef void apply_operation(
    const Model* model, const Spelling* before, Step step, Beam* beam
) noexcept nogil:
    cdef Spelling after
    if begin_step(&after, before, step):
        after.cost += operation_cost(model, <Operation>step.operation)
        after.key += step.standard_length
        enter(model, beam, &after)


cdef void extend(
    const Expansion* expansion, const Spelling* before, int at, const Offers* offers,
    Beam* beams,
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef Letter typed = expansion.typed[at]
    cdef Operation operation
    cdef int length = repeats(expansion, at, &operation)
    apply_units(expansion, before, at, typed, offers, beams)
    if length and before.step.operation == APPLY_RULE and before.last > APOSTROPHE:
        apply_operation(
            model, before, Step(0, operation, length, 0, 0, 0, 0), &beams[2 * (at + length)]
        )
    if typed == APOSTROPHE and at + 1 == expansion.length:
        apply_operation(model, before, Step(0, KEEP_QUOTE, 1, 0, 0, 0, 0), &beams[2 * (at + 1)])
    elif is_uncovered(model, typed) and not before.node:
        operation = reading_of(expansion, at) if model.is_standard[typed] else REPLACE_UNCOVERED
        apply_operation(model, before, Step(0, operation, 1, 1, 0, 0, 0), &beams[2 * (at + 1)])


cdef void end_word(const Model* model, const Spelling* before, Beam* ended) noexcept nogil:
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Arc* arc = first_arc(trie, before.node)
    cdef Spelling spelling = before[0]
    cdef Match matched
    cdef float cost = before.cost - model.weights[<int>SEQUENCE] * advance(
        &model.sequence, &spelling.units, END_SYMBOL, &matched
    )
    cost += rule_weight(model) * window_cost(model, matched, 0)
    if not before.node:
        spelling.cost = cost - model.weights[<int>UNKNOWN_SPELLING] * advance(
            &model.spelling, &spelling.letters, END_SYMBOL, &matched
        )
        enter(model, ended, &spelling)
    while arc:
        if label(arc) == NO_LETTER:
            spelling.node = target(arc)
            spelling.key = before.key + spelling.node
            spelling.cost = cost + word_weight(model) * (arc.bound - before.bound)
            enter(model, ended, &spelling)
        arc = next_arc(trie, arc)


cdef void add_candidate(Expansion* expansion, const Spelling* spelling) noexcept nogil:
    cdef uint32_t form = spelling.node
    cdef Path* path = &new_candidate(expansion, FROM_LEXICON if form else FROM_SPELLING).path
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
    path.forms[0] = form_at(expansion.model, 0, form) if form else form_by_ending(
        expansion.model, &expansion.model.endings, path.letters, path.length
    )


cdef void spell(Expansion* expansion) noexcept nogil:
    search(expansion, 0, expansion.model.settings.spellings)


cdef void spell_words(Expansion* expansion) noexcept nogil:
    cdef uint32_t node = root(&expansion.model.lexicons[0].trie)
    if node:
        search(expansion, node, min(expansion.model.settings.readings, MAX_WALKED // 2))


cdef void search(Expansion* expansion, uint32_t node, int wanted) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef Beam* beams = expansion.beams
    cdef Beam* beam
    cdef Beam* ended = &beams[2 * expansion.length + 2]
    cdef Spelling spelling
    cdef Offers sounded, silent
    cdef int slot, index, at
    for slot in range(2 * expansion.length + 3):
        beams[slot].count = 0
        beams[slot].limit = 1e30
    spelling.previous = NULL
    spelling.key = spelling.length = spelling.step_count = spelling.bound = 0
    spelling.node = node
    spelling.cost = 0
    spelling.step = Step(0, KEEP_QUOTE, 0, 0, 0, 0, 0)
    spelling.last = NO_LETTER
    start_state(&model.spelling, &spelling.letters)
    start_state(&model.sequence, &spelling.units)
    enter(model, beams, &spelling)
    if not node:
        list_offers(expansion, 0, NO_LETTER, &silent)

    for slot in range(2 * expansion.length + 2):
        beam = &beams[slot]
        at = slot // 2
        if slot % 2 == 0:
            beams[slot + 1].limit = beam.limit
            if not node and at < expansion.length:
                list_offers(expansion, at, expansion.typed[at], &sounded)
        for index in range(beam.count):
            if beam.spellings[index].cost > beams[2 * at].limit:
                break
            if slot % 2 == 0:
                apply_units(expansion, &beam.spellings[index], at, NO_LETTER, &silent, beams)
            if at < expansion.length:
                extend(expansion, &beam.spellings[index], at, &sounded, beams)
            elif beam.spellings[index].length:
                end_word(model, &beam.spellings[index], ended)
    for index in range(min(ended.count, wanted, MAX_CANDIDATES - expansion.count)):
        add_candidate(expansion, &ended.spellings[index])
