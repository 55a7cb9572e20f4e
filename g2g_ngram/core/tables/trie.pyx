"""Builds the trie that trie.pxd reads, and lists a stored one's words."""

from libc.stdint cimport uint8_t, uint32_t
from libcpp.algorithm cimport sort, stable_sort
from libcpp.string cimport string
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from ..schema cimport NO_LETTER
from .arrays cimport Letter, items

cdef enum:
    MAX_KEY = 256
    MAX_WORDS = 1 << 25


cdef struct Word:
    const Letter* key  # ends in NO_LETTER
    uint32_t form
    uint8_t cost


cdef struct Visit:
    const Arc* arc
    size_t depth


cdef bint comes_later(const Visit& one, const Visit& other) noexcept nogil:
    if label(one.arc) == label(other.arc):
        return one.arc > other.arc
    return label(one.arc) > label(other.arc)


cdef bint likelier(const Arc& one, const Arc& other) noexcept nogil:
    return one.bound < other.bound


cdef class Builder:
    cdef vector[Word] words
    cdef vector[Arc] arcs
    cdef vector[Arc] pending
    cdef unordered_map[string, uint32_t] nodes
    cdef bint shares

    cdef Arc add_node(self, size_t start, size_t stop, size_t depth) except *:
        """Stores the node of words[start:stop], which share `depth` letters. Gives its arc."""
        cdef size_t first = self.pending.size(), end, index
        cdef Letter letter
        cdef Arc arc
        while start < stop:
            letter = self.words[start].key[depth]
            end = start + 1
            if letter == NO_LETTER:
                arc.link = self.words[start].form << TARGET_SHIFT
                arc.bound = self.words[start].cost
            else:
                while end < stop and self.words[end].key[depth] == letter:
                    end += 1
                arc = self.add_node(start, end, depth + 1)
                arc.link |= letter
            self.pending.push_back(arc)
            start = end
        if self.pending.size() > first + 1:
            stable_sort(self.pending.begin() + first, self.pending.end(), likelier)
        self.pending[self.pending.size() - 1].link |= LAST_ARC

        cdef size_t size = (self.pending.size() - first) * sizeof(Arc)
        cdef uint32_t unshared = 0
        cdef uint32_t* node = &unshared
        if self.shares:
            node = &self.nodes[string(<char*>&self.pending[first], size)]
        if not node[0]:
            node[0] = self.arcs.size()
            for index in range(first, self.pending.size()):
                self.arcs.push_back(self.pending[index])
        arc.link = node[0] << TARGET_SHIFT
        arc.bound = self.pending[first].bound
        self.pending.resize(first)
        return arc


def build_trie(list keys, list forms, list costs, bint shares=True):
    """Packs sorted `keys` (letter codes; they may repeat), each with its form and its cost.

    Where no two words have one form, no subtrees are equal, and `shares` only costs time.
    """
    cdef Builder builder = Builder()
    cdef bytes key
    cdef Arc entry
    if not keys:
        return b""
    for key, form, cost in zip(keys, forms, costs, strict=True):
        builder.words.push_back(Word(<const Letter*><const char*>key, form, cost))
    builder.arcs.resize(1)
    builder.shares = shares
    builder.nodes.reserve(len(keys) * shares)
    entry = builder.add_node(0, builder.words.size(), 0)
    builder.arcs[0] = entry
    if max(builder.arcs.size(), max(forms)) >> (32 - TARGET_SHIFT):
        raise OverflowError("the lexicon needs more than 8 million arcs")
    return (<char*>builder.arcs.data())[:builder.arcs.size() * sizeof(Arc)]


def trie_words(array):
    """The keys and the forms of a stored trie's words. The keys come sorted."""
    cdef Trie trie
    cdef vector[Visit] waiting
    cdef Letter key[MAX_KEY]
    cdef const Arc* arc
    cdef Visit visit
    cdef size_t first
    trie.arcs = <const Arc*>items(array, sizeof(Arc), &trie.size)
    keys, forms = [], []
    if trie.size:
        waiting.push_back(Visit(trie.arcs, 0))
    while waiting.size():
        visit = waiting.back()
        waiting.pop_back()
        if visit.depth == MAX_KEY or len(keys) > MAX_WORDS:
            raise ValueError("the trie has no end")
        if visit.depth and label(visit.arc) == NO_LETTER:
            keys.append((<char*>key)[1:visit.depth])
            forms.append(target(visit.arc))
            continue
        key[visit.depth] = label(visit.arc)
        first = waiting.size()
        arc = first_arc(&trie, target(visit.arc))
        while arc:
            waiting.push_back(Visit(arc, visit.depth + 1))
            arc = next_arc(&trie, arc)
        sort(waiting.begin() + first, waiting.end(), comes_later)
    return keys, forms
