"""Prices a candidate exactly."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..schema cimport (
    APPLY_RULE, BUILT, COMBINING, COST_STEPS, END_SYMBOL, FIRST_SYMBOL, FORBIDDEN,
    FOREIGN_FREQUENCY, FREQUENCY, FROM_LAUGHTER, FROM_LEXICON, FROM_LISTED, FROM_SPELLING,
    KEPT_FOREIGN, KNOWN_SPELLING, LANGUAGE_MODEL, LAUGHTER, LEANING, LEANS, LISTED, LONGER_CONTEXT,
    MAX_CONTEXT, MAX_STYLES, NO_COST, PIECES, RARE, RARE_WORD, RARITY, RULES, RULE_STEPS, SEQUENCE,
    SPACE, SPLIT_CLITIC, SPLIT_ELIDED, SPLIT_WORDS, TAKE_NUMBER, TOKEN_PARTS, UNITS, UNKNOWN,
    UNKNOWN_LENGTH, UNKNOWN_SPELLING, WORD_MASK, WRONG_MARK, Form, Unit, part_of,
)
from ..tables.arrays cimport Letter
from ..tables.hash_table cimport look_up
from ..tables.model cimport Model, context_key
from ..tables.ngrams cimport Match, Ngrams, State, advance, start_state
from ..tables.script cimport describe
from ..text.tokens cimport AS_FUSED
from .candidate cimport MAX_LETTERS, Candidate, Expansion, Path, Step
from .forms cimport form_by_ending
from .marks cimport mark_new_word, wrong_marks
from .unit_costs cimport window_cost


cdef float spelling_score(const Ngrams* spelling, const Letter* word, int length) noexcept nogil:
    cdef State state
    cdef Match matched
    cdef float score = 0
    cdef int at
    start_state(spelling, &state)
    for at in range(length):
        score += advance(spelling, &state, FIRST_SYMBOL + word[at], &matched)
    return score + advance(spelling, &state, END_SYMBOL, &matched)


cdef inline bint find_context_rule(
    const Model* model, Step* step, const Letter* letters, int* cost
) noexcept nogil:
    """The rule with the most of `before` and `after` that fits. `letters` are the step's own."""
    cdef const Letter* after = letters + step.standard_length
    cdef const Letter* before = letters - 2
    cdef uint32_t context = after[0] | before[1] << 8 | before[0] << 16 | <uint32_t>after[1] << 24
    cdef uint32_t value = LONGER_CONTEXT
    cdef int size = 0
    cdef bint is_found = look_up(&model.contexts, context_key(step.unit, 0, 0), &value)
    while size < MAX_CONTEXT and value & LONGER_CONTEXT and look_up(
        &model.contexts, context_key(step.unit, size + 1, context & 0xFFFFFFFFU >> 24 - 8 * size),
        &value,
    ):
        size += 1
    # A context that only leads to longer ones has no cost.
    if not (is_found or size) or value & 0xFFFF == NO_COST:
        return False
    step.context, cost[0] = size, value & 0xFFFF
    return True


cdef inline int end_word(
    const Model* model, Candidate* candidate, State* units, int* window
) noexcept nogil:
    """The cost of the window that a word ends in."""
    cdef Match match
    candidate.parts[<int>SEQUENCE] += advance(&model.sequence, units, END_SYMBOL, &match)
    start_state(&model.sequence, units)
    window[0] = match.order
    return window_cost(model, match, 0)


cdef bint score_rules(const Model* model, Candidate* candidate) noexcept nogil:
    cdef Path* path = &candidate.path
    cdef Letter padded[MAX_LETTERS + 4]
    cdef Letter* letters = padded + 2
    cdef int styles[MAX_STYLES]
    cdef const Unit* unit
    cdef Step* step
    cdef State units
    cdef Match match
    cdef int index, style, window, own, cost = 0
    cdef bint is_apart
    memcpy(letters, path.letters, path.length)
    padded[0] = padded[1] = letters[path.length] = letters[path.length + 1] = SPACE
    start_state(&model.sequence, &units)
    for style in range(MAX_STYLES):
        styles[style] = 0
    for index in range(path.step_count):
        step, own = &path.steps[index], 0
        if step.operation == APPLY_RULE:
            unit = &model.units[step.unit]
            candidate.parts[<int>SEQUENCE] += advance(&model.sequence, &units, unit.symbol, &match)
            candidate.parts[<int>UNITS] += 1
            step.window, step.context = match.order, 0
            # A window's probability already holds that of the cut between its units.
            own = window_cost(model, match, NO_COST)
            is_apart = model.contexts.size > 1 and find_context_rule(model, step, letters, &own)
            if own == NO_COST:
                own, is_apart = unit.cost, True
            if is_apart:
                step.window = 1
                cost += (RULE_STEPS // COST_STEPS) * (
                    model.apart_costs[(letters - 1)[0] << 8 | unit.standard[0]]
                )
            for style in range(MAX_STYLES):
                styles[style] += unit.styles[style]
        elif step.operation != TAKE_NUMBER or path.word_count > 1:
            candidate.parts[<int>part_of(step.operation)] += 1
            if step.operation in (SPLIT_WORDS, SPLIT_ELIDED, SPLIT_CLITIC):
                own = end_word(model, candidate, &units, &window)
                step.window = window
        if own == FORBIDDEN:
            return False
        cost += own
        letters += step.standard_length
    own = end_word(model, candidate, &units, &path.last_window)
    candidate.parts[<int>RULES] = -<float>(cost + own) / <float>RULE_STEPS
    for style in range(MAX_STYLES):
        candidate.styles[style] = max(-127, min(127, styles[style]))
    return own != FORBIDDEN


cdef inline bint starts_with_mark(const Model* model, const Path* path) noexcept nogil:
    """A combining mark needs a letter before it, so no word begins with one."""
    cdef int at
    for at in range(path.length if path.word_count > 1 else min(path.length, 1)):
        if (not at or path.letters[at - 1] == SPACE) and (
            describe(&model.script, model.letters[path.letters[at]].lower) & COMBINING
        ):
            return True
    return False


cdef bint score_path(const Expansion* expansion, Candidate* candidate) noexcept nogil:
    """Sets the parts of a walked or spelt candidate. False if it is ruled out."""
    cdef const Model* model = expansion.model
    cdef const Path* path = &candidate.path
    if starts_with_mark(model, path) or not score_rules(model, candidate):
        return False
    if candidate.source == FROM_LAUGHTER:
        candidate.parts[<int>LAUGHTER] = 1
        candidate.parts[<int>RULES] = candidate.parts[<int>SEQUENCE] = 0
        candidate.parts[<int>UNITS] = 0
    elif candidate.source == FROM_SPELLING:
        candidate.parts[<int>UNKNOWN] = 1
        candidate.path.is_new = True
        if not mark_new_word(expansion, candidate):
            return False
        if candidate.parts[<int>BUILT]:
            candidate.parts[<int>PIECES] = -<float>path.piece_cost / <float>COST_STEPS
        else:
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
    if expansion.mark_count:
        candidate.parts[<int>WRONG_MARK] = wrong_marks(expansion, candidate)
        # Punctuation is taken for an accent, and a standard letter changed, only on good grounds.
        if candidate.parts[<int>WRONG_MARK] >= 1 and expansion.mode >= AS_FUSED:
            return False
    total_up(model, candidate)
    return True


cdef float estimate_if_unknown(const Model* model, const Candidate* known) noexcept nogil:
    """What a lexicon word would get if it had been spelt by rule."""
    cdef const float* weights = &model.weights[0]
    cdef const Form* form = form_by_ending(
        model, &model.endings, known.path.letters, known.path.length
    )
    return (
        weights[<int>RULES] * known.parts[<int>RULES]
        + weights[<int>SEQUENCE] * known.parts[<int>SEQUENCE]
        + weights[<int>UNITS] * known.parts[<int>UNITS]
        + weights[<int>UNKNOWN]
        + weights[<int>UNKNOWN_SPELLING] * known.parts[<int>KNOWN_SPELLING]
        + weights[<int>UNKNOWN_LENGTH] * known.path.length
        - (weights[<int>FREQUENCY] + weights[<int>LANGUAGE_MODEL]) * form.cost / <float>COST_STEPS
    )


cdef float phrase_score(const Model* model, const Path* path) noexcept nogil:
    """The first word's probability out of context, and the others' after it."""
    cdef State state
    cdef Match matched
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
