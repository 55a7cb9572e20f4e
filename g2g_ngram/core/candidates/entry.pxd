# What is remembered of a token's candidates.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..schema cimport MAX_STYLES
from ..tables.arrays cimport Letter
from .candidate cimport MAX_WORDS, Expansion

# A cached candidate's traits
cdef enum:
    IS_EXACT = 1  # known words, typed without a slip
    HAS_CUES = 2
    BY_MARKS = 4  # these two are habits, which a writer keeps up through a line
    BY_SHAPES = 8

# What the search and the writer need of a Candidate.
cdef struct Cached:
    float score
    float estimate
    uint32_t symbols[MAX_WORDS]
    int8_t styles[MAX_STYLES]
    uint16_t text  # offset of the letters from this candidate; of a word rule's index, if it is one
    uint8_t length
    uint8_t source
    uint8_t word_count
    uint8_t flags  # the first word's, but HOST is the last word's
    uint8_t capitals  # a bit for each word that usually has one
    uint8_t group
    uint8_t foreign_costs[2]
    uint8_t traits

# In memory an entry's candidates follow it, and their letters follow them.
cdef struct CacheEntry:
    uint64_t key
    float open_cost
    uint16_t count
    uint8_t styles_differ  # between the candidates; else style cannot choose among them
    int8_t other_gain  # the most that the token gains as a word of another language
    int8_t evidence[MAX_STYLES]  # log likelihood of the token in each style, less the best

cdef size_t entry_words(const Expansion* expansion) noexcept nogil
cdef void fill_entry(CacheEntry* entry, uint64_t key, const Expansion* expansion) noexcept nogil


cdef inline const Cached* candidates_of(const CacheEntry* entry) noexcept nogil:
    return <const Cached*>(entry + 1)


cdef inline const Letter* letters_of(const Cached* candidate) noexcept nogil:
    return <const Letter*>candidate + candidate.text
