# The working state in which one token's candidates are found and scored.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..schema cimport (
    APOSTROPHE, KEEP_LETTER, MAX_CHUNK, MAX_SPELLING_BEAM, MAX_STYLES, MAX_TEXT, MAX_TYPED,
    READ_SHAPE, REPEAT_MANY, REPEAT_ONCE, TOKEN_PARTS, Form, Operation, Source, Unit, WordRule,
    part_of,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model
from ..tables.ngrams cimport State
from ..tables.script cimport Char, code
from ..text.tokens cimport Mode
from .forecasts cimport Forecasts

cdef enum:
    MAX_WORDS = 3  # that one token may become
    MAX_STEPS = 96
    MAX_LETTERS = 96
    MAX_WALKED = 40
    MAX_CANDIDATES = 96
    MAX_BEAMS = 2 * MAX_TYPED + 3

cdef struct Step:
    uint16_t unit
    uint8_t operation
    uint8_t typed_length
    uint8_t standard_length
    uint8_t window  # these two as in schema.trace.TracedStep
    uint8_t context
    uint8_t padding

# A way from the typed letters to folded standard ones, with SPACE between words.
cdef struct Path:
    int step_count
    int length
    int word_count
    int last_window
    int piece_cost  # of a built word, beyond that of its form
    uint32_t marks  # of an unknown word, in place of its form's
    uint8_t is_new  # an unknown word
    uint8_t has_own_marks  # it ends in a known word
    const Form* forms[MAX_WORDS]
    Letter letters[MAX_LETTERS]
    Step steps[MAX_STEPS]

cdef struct Candidate:
    uint64_t key  # equal for candidates of the same words
    float cost  # while walking
    float score  # of the fixed parts
    float estimate  # the score with the words' probability out of context
    uint8_t source
    uint8_t foreign_costs[2]
    uint8_t text_length
    const WordRule* word_rule
    int8_t styles[MAX_STYLES]
    float parts[TOKEN_PARTS]
    Letter text[MAX_TEXT]
    Path path

cdef struct Spelling:
    const Spelling* previous
    uint64_t key  # of its letters
    float cost
    int row  # of the forecasts: its last unit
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
    float limit
    float ranks[MAX_SPELLING_BEAM]  # ascending: a spelling's cost with its outlook
    uint8_t places[MAX_SPELLING_BEAM]  # in `spellings`, in the same order
    Spelling spellings[MAX_SPELLING_BEAM]

# The beams of one search. Those before a place depend only on the typed letters up to and at that
# place, so a token takes over the beams of the start that it shares with the token before it.
cdef struct Speller:
    int width
    float margin
    int length
    Letter typed[MAX_TYPED]
    Beam beams[MAX_BEAMS]

cdef struct Expansion:
    const Model* model
    int length
    Char characters[MAX_TYPED]  # without dead keys and combining accents
    Letter typed[MAX_TYPED + MAX_CHUNK]  # folded, and padded with NO_LETTER
    uint8_t marks[MAX_TYPED]  # what was typed for each letter
    int mark_count
    Mode mode
    bint in_capitals
    bint keep_abbreviations
    Speller* spellers  # along the lexicon and free; too large for a thread's stack
    Forecasts forecasts
    float best  # cost of the best candidate so far
    float open_cost  # of the likeliest word that the token could be the start of
    int count
    Candidate candidates[MAX_CANDIDATES]
    int ranked_count
    Candidate* ranked[MAX_CANDIDATES]


cdef inline Candidate* new_candidate(Expansion* expansion, Source source) noexcept nogil:
    cdef Candidate* candidate = &expansion.candidates[expansion.count]
    expansion.count += 1
    memset(candidate, 0, <char*>candidate.text - <char*>candidate)
    candidate.source = source
    candidate.path.step_count = candidate.path.length = candidate.path.word_count = 0
    candidate.path.is_new = candidate.path.has_own_marks = False
    return candidate


cdef inline void copy_path(Path* copy, const Path* path) noexcept nogil:
    memcpy(copy, path, <const char*>&path.steps[path.step_count] - <const char*>path)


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


cdef inline Operation reading_of(const Expansion* expansion, int at) noexcept nogil:
    """How the standard letter at this place of `typed` came to be there."""
    cdef const Model* model = expansion.model
    if model.is_standard[code(&model.script, expansion.characters[at])]:
        return KEEP_LETTER
    return READ_SHAPE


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


cdef inline float operation_cost(const Model* model, Operation operation) noexcept nogil:
    return -model.weights[<int>part_of(operation)]
