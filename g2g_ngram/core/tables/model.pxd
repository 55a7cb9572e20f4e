# A loaded model as the kernels see it. schema/ describes its arrays and their records.
#
# The arrays may be damaged, so every index read from one is checked before it is used.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..schema cimport (
    ALPHABET, CAPITAL_MASK, CLASS_SHIFT, FAR_CUE, GROUPS, MAX_CHUNK, MAX_CLITICS, MAX_LANGUAGES,
    MAX_PUNCTUATION, MAX_STYLES, PART_COUNT, USUALLY_CAPITAL, CapitalRule, Form, LetterForms,
    Listing, Settings, Unit, WordRule,
)
from .arrays cimport Letter
from .hash_table cimport Table
from .ngrams cimport Ngrams
from .script cimport Char, Script
from .trie cimport Trie

cdef struct Lexicon:
    Trie trie
    const Form* forms
    size_t form_count
    Table word_rule_index
    const WordRule* word_rules
    size_t word_rule_count
    const Char* texts
    size_t text_length

# A small word that people run into its neighbour, or leave out.
cdef struct Clitic:
    const Form* form
    int length
    Letter letters[MAX_CHUNK]

cdef struct Model:
    Script script
    const LetterForms* letters
    const CapitalRule* capital_rules
    size_t capital_rule_count
    Char question_mark  # what "?" becomes
    Char punctuation[MAX_PUNCTUATION][2]  # other marks, typed and written
    int punctuation_count
    Clitic clitics[MAX_CLITICS]
    int clitic_count
    Letter laughter
    uint8_t is_vowel[ALPHABET]
    uint8_t is_standard[ALPHABET]  # and never typed
    uint8_t mark_of[ALPHABET]  # a letter's place among the marked forms of its plain one
    uint64_t digraphs[ALPHABET]  # by vowel: bits, modulo 64, of those that make one sound with it
    Letter lookalikes[ALPHABET]  # by typed letter: the standard one whose capital has its shape
    uint8_t is_telling[ALPHABET]  # the rules seldom read the letter as its lookalike
    int stress_reach  # syllables from a word's end; 0 is any
    int consonant_run  # the most consonants in a row; 0 is any
    bint has_apostrophe_accent  # an apostrophe before a capital stands for its accent

    const Unit* units
    size_t unit_count
    const uint16_t* unit_index  # first unit by first typed letter * 256 + first standard letter
    const uint8_t* apart_costs  # cost of typing two letters apart that are usually one unit
    uint64_t first_letters[ALPHABET]  # by typed letter: bits, modulo 64, of what it may stand for
    uint8_t takes_space[ALPHABET]  # some unit reads this letter and then a space
    Table contexts  # the rules with `before` or `after`; one with neither replaces all windows
    const uint16_t* window_costs  # by entry of `sequence`
    size_t window_count
    int styles
    float style_priors[MAX_STYLES]

    Lexicon lexicons[2]  # the model's and the user's
    Table endings
    Table name_endings
    Trie affixes
    Table cues  # signed bytes, by cue_key
    Table foreign_words  # cost after a standard word << 8 | cost after a foreign one
    Table other_words  # the index of a word's first listing
    const Listing* other_listings
    size_t other_listing_count
    float other_priors[MAX_LANGUAGES + 1]  # log odds, by language from 1
    float likeliest_other

    Ngrams words
    Ngrams classes
    Ngrams spelling
    Ngrams foreign_spelling
    Ngrams sequence
    const uint8_t* class_costs
    size_t class_count

    Settings settings
    float weights[PART_COUNT]
    float calibration[GROUPS][2]
    float exp_steps[256]  # by signed byte: exp(byte / COST_STEPS)
    float case_scores[2][16]  # by "typed with a capital", then by a form's capital odds


cdef class ModelTables:
    cdef Model model
    cdef object arrays


cdef inline const Form* form_at(const Model* model, int lexicon, size_t index) noexcept nogil:
    if index < model.lexicons[lexicon].form_count:
        return &model.lexicons[lexicon].forms[index]
    return model.lexicons[0].forms


cdef inline bint is_name(const Form* form) noexcept nogil:
    return form.flags & CAPITAL_MASK >= USUALLY_CAPITAL


cdef inline uint64_t cue_key(uint32_t word, int place, uint32_t cue) noexcept nogil:
    """`place` is negative before the word. Place 0 has the word's own weight, with cue 0."""
    return <uint64_t>word << 32 | <uint64_t>(place + FAR_CUE) << CLASS_SHIFT | cue


cdef inline uint64_t context_key(uint32_t unit, int size, uint32_t context) noexcept nogil:
    """`context` holds, a byte each from the lowest: after, before, second before, second after."""
    return <uint64_t>context << 32 | <uint64_t>size << 16 | unit
