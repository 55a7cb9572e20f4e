"""Prices a draft exactly, and writes out its letters with their marks."""

from libc.string cimport memcpy

from .arrays cimport APOSTROPHE, COST_STEPS, DIGITS, SPACE
from .drafts cimport (
    APPLY_RULE, FROM_LAUGHTER, FROM_LEXICON, FROM_LISTED, FROM_SPELLING, KEEP_QUOTE, KEPT_FOREIGN,
    MAX_LETTERS, REPEAT_MANY, REPEAT_ONCE, TAKE_NUMBER, Path, Step, feature_of,
)
from .features cimport (
    FIXED_FEATURES, FOREIGN_FREQUENCY, FREQUENCY, KNOWN_SPELLING, LANGUAGE_MODEL,
    LAUGHTER, LEANING, LISTED, RARE, RARITY, RULES, SEQUENCE, UNKNOWN, UNKNOWN_LENGTH,
    UNKNOWN_SPELLING,
)
from .model cimport (
    FORBIDDEN, LEANS, LONGER_WINDOW, MAX_STYLES, MAX_WINDOW, RARE_WORD, RULE_STEPS, WORD_MASK,
    Form, LetterForms, Unit, window_key,
)
from .ngrams cimport END_SYMBOL, FIRST_SYMBOL, State, advance, start_state
from .table cimport look_up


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


cdef bint score_rules(const Model* model, Draft* draft) noexcept nogil:
    cdef Path* path = &draft.path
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
                model.partings[(letters - 1)[0] << 8 | unit.standard[0]]
            )
            for style in range(MAX_STYLES):
                styles[style] += unit.styles[style]
            if has_sequence:
                draft.features[<int>SEQUENCE] += advance(
                    &model.sequence, &units, unit.symbol, &matched
                )
        elif step.operation != TAKE_NUMBER or path.word_count > 1:
            draft.features[feature_of(step.operation)] += 1
        letters += step.standard_length
    if has_sequence:
        draft.features[<int>SEQUENCE] += advance(&model.sequence, &units, END_SYMBOL, &matched)
    draft.features[<int>RULES] = -<float>cost / <float>RULE_STEPS
    for style in range(MAX_STYLES):
        draft.styles[style] = max(-127, min(127, styles[style]))
    return True


cdef bint score_path(const Expansion* expansion, Draft* draft) noexcept nogil:
    """Sets the features of a walked or spelt draft. False if it uses a forbidden rule."""
    cdef const Model* model = expansion.model
    cdef const Path* path = &draft.path
    if not score_rules(model, draft):
        return False
    if draft.source == FROM_LAUGHTER:
        draft.features[<int>LAUGHTER] = 1
        draft.features[<int>RULES] = draft.features[<int>SEQUENCE] = 0
    elif draft.source == FROM_SPELLING:
        draft.features[<int>UNKNOWN] = 1
        draft.features[<int>UNKNOWN_LENGTH] = path.length
        draft.features[<int>UNKNOWN_SPELLING] = spelling_score(
            &model.spelling, path.letters, path.length
        )
    else:
        draft.features[<int>LISTED] = draft.source == FROM_LISTED
        if model.weights[<int>KNOWN_SPELLING]:
            draft.features[<int>KNOWN_SPELLING] = spelling_score(
                &model.spelling, path.letters, path.length
            )
    total_up(model, draft)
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


cdef void total_up(const Model* model, Draft* draft) noexcept nogil:
    """Adds the features of the draft's words, and sums."""
    cdef const float* weights = &model.weights[0]
    cdef float* features = draft.features
    cdef const Form* form
    cdef float word_score = 0, score = 0
    cdef int index
    for index in range(draft.path.word_count):
        form = draft.path.forms[index]
        word_score -= <float>form.cost / <float>COST_STEPS
        if draft.source != FROM_SPELLING:
            features[<int>RARITY] -= <float>form.rarity / <float>COST_STEPS
            features[<int>RARE] += draft.source == FROM_LEXICON and form.flags & RARE_WORD != 0
            features[<int>LEANING] += form.flags & LEANS != 0
    features[<int>FREQUENCY] = word_score
    for index in range(FIXED_FEATURES):
        score += weights[index] * features[index]
    draft.score = score
    if draft.path.word_count > 1:
        word_score = phrase_score(model, &draft.path)
    draft.estimate = score + weights[<int>LANGUAGE_MODEL] * word_score
    if draft.source == KEPT_FOREIGN:
        draft.estimate -= weights[<int>FOREIGN_FREQUENCY] * min(
            draft.foreign_costs[0], draft.foreign_costs[1]
        ) / <float>COST_STEPS


cdef void mark_word(const Model* model, Letter* word, int length, uint32_t marks) noexcept nogil:
    """Turns a folded word into the written one."""
    cdef const LetterForms* forms
    cdef int at = length
    while at and marks:
        at -= 1
        forms = &model.letters[word[at]]
        if forms.marked[1]:
            word[at] = forms.marked[marks & 3] or word[at]
            marks >>= 2
    if length > 1:
        word[length - 1] = model.letters[word[length - 1]].final


cdef void write_out(const Expansion* expansion, Draft* draft) noexcept nogil:
    cdef const Model* model = expansion.model
    cdef const Path* path = &draft.path
    cdef Letter marked[MAX_LETTERS]
    cdef const Step* step
    cdef int start = 0, end, word = 0, index, at = 0, length = 0, _
    memcpy(marked, path.letters, path.length)
    if path.word_count > 1 and marked[0] == DIGITS and path.steps[0].operation == TAKE_NUMBER:
        start = word = path.forms[0].marks == 0
    while word < path.word_count and start < path.length:
        end = start
        while end < path.length and marked[end] != SPACE:
            end += 1
        mark_word(model, marked + start, end - start, path.forms[word].marks)
        start = end + 1
        word += 1
    for index in range(path.step_count):
        step = &path.steps[index]
        for _ in range(step.standard_length):
            draft.text[length] = marked[at]
            length += 1
            at += 1
        if step.operation == KEEP_QUOTE:
            draft.text[length] = APOSTROPHE
            length += 1
        elif step.operation == REPEAT_MANY or step.operation == REPEAT_ONCE:
            for _ in range(step.typed_length):
                # An accent is written once; a final form is what gets repeated.
                draft.text[length] = (
                    path.letters[at - 1] if model.letters[path.letters[at - 1]].marked[1]
                    else marked[at - 1]
                )
                length += 1
    draft.text_length = length
