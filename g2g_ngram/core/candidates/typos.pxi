# Typos. Part of walk.pyx, whose recursion must stay in one module.

from libc.stdint cimport uint32_t, uint64_t

from ..schema cimport (
    ADD_MISSING, APOSTROPHE, NO_LETTER, REPLACE_WRONG, SKIP_EXTRA, SWAP_NEXT, Operation,
)
from ..tables.arrays cimport Letter
from ..tables.trie cimport Arc, first_arc, label, next_arc, target
from .candidate cimport operation_cost


cdef void try_letters(
    Walk* walk, Operation operation, int typed_length, uint32_t node, int at, float cost
) noexcept nogil:
    """Writes each letter that the lexicon allows here."""
    cdef const Arc* arc = first_arc(&walk.trie, node)
    cdef float further = cost + operation_cost(walk.model, operation) + walk.typo_owed
    while arc and arc.bound <= dearest_bound(walk, further):
        if label(arc) > APOSTROPHE:
            take(walk, operation, typed_length, label(arc), target(arc), at, cost)
        arc = next_arc(&walk.trie, arc)


cdef void try_typos(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    """The four edits of Damerau and Levenshtein."""
    cdef Letter* typed = walk.expansion.typed + at
    cdef float owed = walk.typo_owed
    walk.typos -= 1
    walk.typo_owed = 0
    # Trying every letter is dearest near the root, where people also slip least.
    if at >= walk.model.settings.intact:
        try_letters(walk, ADD_MISSING, 0, node, at, cost)
        if typed[0]:
            try_letters(walk, REPLACE_WRONG, 1, node, at, cost)
    if typed[0] > APOSTROPHE:
        take(walk, SKIP_EXTRA, 1, NO_LETTER, node, at, cost)
        if typed[1] > APOSTROPHE and typed[1] != typed[0] and walk.prospects[at + 1].may_be_typo:
            try_swap(walk, node, at, cost)
    walk.typos += 1
    walk.typo_owed = owed


cdef inline void try_swap(Walk* walk, uint32_t node, int at, float cost) noexcept nogil:
    cdef Letter* typed = walk.expansion.typed + at
    cdef Prospect* prospects = walk.prospects + at
    cdef Prospect first = prospects[0], second = prospects[1]
    typed[0], typed[1] = typed[1], typed[0]
    if walk.surveyed_swaps >> at & 1:
        prospects[0], prospects[1] = walk.swapped[at][0], walk.swapped[at][1]
    else:
        survey(walk, at)
        survey(walk, at + 1)
        walk.swapped[at][0], walk.swapped[at][1] = prospects[0], prospects[1]
        # After an earlier swap, the letters here may be other ones.
        walk.surveyed_swaps |= <uint64_t>(walk.model.settings.edits == 1) << at
    take(walk, SWAP_NEXT, 0, NO_LETTER, node, at, cost)
    typed[0], typed[1] = typed[1], typed[0]
    prospects[0], prospects[1] = first, second
