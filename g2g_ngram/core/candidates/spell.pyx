"""Spells a token by a beam search over the rules: freely, or along the lexicon's trie.

Unlike the walk, it compares spellings that have read the same typed letters, and prices each unit
after the ones before it. Where a letter has dozens of readings, that finds words that the walk
would run out of steps for.

Pricing is the dear part, so a unit is priced only if its forecast could get it into a beam. A
spelling is ranked by its cost and its outlook: how well the next typed letter can follow it.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ..schema cimport (
    APOSTROPHE, APPLY_RULE, COST_STEPS, FREQUENCY, FROM_LEXICON, FROM_SPELLING, KEEP_QUOTE,
    LANGUAGE_MODEL, MAX_CHUNK, MAX_SPELLING_BEAM, NO_LETTER, REPEAT_MANY, REPEAT_ONCE,
    REPLACE_UNCOVERED, Operation, Settings, Unit,
)
from ..tables.arrays cimport Letter, prefetch
from ..tables.model cimport Model, form_at
from ..tables.ngrams cimport start_state
from ..tables.script cimport hash_on
from ..tables.trie cimport Arc, Trie, first_arc, follow, label, next_arc, root, target
from .candidate cimport (
    MAX_CANDIDATES, MAX_LETTERS, MAX_STEPS, MAX_WALKED, Beam, Expansion, Path, Speller, Spelling,
    Step, is_uncovered, new_candidate, operation_cost, reading_of, repeats,
)
from .forecasts cimport (
    Chunk, Chunks, Offer, close_forecasts, find_chunks, first_row, menu_of, open_forecasts, outlook,
    prefetch_offers, row_after,
)
from .forms cimport form_by_ending
from .unit_costs cimport ending_cost, letters_cost, unit_cost

cdef enum:
    MOST_CHOSEN = 16

cdef float SIEVE_SLACK = 0.01  # far above any rounding

# The ways to read, at one place, a typed letter that stands for no letter or that no rule reads.
cdef struct Detours:
    int count
    Step steps[2]


cdef int open_speller(Expansion* expansion) except -1:
    expansion.spellers = <Speller*>malloc(2 * sizeof(Speller))
    if not expansion.spellers:
        raise MemoryError
    cdef const Settings* settings = &expansion.model.settings
    cdef Speller* speller
    cdef float breadth
    cdef int is_free
    for is_free in range(2):
        speller, breadth = &expansion.spellers[is_free], 1 if is_free else settings.lexicon_breadth
        speller.width = min(max(<int>(breadth * settings.spelling_beam), 1), MAX_SPELLING_BEAM)
        speller.margin = breadth * settings.spelling_margin
        speller.length = 0
    return open_forecasts(&expansion.forecasts, expansion.model)


cdef void close_speller(Expansion* expansion) noexcept:
    free(expansion.spellers)
    close_forecasts(&expansion.forecasts)


cdef void enter(
    const Speller* speller, Beam* beam, const Spelling* spelling, float rank
) noexcept nogil:
    cdef int width = speller.width, index, at = beam.count
    if not rank <= beam.limit:
        return
    for index in range(beam.count):
        if beam.spellings[beam.places[index]].key == spelling.key:
            if rank >= beam.ranks[index]:
                return
            at = index
            break
    if at == width:
        at -= 1
    elif at == beam.count:
        beam.places[at] = at
        beam.count += 1
    cdef int place = beam.places[at]
    beam.spellings[place] = spelling[0]
    while at and beam.ranks[at - 1] > rank:
        beam.ranks[at], beam.places[at] = beam.ranks[at - 1], beam.places[at - 1]
        at -= 1
    beam.ranks[at], beam.places[at] = rank, place
    beam.limit = min(beam.limit, rank + speller.margin)
    if beam.count == width:
        beam.limit = min(beam.limit, beam.ranks[width - 1])


cdef inline bint begin_step(Spelling* after, const Spelling* before, Step step) noexcept nogil:
    after[0] = before[0]
    after.previous = before
    after.step = step
    after.length += step.standard_length
    after.step_count += 1
    return after.length + MAX_CHUNK < MAX_LETTERS and after.step_count < MAX_STEPS


cdef inline float word_weight(const Model* model) noexcept nogil:
    return max(
        model.weights[<int>LANGUAGE_MODEL] + model.weights[<int>FREQUENCY], <float>0.1
    ) / <float>COST_STEPS


cdef inline void apply_unit(
    Expansion* expansion, const Spelling* before, const Offer* offer, Letter following, Beam* beam
) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Unit* unit = &model.units[offer.unit]
    cdef const Arc* arc
    cdef Spelling after
    cdef uint32_t node = before.node
    cdef int letter, bound = before.bound, row = row_after(&expansion.forecasts, offer.unit)
    cdef float cost = before.cost
    if node:
        for letter in range(unit.standard_length):
            arc = follow(&model.lexicons[0].trie, node, unit.standard[letter])
            if not arc or not target(arc):
                return
            node, bound = target(arc), arc.bound
        cost += word_weight(model) * (bound - before.bound)
    cdef float ahead = outlook(&expansion.forecasts, not node, row, following)
    if max(cost, before.cost) + offer.cost + ahead > beam.limit or not begin_step(
        &after, before,
        Step(offer.unit, APPLY_RULE, unit.typed_length, unit.standard_length, 0, 0, 0),
    ):
        return
    cost += unit_cost(model, &after.units, before.last, unit)
    if not node:
        if cost + ahead > beam.limit:
            return
        cost += letters_cost(model, &after.letters, unit)
    for letter in range(unit.standard_length):
        after.last = unit.standard[letter]
        after.key = hash_on(after.key, after.last, 0)
    after.cost, after.row, after.node, after.bound = cost, row, node, bound
    enter(&expansion.spellers[not node], beam, &after, cost + ahead)


cdef inline uint64_t letters_after(const Model* model, const Spelling* spelling) noexcept nogil:
    """A bit for each letter, modulo 64, that a unit may begin with."""
    if not spelling.node:
        return ~<uint64_t>0
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Arc* arc = first_arc(trie, spelling.node)
    cdef uint64_t letters = 1ULL << NO_LETTER
    while arc:
        letters |= 1ULL << (label(arc) & 63)
        arc = next_arc(trie, arc)
    return letters


cdef void apply_units(
    Expansion* expansion, const Spelling* before, uint64_t letters, int at, Letter typed,
    const Chunks* chunks,
) noexcept nogil:
    """Tries the units that begin by reading `typed`, as far as their forecasts allow."""
    cdef const Offer* offers = menu_of(
        &expansion.forecasts, not before.node, before.row, typed
    ).offers
    cdef Beam* beams = expansion.spellers[not before.node].beams
    cdef const Offer* chosen[MOST_CHOSEN]
    cdef const Offer* offer
    cdef const Offer* stop
    cdef const float* outlooks
    cdef const Chunk* chunk
    cdef Beam* beam
    cdef float room
    cdef int index, place, count
    cdef Letter following
    for index in range(chunks.count):
        chunk = &chunks.chunks[index]
        following = expansion.typed[at + chunk.length]
        outlooks = expansion.forecasts.outlooks[not before.node][following]
        beam = &beams[2 * (at + chunk.length) + (not chunk.length)]
        offer, stop = offers + chunk.start, offers + chunk.stop
        while offer < stop and before.cost + offer.cost <= beam.limit:
            # Which offers pass is too irregular to branch on. This sieve is a little looser than
            # apply_unit's own test, so an outlook that is not yet known changes nothing.
            room, count = beam.limit - before.cost + SIEVE_SLACK, 0
            while True:
                chosen[count] = offer
                count += letters >> (offer.letter & 63) & (
                    offer.cost + outlooks[row_after(&expansion.forecasts, offer.unit)] <= room
                )
                offer += 1
                if (offer == stop) | (count == (MOST_CHOSEN if beam.count else 1)) or (
                    offer.cost > room
                ):
                    break
            for place in range(count):
                apply_unit(expansion, before, chosen[place], following, beam)


cdef void apply_detours(
    Expansion* expansion, const Spelling* before, int at, const Detours* detours
) noexcept nogil:
    cdef Speller* speller = &expansion.spellers[not before.node]
    cdef Spelling after
    cdef Step step
    cdef int index, end
    for index in range(detours.count):
        step = detours.steps[index]
        end = at + step.typed_length
        if step.operation in (REPEAT_ONCE, REPEAT_MANY) and not (
            before.step.operation == APPLY_RULE and before.last > APOSTROPHE
        ):
            continue
        if begin_step(&after, before, step):
            after.cost += operation_cost(expansion.model, <Operation>step.operation)
            after.key += step.standard_length
            enter(
                speller, &speller.beams[2 * end], &after,
                after.cost
                + outlook(&expansion.forecasts, not after.node, after.row, expansion.typed[end]),
            )


cdef void find_detours(
    const Expansion* expansion, bint is_free, int at, int shortest, Detours* detours
) noexcept nogil:
    """Those that read at least `shortest` letters."""
    cdef const Model* model = expansion.model
    cdef Letter typed = expansion.typed[at]
    cdef Operation operation
    cdef int length = repeats(expansion, at, &operation)
    detours.count = 0
    if length >= shortest:
        detours.steps[0] = Step(0, operation, length, 0, 0, 0, 0)
        detours.count = 1
    if shortest > 1:
        return
    if typed == APOSTROPHE and at + 1 == expansion.length:
        detours.steps[detours.count] = Step(0, KEEP_QUOTE, 1, 0, 0, 0, 0)
        detours.count += 1
    elif is_free and is_uncovered(model, typed):
        operation = reading_of(expansion, at) if model.is_standard[typed] else REPLACE_UNCOVERED
        detours.steps[detours.count] = Step(0, operation, 1, 1, 0, 0, 0)
        detours.count += 1


cdef void end_word(const Expansion* expansion, const Spelling* before, Beam* ended) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Speller* speller = &expansion.spellers[not before.node]
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Arc* arc = follow(trie, before.node, NO_LETTER)
    if before.node and not arc:
        return
    cdef Spelling spelling = before[0]
    cdef float cost = before.cost + ending_cost(
        model, &spelling.units, &spelling.letters, not before.node
    )
    if not before.node:
        enter(speller, ended, &spelling, cost)
    while arc:
        if label(arc) == NO_LETTER:
            spelling.node = target(arc)
            spelling.key = before.key + spelling.node
            enter(speller, ended, &spelling, cost + word_weight(model) * (arc.bound - before.bound))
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


cdef int take_over(const Expansion* expansion, Speller* speller) noexcept nogil:
    """Empties the beams but for those of the start that the last token shares. Gives its length."""
    cdef int shared = 0, slot
    # How a standard letter is read depends on more than its code.
    while shared < min(speller.length, expansion.length) and (
        speller.typed[shared] == expansion.typed[shared]
        and not expansion.model.is_standard[expansion.typed[shared]]
    ):
        shared += 1
    memcpy(speller.typed, expansion.typed, expansion.length)
    speller.length = expansion.length
    for slot in range(2 * shared, 2 * expansion.length + 3):
        speller.beams[slot].count = 0
        speller.beams[slot].limit = 1e30
    return shared


cdef void begin_word(Expansion* expansion, uint32_t node, Beam* first) noexcept nogil:
    cdef Spelling start
    start.previous = NULL
    start.key = start.length = start.step_count = start.bound = 0
    start.node = node
    start.cost = 0
    start.row = first_row(&expansion.forecasts)
    start.step = Step(0, KEEP_QUOTE, 0, 0, 0, 0, 0)
    start.last = NO_LETTER
    start_state(&expansion.model.spelling, &start.letters)
    start_state(&expansion.model.sequence, &start.units)
    enter(
        &expansion.spellers[not node], first, &start,
        outlook(&expansion.forecasts, not node, start.row, expansion.typed[0]),
    )


cdef void extend(
    Expansion* expansion, bint is_free, int at, int shared, const Chunks* untyped
) noexcept nogil:
    """Takes each step from the two beams of one place, unless it ends before `shared`."""
    cdef Beam* beams = &expansion.spellers[is_free].beams[2 * at]
    cdef const Beam* beam
    cdef const Spelling* spelling
    cdef Chunks typed
    cdef Detours detours
    cdef uint64_t letters
    cdef int shortest = max(shared - at, 1), side, index
    if not beams[0].count:
        return
    typed.count = detours.count = 0
    if at < expansion.length:
        find_chunks(
            &expansion.forecasts, expansion.typed + at, shortest, expansion.length - at, &typed
        )
        find_detours(expansion, is_free, at, shortest, &detours)
    if at >= shared:
        beams[1].limit = beams[0].limit
    elif not (typed.count or detours.count):
        return
    for index in range(beams[0].count):
        spelling = &beams[0].spellings[index]
        prefetch(expansion.forecasts.menus[is_free][NO_LETTER][spelling.row].offers)
        prefetch_offers(&expansion.forecasts, is_free, spelling.row, expansion.typed[at], &typed)
        if not is_free:
            prefetch(first_arc(&expansion.model.lexicons[0].trie, spelling.node))
    for side in range(2):
        beam = &beams[side]
        for index in range(beam.count):
            if beam.ranks[index] > beam.limit:
                break
            spelling = &beam.spellings[beam.places[index]]
            letters = letters_after(expansion.model, spelling)
            if not side and at >= shared:
                apply_units(expansion, spelling, letters, at, NO_LETTER, untyped)
            if at < expansion.length:
                apply_units(expansion, spelling, letters, at, expansion.typed[at], &typed)
                apply_detours(expansion, spelling, at, &detours)
            elif spelling.length:
                end_word(expansion, spelling, &beams[2])


cdef void search(Expansion* expansion, uint32_t node, int wanted) noexcept nogil:
    cdef Speller* speller = &expansion.spellers[not node]
    cdef const Beam* ended = &speller.beams[2 * expansion.length + 2]
    cdef Chunks untyped
    cdef int shared = take_over(expansion, speller), first = max(shared - MAX_CHUNK, 0), at, index
    if not shared:
        begin_word(expansion, node, &speller.beams[0])
    # A stretched letter is one step, however long it is.
    while first and expansion.typed[first] == expansion.typed[first - 1]:
        first -= 1
    find_chunks(&expansion.forecasts, expansion.typed, 0, 0, &untyped)
    for at in range(first, expansion.length + 1):
        extend(expansion, not node, at, shared, &untyped)
    for index in range(min(ended.count, wanted, MAX_CANDIDATES - expansion.count)):
        if ended.ranks[index] <= ended.limit:
            add_candidate(expansion, &ended.spellings[ended.places[index]])
