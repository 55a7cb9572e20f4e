# A back-off n-gram model: state in, symbol in, state out.
#
# `entries` holds every n-gram as symbol << 12 | cost: first the unigrams by symbol, then, for
# each context, a small hash table of its continuations. `links[e]` holds, for an entry that can
# be a context, start of its table << 8 | back-off; the table ends where the next one starts.
# Tables are filled in ascending order of symbol, so a probe may stop at a larger symbol.

from libc.stdint cimport uint32_t, uint64_t

from ..schema cimport (
    BACKOFF_STEPS, BACKOFF_ZERO, ENTRY_STEPS, MAX_ORDER, START_SYMBOL, SYMBOL_SHIFT, UNKNOWN_SYMBOL,
)
from .arrays cimport prefetch

cdef struct Ngrams:
    const uint32_t* entries
    const uint32_t* links
    uint32_t size
    uint32_t contexts
    uint32_t symbols

# contexts[n] is the entry of the last n + 1 symbols. Contexts that nothing continues are dropped.
cdef struct State:
    uint32_t length
    uint32_t contexts[MAX_ORDER - 1]

# The longest n-gram that a model has for a symbol.
cdef struct Match:
    uint32_t entry
    uint32_t order

cdef int open_ngrams(Ngrams* model, object entries, object links) except -1


cdef inline uint32_t first_probe(uint32_t symbol, uint32_t size) noexcept nogil:
    return (<uint64_t><uint32_t>(symbol * 0x9E3779B1U) * size) >> 32


cdef inline uint32_t continuation(
    const Ngrams* model, uint32_t context, uint32_t symbol
) noexcept nogil:
    """The entry of `symbol` after `context`, or 0."""
    cdef uint32_t start = model.links[context] >> 8
    cdef uint32_t stop = model.links[context + 1] >> 8
    if start >= stop or stop > model.size:
        return 0
    cdef uint32_t at = start + first_probe(symbol, stop - start), found, _
    for _ in range(stop - start):
        found = model.entries[at] >> SYMBOL_SHIFT
        if found >= symbol:
            return at if found == symbol else 0
        at += 1
        if at == stop:
            at = start
    return 0


cdef inline void prefetch_symbol(const Ngrams* model, uint32_t symbol) noexcept nogil:
    if symbol < model.contexts:
        prefetch(model.entries + symbol)
        prefetch(model.links + symbol)


cdef inline void prefetch_continuation(
    const Ngrams* model, uint32_t context, uint32_t symbol
) noexcept nogil:
    if context >= model.contexts:
        return
    cdef uint32_t start = model.links[context] >> 8
    cdef uint32_t at = start + first_probe(symbol, (model.links[context + 1] >> 8) - start)
    if at < model.size:
        prefetch(model.entries + at)
    if at < model.contexts:
        prefetch(model.links + at)


cdef inline void start_state(const Ngrams* model, State* state) noexcept nogil:
    state.length = model.contexts > START_SYMBOL
    state.contexts[0] = START_SYMBOL


cdef inline uint32_t state_key(const State* state) noexcept nogil:
    return state.contexts[state.length - 1] if state.length else 0


cdef inline float advance(
    const Ngrams* model, State* state, uint32_t symbol, Match* matched
) noexcept nogil:
    """Returns log P(symbol | state) and moves the state on."""
    if symbol >= model.symbols:
        symbol = UNKNOWN_SYMBOL
    cdef State before = state[0]
    cdef uint32_t entry = symbol, longer, used = 0
    cdef int backoff = 0
    state.contexts[0] = symbol
    state.length = symbol < model.contexts
    while used < before.length:
        longer = continuation(model, before.contexts[used], symbol)
        if not longer:
            break
        entry = longer
        used += 1
        if (
            entry < model.contexts and state.length == used and used < MAX_ORDER - 1
            and model.links[entry] >> 8 != model.links[entry + 1] >> 8
        ):
            state.contexts[used] = entry
            state.length += 1
    matched[0] = Match(entry, used + 1)
    while used < before.length:
        backoff += <int>(model.links[before.contexts[used]] & 0xFF) - BACKOFF_ZERO
        used += 1
    backoff *= ENTRY_STEPS // BACKOFF_STEPS
    return <float>(backoff - <int>(model.entries[entry] & 0xFFF)) / <float>ENTRY_STEPS
