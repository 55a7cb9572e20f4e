# What each unit is likely to cost, given only the unit before it. The spelling search reads these
# to pass over most units without pricing them, and to rank a spelling by the letter that follows.
#
# A forecast is worked out when it is first asked for. It depends on the model alone, so what has
# been asked before changes no output.

from libc.stdint cimport uint16_t, uint64_t

from ..schema cimport ALPHABET, MAX_CHUNK
from ..tables.arrays cimport Letter, prefetch
from ..tables.model cimport Model

cdef struct Offer:
    uint16_t unit
    Letter letter  # its first standard one
    float cost

# The units that begin with one typed letter, after one unit. They stand as in `Forecasts.order`,
# but cheapest first among those with the same typed letters.
cdef struct Menu:
    const Offer* offers  # NULL until it is filled
    float least

# The part of a menu that has the same typed letters.
cdef struct Chunk:
    int start
    int stop
    int length

cdef struct Chunks:
    int count
    Chunk chunks[MAX_CHUNK]

cdef struct Forecasts:
    const Model* model
    uint64_t* order  # typed letters << 24 | their number << 16 | unit, ascending
    int starts[ALPHABET + 1]  # in `order`, by first typed letter
    int own_rows  # units with menus of their own; then come the other units' and the word start's
    Menu* menus[2][ALPHABET]  # by whether the spelling is free, by typed letter, and by row
    float* outlooks[2][ALPHABET]  # likewise; 0 until it is known, and then above 0
    Menu* all_menus
    float* all_outlooks
    Offer* offers
    size_t offer_count


cdef int open_forecasts(Forecasts* forecasts, const Model* model) except -1
cdef void close_forecasts(Forecasts* forecasts) noexcept
cdef void find_chunks(
    const Forecasts* forecasts, const Letter* typed, int shortest, int longest, Chunks* found
) noexcept nogil
cdef void fill_menu(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil
cdef void fill_outlook(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil


cdef inline int row_after(const Forecasts* forecasts, int unit) noexcept nogil:
    return min(unit, forecasts.own_rows)


cdef inline int first_row(const Forecasts* forecasts) noexcept nogil:
    return forecasts.own_rows + 1


cdef inline const Menu* menu_of(
    Forecasts* forecasts, bint is_free, int row, Letter typed
) noexcept nogil:
    """NO_LETTER gives the units that are not typed."""
    cdef const Menu* menu = &forecasts.menus[is_free][typed][row]
    if not menu.offers:
        fill_menu(forecasts, is_free, row, typed)
    return menu


cdef inline float outlook(Forecasts* forecasts, bint is_free, int row, Letter typed) noexcept nogil:
    """About what it will cost to read a letter next, or for NO_LETTER to end the word."""
    if not forecasts.outlooks[is_free][typed][row]:
        fill_outlook(forecasts, is_free, row, typed)
    return forecasts.outlooks[is_free][typed][row]


cdef inline void prefetch_offers(
    const Forecasts* forecasts, bint is_free, int row, Letter typed, const Chunks* chunks
) noexcept nogil:
    cdef const Offer* offers = forecasts.menus[is_free][typed][row].offers
    cdef int index
    for index in range(chunks.count if offers else 0):
        prefetch(offers + chunks.chunks[index].start)
