"""Opens, lays out and scores the n-gram models that ngrams.pxd describes."""

from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from ..schema cimport END_SYMBOL, FIRST_SYMBOL
from .arrays cimport exactly, items


cdef int open_ngrams(Ngrams* model, object entries, object links) except -1:
    cdef size_t size, link_count
    model.entries = <const uint32_t*>items(entries, sizeof(uint32_t), &size)
    model.links = <const uint32_t*>items(links, sizeof(uint32_t), &link_count)
    if not 0 < link_count <= size + 1:
        raise ValueError("an n-gram model's arrays do not match")
    model.size = size
    model.contexts = link_count - 1
    # The first context's table comes right after the unigrams.
    model.symbols = model.links[0] >> 8
    if not FIRST_SYMBOL <= model.symbols <= size:
        raise ValueError("an n-gram model has no symbols")
    return 0


def place_continuations(starts, stops, symbols):
    """Slots for n-grams in ascending order of symbol, each given its context's table."""
    cdef size_t count, index
    cdef const uint32_t* symbol = <const uint32_t*>items(symbols, sizeof(uint32_t), &count)
    cdef const uint32_t* start = <const uint32_t*>exactly(starts, sizeof(uint32_t), count)
    cdef const uint32_t* stop = <const uint32_t*>exactly(stops, sizeof(uint32_t), count)
    cdef vector[uint32_t] slots = vector[uint32_t](count)
    cdef vector[char] taken
    cdef uint32_t at
    for index in range(count):
        if taken.size() < stop[index]:
            taken.resize(2 * stop[index])
        at = start[index] + first_probe(symbol[index], stop[index] - start[index])
        while taken[at]:
            at = at + 1 if at + 1 < stop[index] else start[index]
        taken[at] = True
        slots[index] = at
    return (<char*>slots.data())[:count * sizeof(uint32_t)]


def symbol_scores(entries, links, symbols):
    """The natural log probability of each symbol of a sentence, and then of its end."""
    cdef Ngrams model
    cdef State state
    cdef Match matched
    open_ngrams(&model, entries, links)
    start_state(&model, &state)
    return [advance(&model, &state, symbol, &matched) for symbol in (*symbols, END_SYMBOL)]


def find_entries(entries, links, ngrams):
    """The entry of each n-gram, a sequence of symbols. All must be in the model."""
    cdef Ngrams model
    cdef uint32_t entry
    open_ngrams(&model, entries, links)
    found = []
    for ngram in ngrams:
        entry = ngram[0]
        for symbol in ngram[1:]:
            entry = continuation(&model, entry, symbol) if entry < model.contexts else 0
            if not entry:
                raise ValueError("a rule is missing from the compiled ones")
        found.append(entry)
    return found
