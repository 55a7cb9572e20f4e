# A loaded model as the kernels see it. g2g_ngram/model/ writes these layouts.
#
# The arrays may be damaged, so every index read from one is checked before it is used.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from .arrays cimport ALPHABET, Letter
from .features cimport FEATURES
from .ngrams cimport Ngrams
from .script cimport Char, Script
from .table cimport Table
from .trie cimport Trie

cdef enum:
    MAX_CHUNK = 4  # letters on one side of a unit
    MAX_STYLES = 8
    MAX_WINDOW = 4  # letters of context in a rule
    MAX_READINGS = 32
    MAX_SPELLING_BEAM = 32
    MAX_JOIN = 8
    RULE_STEPS = 256
    LONGER_WINDOW = 0x10000  # in a window's value: there are rules with more context
    FORBIDDEN = 0xFFFF

    # Forms 0 to 6 are those of tokens.MARKERS.
    UNKNOWN_FORM = 0
    END_FORM = 2
    FOREIGN_FORM = 3
    NUMBER_FORM = 4
    PAUSE_FORM = 5
    QUESTION_FORM = 6
    MARKER_FORMS = 7

    CLASS_SHIFT = 20
    WORD_MASK = 0xFFFFF
    MAX_ENDING = 7

    # The low four bits of a form's flags give the log odds of a capital mid-sentence.
    CAPITAL_MASK = 15
    EVEN_CAPITAL = 10
    USUALLY_CAPITAL = 12
    ACRONYM = 16
    RARE_WORD = 32  # the language model knows only its ending
    HOST = 64  # takes a second stress from a leaning word
    LEANS = 128

    DOUBTS = 6

    MAX_LANGUAGES = 62  # beside the model's own
    LAST_LANGUAGE = 128

cdef struct LetterForms:
    Char lower
    Char title
    Char capital  # in a word that is all capitals
    Letter folded
    Letter final
    Letter marked[4]  # by mark; marked[0] is the letter itself
    uint16_t padding

# Overrides `capital` between two letters: NO_LETTER is any letter, SPACE the word's edge.
cdef struct CapitalRule:
    Letter before
    Letter letter
    Letter after
    uint8_t padding
    Char capital

cdef struct Form:
    uint32_t marks  # two bits for each letter that can take a mark, from the word's end
    uint32_t symbols  # class << 20 | word
    uint8_t rarity  # cost of this word among the rare words with its ending
    uint8_t cost  # of the language model's word, without context
    uint8_t flags
    int8_t mood  # how much likelier in a question

cdef struct Unit:
    Letter typed[MAX_CHUNK]
    Letter standard[MAX_CHUNK]
    uint8_t typed_length
    uint8_t standard_length
    uint16_t cost  # without context
    uint16_t hopeful_cost  # what the walk charges before it knows the context and style
    uint16_t symbol  # in the sequence model
    int8_t styles[MAX_STYLES]  # log P(unit | style) - log P(unit)

cpdef enum WordRuleKind:
    LEARNED
    SHORT_FORM
    FIXED
    KEPT

cdef struct WordRule:
    uint32_t text  # index of the standard text; the literal text follows it
    uint8_t length
    uint8_t literal_length
    uint8_t kind
    uint8_t cost
    uint32_t is_last  # of the rules for one typed word

# A word's cost in one of the other languages that have it.
cdef struct Listing:
    uint8_t language  # with LAST_LANGUAGE in the word's last listing
    uint8_t cost

cdef struct Lexicon:
    Trie trie
    const Form* forms
    size_t form_count
    Table word_rule_index
    const WordRule* word_rules
    size_t word_rule_count
    const Char* texts
    size_t text_length

cdef struct Settings:
    float margin
    float link_margin
    float beam
    float edit_threshold
    float edit_margin
    float edit_limit
    float spelling_margin
    float spelling_cost
    float spelling_floor
    float join_margin
    float other_margin
    float other_word_cost
    float other_letter_cost
    float other_word_gain
    int readings
    int hypotheses
    int edits
    int intact
    int spelling_beam
    int spellings
    int join
    int steps

cdef struct Model:
    Script script
    const LetterForms* letters
    const CapitalRule* capital_rules
    size_t capital_rule_count
    Char question_mark  # what "?" becomes
    Letter laughter

    const Unit* units
    size_t unit_count
    const uint16_t* unit_index  # first unit by first typed letter * 256 + first standard letter
    const uint8_t* partings  # cost of typing two letters apart that are usually one unit
    uint64_t first_letters[ALPHABET]  # by typed letter: bits, modulo 64, of what it may stand for
    uint8_t takes_space[ALPHABET]  # some unit reads this letter and then a space
    Table windows
    int styles
    float style_priors[MAX_STYLES]

    Lexicon lexicons[2]  # the model's and the user's
    Table endings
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
    float weights[FEATURES]
    float calibration[DOUBTS][2]
    float exp_steps[256]  # by signed byte: exp(byte / COST_STEPS)
    float case_scores[2][16]  # by "typed with a capital", then by a form's capital odds


cdef class ModelTables:
    cdef Model model
    cdef object arrays


cdef inline const Form* form_at(const Model* model, int lexicon, size_t index) noexcept nogil:
    if index < model.lexicons[lexicon].form_count:
        return &model.lexicons[lexicon].forms[index]
    return model.lexicons[0].forms


cdef inline uint64_t window_key(uint32_t unit, int size, uint32_t context) noexcept nogil:
    """`context` holds, a byte each from the lowest: after, before, second before, second after."""
    return <uint64_t>context << 32 | <uint64_t>size << 16 | unit
