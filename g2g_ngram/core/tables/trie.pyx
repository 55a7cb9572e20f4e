"""Builds the trie that trie.pxd reads."""

from libc.stdint cimport uint8_t, uint32_t
from libcpp.algorithm cimport stable_sort
from libcpp.string cimport string
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from ..schema cimport NO_LETTER
from .arrays cimport Letter


cdef struct Word:
    const Letter* key  # ends in NO_LETTER
    uint32_t form
    uint8_t cost


cdef bint likelier(const Arc& one, const Arc& other) noexcept nogil:
    return one.bound < other.bound


cdef class Builder:
    cdef vector[Word] words
    cdef vector[Arc] arcs
    cdef vector[Arc] pending
    cdef unordered_map[string, uint32_t] nodes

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
        cdef uint32_t* node = &self.nodes[string(<char*>&self.pending[first], size)]
        if not node[0]:
            node[0] = self.arcs.size()
            for index in range(first, self.pending.size()):
                self.arcs.push_back(self.pending[index])
        arc.link = node[0] << TARGET_SHIFT
        arc.bound = self.pending[first].bound
        self.pending.resize(first)
        return arc


def build_trie(list keys, list forms, list costs):
    """Packs sorted `keys` (letter codes; they may repeat), each with its form and its cost."""
    cdef Builder builder = Builder()
    cdef bytes key
    cdef Arc entry
    if not keys:
        return b""
    for key, form, cost in zip(keys, forms, costs, strict=True):
        builder.words.push_back(Word(<const Letter*><const char*>key, form, cost))
    builder.arcs.resize(1)
    builder.nodes.reserve(len(keys))
    entry = builder.add_node(0, builder.words.size(), 0)
    builder.arcs[0] = entry
    if max(builder.arcs.size(), max(forms)) >> (32 - TARGET_SHIFT):
        raise OverflowError("the lexicon needs more than 8 million arcs")
    return (<char*>builder.arcs.data())[:builder.arcs.size() * sizeof(Arc)]
