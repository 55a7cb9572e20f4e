"""Fills the cache with the new words of a long text, in the order of their letters.

Words that begin alike take the same way through the trie, which the processor remembers.
"""

from libc.stdint cimport uint64_t
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from ..candidates.cache cimport may_be_cached, slot_of
from ..tables.arrays cimport prefetch
from ..tables.script cimport Char, Script, code
from ..text.tokens cimport Token, skim_words
from .lattice cimport Lattice, key_of

cdef struct NewWord:
    uint64_t order
    Token token


cdef inline bint comes_first(const NewWord& one, const NewWord& other) noexcept nogil:
    return one.order < other.order


cdef inline uint64_t first_letters(
    const Script* script, const Char* text, const Token* token
) noexcept nogil:
    cdef uint64_t order = 0
    cdef Py_ssize_t at
    for at in range(token.start, token.start + 8):
        order = order << 8 | (code(script, text[at]) if at < token.end else 0)
    return order


cdef int expand_ahead(
    Lattice lattice, const Char* text, Py_ssize_t at, Py_ssize_t stop
) except -1 nogil:
    cdef vector[NewWord] new
    cdef NewWord word
    cdef size_t index
    lattice.text = text
    lattice.expansion.keep_abbreviations = lattice.options.keep_abbreviations
    while at < stop:
        at = skim_words(&lattice.model.script, text, at, stop, lattice.tokens)
        for index in range(lattice.tokens.size()):
            prefetch(&lattice.cache.slots[slot_of(lattice.cache, lattice.tokens[index].key)])
        for index in range(lattice.tokens.size()):
            if not may_be_cached(lattice.cache, key_of(&lattice.tokens[index], &lattice.options)):
                word.token = lattice.tokens[index]
                word.order = first_letters(&lattice.model.script, text, &word.token)
                new.push_back(word)
    sort(new.begin(), new.end(), comes_first)
    for index in range(new.size()):
        if lattice.cache.is_full():
            break
        prefetch(text + new[min(index + 1, new.size() - 1)].token.start)
        lattice.entry_for(&new[index].token)
    return 0
