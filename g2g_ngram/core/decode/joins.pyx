"""A quick look at whether two tokens could be one word, which saves most walks for it."""

from libc.stdint cimport uint32_t

from ..candidates.entry cimport CacheEntry, Cached, candidates_of, letters_of
from ..schema cimport FROM_LEXICON, NO_LETTER, UNCOMMON_WORD
from ..tables.model cimport Model
from ..tables.trie cimport Arc, Trie, follow, root, target

cdef enum:
    JOINED_RANKS = 2


cdef uint32_t node_after(const Model* model, uint32_t node, const Cached* word) noexcept nogil:
    """Where a lexicon word's letters lead from a node of the trie, or 0."""
    cdef const Arc* arc
    cdef int at
    if word.source != FROM_LEXICON:
        return 0
    for at in range(word.length):
        arc = follow(&model.lexicons[0].trie, node, model.letters[letters_of(word)[at]].folded)
        if not arc:
            return 0
        node = target(arc)
    return node


cdef bint may_be_one_word(const Model* model, const CacheEntry** entries) noexcept nogil:
    """Two tokens that are words by themselves make one only if the lexicon has it."""
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Cached* heads = candidates_of(entries[0])
    cdef const Cached* tails = candidates_of(entries[1])
    cdef uint32_t node
    cdef int head, tail
    if model.lexicons[1].trie.size or not (
        heads.group <= UNCOMMON_WORD and tails.group <= UNCOMMON_WORD
    ):
        return True
    for head in range(min(entries[0].count, JOINED_RANKS)):
        node = node_after(model, root(trie), heads + head)
        for tail in range(min(entries[1].count, JOINED_RANKS) if node else 0):
            if follow(trie, node_after(model, node, tails + tail), NO_LETTER):
                return True
    return False
