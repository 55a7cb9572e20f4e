# The lexicon as the walk sees it: a trie over folded letters whose equal subtrees are shared.
#
# A node is a run of arcs, likeliest first. Arc 0 leads to the root. An arc labelled NO_LETTER
# ends a word, and its target is the index of a written form.

from libc.stdint cimport uint8_t, uint32_t

from .arrays cimport Letter

cdef enum:
    LAST_ARC = 0x100
    TARGET_SHIFT = 9

cdef packed struct Arc:
    uint32_t link  # target << 9 | last << 8 | label
    uint8_t bound  # cost of the likeliest word beyond this arc

cdef struct Trie:
    const Arc* arcs
    size_t size


cdef inline Letter label(const Arc* arc) noexcept nogil:
    return arc.link & 0xFF


cdef inline uint32_t target(const Arc* arc) noexcept nogil:
    return arc.link >> TARGET_SHIFT


cdef inline const Arc* first_arc(const Trie* trie, uint32_t node) noexcept nogil:
    if not 0 < node < trie.size:
        return NULL
    return trie.arcs + node


cdef inline const Arc* next_arc(const Trie* trie, const Arc* arc) noexcept nogil:
    if arc.link & LAST_ARC or arc + 1 == trie.arcs + trie.size:
        return NULL
    return arc + 1


cdef inline uint32_t root(const Trie* trie) noexcept nogil:
    return target(trie.arcs) if trie.size else 0


cdef inline const Arc* follow(const Trie* trie, uint32_t node, Letter letter) noexcept nogil:
    cdef const Arc* arc = first_arc(trie, node)
    while arc and label(arc) != letter:
        arc = next_arc(trie, arc)
    return arc
