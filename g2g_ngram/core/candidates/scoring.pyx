"""Prices a candidate exactly."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..schema cimport (
    APPLY_RULE, COST_STEPS, END_SYMBOL, FIRST_SYMBOL, FORBIDDEN, FOREIGN_FREQUENCY, FREQUENCY,
    FROM_LAUGHTER, FROM_LEXICON, FROM_LISTED, FROM_SPELLING, KEPT_FOREIGN, KNOWN_SPELLING,
    LANGUAGE_MODEL, LAUGHTER, LEANING, LEANS, LISTED, LONGER_WINDOW, MAX_STYLES, MAX_WINDOW, RARE,
    RARE_WORD, RARITY, RULES, RULE_STEPS, SEQUENCE, SPACE, TAKE_NUMBER, TOKEN_PARTS, UNKNOWN,
    UNKNOWN_LENGTH, UNKNOWN_SPELLING, WORD_MASK, Form, Unit, part_of,
)
from ..tables.arrays cimport Letter
from ..tables.hash_table cimport look_up
from ..tables.model cimport Model, window_key
from ..tables.ngrams cimport Ngrams, State, advance, start_state
from .candidate cimport MAX_LETTERS, Candidate, Expansion, Path, Step


cdef float spelling_score(const Ngrams* spelling, const Letter* word, int length) noexcept nogil:
    cdef State state
    cdef uint32_t matched
    cdef float score = 0
    cdef int at
    start_state(spelling, &state)
    for at in range(length):
        score += advance(spelling, &state, FIRST_SYMBOL + word[at], &matched)
    return score + advance(spelling, &state, END_SYMBOL, &matched)


cdef inline void fire_rule(const Model* model, Step* step, const Letter* letters) noexcept nogil:
    """Finds the rule with the most context that fits. `letters` points at the step's own."""
    cdef const Letter* after = letters + step.standard_length
    cdef const Letter* before = letters - 2
    cdef uint32_t context = after[0] | before[1] << 8 | before[0] << 16 | <uint32_t>after[1] << 24
    cdef uint32_t value = LONGER_WINDOW
    cdef int size = 0
    step.cost = model.units[step.unit].cost
    while size < MAX_WINDOW and value & LONGER_WINDOW and look_up(
        &model.windows, window_key(step.unit, size + 1, context & 0xFFFFFFFFU >> 24 - 8 * size),
        &value,
    ):
        size += 1
        step.cost = value & 0xFFFF
    step.window = size


cdef bint score_rules(const Model* model, Candidate* candidate) noexcept nogil:
    cdef Path* path = &candidate.path
    cdef Letter padded[MAX_LETTERS + 4]
    cdef Letter* letters = padded + 2
    cdef int styles[MAX_STYLES]
    cdef const Unit* unit
    cdef Step* step
    cdef State units
    cdef uint32_t matched
    cdef int index, style, cost = 0
    cdef bint has_sequence = model.weights[<int>SEQUENCE] != 0
    memcpy(letters, path.letters, path.length)
    padded[0] = padded[1] = letters[path.length] = letters[path.length + 1] = SPACE
    start_state(&model.sequence, &units)
    for style in range(MAX_STYLES):
        styles[style] = 0
    for index in range(path.step_count):
        step = &path.steps[index]
        if step.operation == APPLY_RULE:
            unit = &model.units[step.unit]
            fire_rule(model, step, letters)
            if step.cost == FORBIDDEN:
                return False
            cost += step.cost + (RULE_STEPS // COST_STEPS) * (
                model.apart_costs[(letters - 1)[0] << 8 | unit.standard[0]]
            )
            for style in range(MAX_STYLES):
                styles[style] += unit.styles[style]
            if has_sequence:
                candidate.parts[<int>SEQUENCE] += advance(
                    &model.sequence, &units, unit.symbol, &matched
                )
        elif step.operation != TAKE_NUMBER or path.word_count > 1:
            candidate.parts[<int>part_of(step.operation)] += 1
        letters += step.standard_length
    if has_sequence:
        candidate.parts[<int>SEQUENCE] += advance(&model.sequence, &units, END_SYMBOL, &matched)
    candidate.parts[<int>RULES] = -<float>cost / <float>RULE_STEPS
    for style in range(MAX_STYLES):
        candidate.styles[style] = max(-127, min(127, styles[style]))
    return True


cdef bint score_path(const Expansion* expansion, Candidate* candidate) noexcept nogil:
    """Sets the parts of a walked or spelt candidate. False if it uses a forbidden rule."""
    cdef const Model* model = expansion.model
    cdef const Path* path = &candidate.path
    if not score_rules(model, candidate):
        return False
    if candidate.source == FROM_LAUGHTER:
        candidate.parts[<int>LAUGHTER] = 1
        candidate.parts[<int>RULES] = candidate.parts[<int>SEQUENCE] = 0
    elif candidate.source == FROM_SPELLING:
        candidate.parts[<int>UNKNOWN] = 1
        candidate.parts[<int>UNKNOWN_LENGTH] = path.length
        candidate.parts[<int>UNKNOWN_SPELLING] = spelling_score(
            &model.spelling, path.letters, path.length
        )
    else:
        candidate.parts[<int>LISTED] = candidate.source == FROM_LISTED
        if model.weights[<int>KNOWN_SPELLING]:
            candidate.parts[<int>KNOWN_SPELLING] = spelling_score(
                &model.spelling, path.letters, path.length
            )
    total_up(model, candidate)
    return True


cdef float phrase_score(const Model* model, const Path* path) noexcept nogil:
    """The first word's probability out of context, and the others' after it."""
    cdef State state
    cdef uint32_t matched
    cdef float score = -<float>path.forms[0].cost / <float>COST_STEPS, later
    cdef int index
    state.length = 0
    for index in range(path.word_count):
        later = advance(&model.words, &state, path.forms[index].symbols & WORD_MASK, &matched)
        score += later if index else 0
    return score


cdef void total_up(const Model* model, Candidate* candidate) noexcept nogil:
    """Adds the parts of the candidate's words, and sums."""
    cdef const float* weights = &model.weights[0]
    cdef float* parts = candidate.parts
    cdef const Form* form
    cdef float word_score = 0, score = 0
    cdef int index
    for index in range(candidate.path.word_count):
        form = candidate.path.forms[index]
        word_score -= <float>form.cost / <float>COST_STEPS
        if candidate.source != FROM_SPELLING:
            parts[<int>RARITY] -= <float>form.rarity / <float>COST_STEPS
            parts[<int>RARE] += candidate.source == FROM_LEXICON and form.flags & RARE_WORD != 0
            parts[<int>LEANING] += form.flags & LEANS != 0
    parts[<int>FREQUENCY] = word_score
    for index in range(TOKEN_PARTS):
        score += weights[index] * parts[index]
    candidate.score = score
    if candidate.path.word_count > 1:
        word_score = phrase_score(model, &candidate.path)
    candidate.estimate = score + weights[<int>LANGUAGE_MODEL] * word_score
    if candidate.source == KEPT_FOREIGN:
        candidate.estimate -= weights[<int>FOREIGN_FREQUENCY] * min(
            candidate.foreign_costs[0], candidate.foreign_costs[1]
        ) / <float>COST_STEPS
