"""Works out the forecasts that forecasts.pxd describes."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc
from libcpp.algorithm cimport lower_bound, sort

from ..schema cimport ALPHABET, MAX_CHUNK, NO_LETTER, Unit
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.ngrams cimport State, start_state
from .unit_costs cimport ending_cost, letters_cost, unit_cost

cdef enum:
    MOST_OFFERS = 1 << 21  # for each kind of spelling; this bounds the rows
    UNIT_MASK = 0xFFFF

# With no unit before it, a forecast is rough, and must rule out less.
cdef float SHARED_ROW_SHARE = 0.5
# A letter that no unit reads well may yet be passed over, as a stretched one is.
cdef float WORST_OUTLOOK = 4

# What a row knows of the spelling so far.
cdef struct History:
    State units
    State letters
    Letter last


cdef inline uint64_t chunk_key(const Letter* typed, int length) noexcept nogil:
    cdef uint64_t key = length << 16
    cdef int at
    for at in range(length):
        key |= <uint64_t>typed[at] << 48 - 8 * at
    return key


cdef int open_forecasts(Forecasts* forecasts, const Model* model) except -1:
    """`forecasts` starts out as zeros. Memory that is reserved here is touched only when used."""
    cdef size_t count = min(model.unit_count, UNIT_MASK), number, first, places = 1
    cdef const Unit* unit
    cdef int letter, is_free
    forecasts.model = model
    forecasts.own_rows = min(count, MOST_OFFERS // (count + 1))
    cdef size_t rows = first_row(forecasts) + 1
    forecasts.order = <uint64_t*>malloc((count + 1) * sizeof(uint64_t))
    forecasts.offers = <Offer*>malloc((2 * rows * count + 1) * sizeof(Offer))
    if not (forecasts.order and forecasts.offers):
        raise MemoryError
    for number in range(count):
        unit = &model.units[number]
        forecasts.order[number] = chunk_key(unit.typed, unit.typed_length) | number
    sort(forecasts.order, forecasts.order + count)
    for letter in range(ALPHABET + 1):
        forecasts.starts[letter] = lower_bound(
            forecasts.order, forecasts.order + count, <uint64_t>letter << 48
        ) - forecasts.order
    # The letters that no unit reads share the first place.
    cdef size_t place_of[ALPHABET]
    for letter in range(ALPHABET):
        place_of[letter] = places if letter == NO_LETTER or menu_size(forecasts, letter) else 0
        places += place_of[letter] != 0
    forecasts.all_menus = <Menu*>calloc(2 * places * rows, sizeof(Menu))
    forecasts.all_outlooks = <float*>calloc(2 * places * rows, sizeof(float))
    if not (forecasts.all_menus and forecasts.all_outlooks):
        raise MemoryError
    for is_free in range(2):
        for letter in range(ALPHABET):
            first = (is_free * places + place_of[letter]) * rows
            forecasts.menus[is_free][letter] = forecasts.all_menus + first
            forecasts.outlooks[is_free][letter] = forecasts.all_outlooks + first
    return 0


cdef void close_forecasts(Forecasts* forecasts) noexcept:
    free(forecasts.order)
    free(forecasts.offers)
    free(forecasts.all_menus)
    free(forecasts.all_outlooks)


cdef inline int menu_size(const Forecasts* forecasts, int typed) noexcept nogil:
    return forecasts.starts[typed + 1] - forecasts.starts[typed]


cdef void find_chunks(
    const Forecasts* forecasts, const Letter* typed, int shortest, int longest, Chunks* found
) noexcept nogil:
    """Where a menu has the units that read so many letters of `typed`."""
    cdef Letter letter = typed[0] if longest else NO_LETTER
    cdef const uint64_t* order = forecasts.order + forecasts.starts[letter]
    cdef int size = menu_size(forecasts, letter), at = 0, start, taken
    cdef uint64_t key
    found.count = 0
    for taken in range(shortest, min(longest, MAX_CHUNK) + 1):
        key = chunk_key(typed, taken)
        while at < size and order[at] < key:
            at += 1
        start = at
        while at < size and order[at] <= key | UNIT_MASK:
            at += 1
        if start < at:
            found.chunks[found.count] = Chunk(start, at, taken)
            found.count += 1


cdef History history_of(const Forecasts* forecasts, int row) noexcept nogil:
    cdef const Model* model = forecasts.model
    cdef const Unit* unit
    cdef History history
    start_state(&model.sequence, &history.units)
    start_state(&model.spelling, &history.letters)
    history.last = NO_LETTER
    if row != first_row(forecasts):
        history.units.length = history.letters.length = 0
    if row < forecasts.own_rows:
        unit = &model.units[row]
        unit_cost(model, &history.units, NO_LETTER, unit)
        letters_cost(model, &history.letters, unit)
        if unit.standard_length:
            history.last = unit.standard[unit.standard_length - 1]
    return history


cdef void fill_menu(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil:
    cdef const Model* model = forecasts.model
    cdef const uint64_t* order = forecasts.order + forecasts.starts[typed]
    cdef Menu* menu = &forecasts.menus[is_free][typed][row]
    cdef Offer* offers = forecasts.offers + forecasts.offer_count
    cdef History before = history_of(forecasts, row), after
    cdef const Unit* unit
    cdef float cost
    cdef int index, place, start = 0
    menu.offers, menu.least = offers, WORST_OUTLOOK
    forecasts.offer_count += menu_size(forecasts, typed)
    for index in range(menu_size(forecasts, typed)):
        unit, after = &model.units[order[index] & UNIT_MASK], before
        cost = unit_cost(model, &after.units, before.last, unit)
        if is_free:
            cost += letters_cost(model, &after.letters, unit)
        if row == forecasts.own_rows:
            cost *= SHARED_ROW_SHARE
        menu.least = min(menu.least, cost)
        cost = min(cost, model.settings.forecast_share * cost)
        if order[index] >> 16 != order[start] >> 16:
            start = index
        place = index
        while place > start and offers[place - 1].cost > cost:
            offers[place] = offers[place - 1]
            place -= 1
        offers[place] = Offer(
            order[index] & UNIT_MASK, unit.standard[0] if unit.standard_length else NO_LETTER, cost
        )


cdef float least_cost(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil:
    if typed != NO_LETTER:
        return menu_of(forecasts, is_free, row, typed).least
    cdef History history = history_of(forecasts, row)
    return ending_cost(forecasts.model, &history.units, &history.letters, is_free)


cdef void fill_outlook(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil:
    cdef const Offer* untyped = menu_of(forecasts, is_free, row, NO_LETTER).offers
    cdef float least = min(least_cost(forecasts, is_free, row, typed), WORST_OUTLOOK), cost
    cdef int index
    for index in range(menu_size(forecasts, NO_LETTER)):
        cost = untyped[index].cost / forecasts.model.settings.forecast_share
        if cost >= least:
            break
        cost += least_cost(forecasts, is_free, row_after(forecasts, untyped[index].unit), typed)
        least = min(least, cost)
    forecasts.outlooks[is_free][typed][row] = max(least, <float>1e-9)
