# What one unit is charged. The costs that are floats are weighted, and move their states on.

from ..schema cimport (
    COST_STEPS, END_SYMBOL, FIRST_SYMBOL, FORBIDDEN, RULES, RULE_STEPS, SEQUENCE, UNITS,
    UNKNOWN_LENGTH, UNKNOWN_SPELLING, WINDOW_ZERO, Unit,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.ngrams cimport Match, State, advance


cdef inline int window_cost(const Model* model, Match match, int otherwise) noexcept nogil:
    """What the window that was matched charges for its last unit; FORBIDDEN if it bans it."""
    cdef int stored = model.window_costs[match.entry] if match.entry < model.window_count else 0
    return otherwise if not stored else FORBIDDEN if stored == FORBIDDEN else stored - WINDOW_ZERO


cdef inline float symbol_cost(
    const Model* model, State* units, int symbol, int without_window
) noexcept nogil:
    cdef Match matched
    cdef float cost = -model.weights[<int>SEQUENCE] * advance(
        &model.sequence, units, symbol, &matched
    )
    return cost + max(model.weights[<int>RULES], <float>0) / <float>RULE_STEPS * window_cost(
        model, matched, without_window
    )


cdef inline float unit_cost(
    const Model* model, State* units, Letter last, const Unit* unit
) noexcept nogil:
    """By the rules, after the standard letter `last`."""
    cdef int apart = (RULE_STEPS // COST_STEPS) * model.apart_costs[last << 8 | unit.standard[0]]
    return symbol_cost(model, units, unit.symbol, unit.hopeful_cost + apart) - (
        model.weights[<int>UNITS]
    )


cdef inline float letters_cost(const Model* model, State* letters, const Unit* unit) noexcept nogil:
    """Of the unit's standard letters in an unknown word."""
    cdef Match matched
    cdef float score = 0
    cdef int at
    for at in range(unit.standard_length):
        score += advance(&model.spelling, letters, FIRST_SYMBOL + unit.standard[at], &matched)
    return -(
        model.weights[<int>UNKNOWN_SPELLING] * score
        + model.weights[<int>UNKNOWN_LENGTH] * unit.standard_length
    )


cdef inline float ending_cost(
    const Model* model, State* units, State* letters, bint is_free
) noexcept nogil:
    cdef Match matched
    cdef float cost = symbol_cost(model, units, END_SYMBOL, 0)
    if is_free:
        cost -= model.weights[<int>UNKNOWN_SPELLING] * advance(
            &model.spelling, letters, END_SYMBOL, &matched
        )
    return cost
