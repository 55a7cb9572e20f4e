# The working state in which one token's readings are found and scored.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from .arrays cimport APOSTROPHE, Letter
from .features cimport (
    DOUBLING, ELISION, EXTRA_LETTER, FIXED_FEATURES, JOIN, MISSING_LETTER, NUMBER_PREFIX, SPLIT,
    STRETCH, SWAPPED_LETTERS, UNCOVERED_LETTER, WRONG_LETTER,
)
from .model cimport MAX_CHUNK, MAX_SPELLING_BEAM, MAX_STYLES, Form, Model, Unit, WordRule
from .ngrams cimport State
from .script cimport Char
from .tokens cimport MAX_TYPED

cdef enum:
    MAX_WORDS = 3  # that one token may become
    MAX_STEPS = 96
    MAX_LETTERS = 96
    MAX_TEXT = 160  # letters, with stretched ones written out
    MAX_WALKED = 40
    MAX_DRAFTS = 96
    MAX_BEAMS = 2 * MAX_TYPED + 3

cpdef enum Operation:
    APPLY_RULE
    SKIP_EXTRA
    ADD_MISSING
    REPLACE_WRONG
    SWAP_NEXT
    REPLACE_UNCOVERED
    REPEAT_MANY
    REPEAT_ONCE
    SPLIT_WORDS
    SPLIT_ELIDED
    JOIN_TOKENS
    TAKE_NUMBER
    KEEP_QUOTE

cpdef enum Source:
    FROM_LEXICON
    FROM_LISTED
    FROM_SPELLING
    FROM_LAUGHTER
    FROM_WORD_RULE
    FROM_LISTED_RULE
    KEPT_FOREIGN
    KEPT_LISTED
    COPIED

cdef struct Step:
    uint16_t unit
    uint8_t operation
    uint8_t typed_length
    uint8_t standard_length
    uint8_t window  # letters of context in the rule that fired
    uint16_t cost  # of that rule

# A way from the typed letters to folded standard ones, with SPACE between words.
cdef struct Path:
    int step_count
    int length
    int word_count
    const Form* forms[MAX_WORDS]
    Letter letters[MAX_LETTERS]
    Step steps[MAX_STEPS]

cdef struct Draft:
    uint64_t key  # equal for drafts of the same words
    float cost  # while walking
    float score  # of the fixed features
    float estimate  # the score with the words' probability out of context
    uint8_t source
    uint8_t foreign_costs[2]
    uint8_t text_length
    const WordRule* word_rule
    int8_t styles[MAX_STYLES]
    float features[FIXED_FEATURES]
    Letter text[MAX_TEXT]
    Path path

cdef struct Spelling:
    const Spelling* previous
    uint64_t key  # of its letters
    float cost
    uint32_t node  # in the trie, or 0 for a free spelling; once the word has ended, its form
    int bound  # the part of `cost` that is the likeliest word beyond the node, unweighted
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

cdef struct Expansion:
    const Model* model
    const Char* characters
    int length
    Letter typed[MAX_TYPED + MAX_CHUNK]  # folded, and padded with NO_LETTER
    bint keep_abbreviations
    bint is_bound_letter
    Beam* beams  # room for spell.pyx, too large for a thread's stack
    float best  # cost of the best reading so far
    float open_cost  # of the likeliest word that the token could be the start of
    int count
    Draft drafts[MAX_DRAFTS]
    int ranked_count
    Draft* ranked[MAX_DRAFTS]


cdef inline Draft* new_draft(Expansion* expansion, Source source) noexcept nogil:
    cdef Draft* draft = &expansion.drafts[expansion.count]
    expansion.count += 1
    memset(draft, 0, <char*>draft.text - <char*>draft)
    draft.source = source
    draft.path.step_count = draft.path.length = draft.path.word_count = 0
    return draft


cdef inline bint reads(const Unit* unit, const Letter* typed) noexcept nogil:
    """Whether the letters after the first, which the index has matched, are the unit's."""
    cdef int at
    for at in range(1, unit.typed_length):
        if typed[at] != unit.typed[at]:
            return False
    return True


cdef inline bint is_uncovered(const Model* model, Letter typed) noexcept nogil:
    return typed > APOSTROPHE and (
        model.unit_index[typed << 8] == model.unit_index[(typed + 1) << 8]
    )


cdef inline int repeats(const Expansion* expansion, int at, Operation* operation) noexcept nogil:
    """How many letters from `at` on only stretch the one before."""
    cdef const Letter* typed = &expansion.typed[0]
    cdef int end = at
    if not at or typed[at] != typed[at - 1]:
        return 0
    while end < expansion.length and typed[end] == typed[at]:
        end += 1
    if end > at + 1 or (at > 1 and typed[at - 2] == typed[at]):
        operation[0] = REPEAT_MANY
        return end - at
    # Inside a word, a doubled letter is likelier a slip than emphasis.
    operation[0] = REPEAT_ONCE
    return end - at if end == expansion.length or at == 1 else 0


cdef inline int feature_of(int operation) noexcept nogil:
    """The feature that counts an operation, or -1."""
    if operation == SKIP_EXTRA:
        return EXTRA_LETTER
    if operation == ADD_MISSING:
        return MISSING_LETTER
    if operation == REPLACE_WRONG:
        return WRONG_LETTER
    if operation == SWAP_NEXT:
        return SWAPPED_LETTERS
    if operation == REPLACE_UNCOVERED:
        return UNCOVERED_LETTER
    if operation == REPEAT_MANY:
        return STRETCH
    if operation == REPEAT_ONCE or operation == KEEP_QUOTE:
        return DOUBLING
    if operation == SPLIT_WORDS:
        return SPLIT
    if operation == SPLIT_ELIDED:
        return ELISION
    if operation == JOIN_TOKENS:
        return JOIN
    if operation == TAKE_NUMBER:
        return NUMBER_PREFIX
    return -1


cdef inline float operation_cost(const Model* model, Operation operation) noexcept nogil:
    return -model.weights[feature_of(operation)]
