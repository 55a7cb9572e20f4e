"""Sorts words into classes by the exchange algorithm.

Each word in turn moves to the class that makes the text likeliest under a class bigram model.
Words that take the same articles and precede the same verbs end up together, so the classes carry
the agreement that word n-grams have too little data for.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

from ..tables.arrays cimport exactly, items

cdef enum:
    TABULATED = 1 << 16

# Each word's neighbours on one side: others[starts[w]:starts[w + 1]], with their counts.
cdef struct Neighbours:
    const int32_t* starts
    const int32_t* others
    const int32_t* counts


cdef Neighbours neighbours_of(arrays, size_t words) except *:
    cdef Neighbours side
    starts, others, counts = arrays
    side.starts = <const int32_t*>exactly(starts, 4, words + 1)
    side.others = <const int32_t*>exactly(others, 4, side.starts[words])
    side.counts = <const int32_t*>exactly(counts, 4, side.starts[words])
    return side


@cython.final
cdef class Exchange:
    cdef size_t size
    cdef vector[int32_t] classes
    cdef Neighbours sides[2]
    cdef vector[int64_t] pairs[2]  # [side][neighbour's class * size + own class]
    cdef vector[int64_t] totals
    cdef vector[int64_t] links[2]  # the current word's counts, by neighbour's class
    cdef vector[int32_t] linked[2]  # the classes where those are not zero
    cdef vector[double] gains
    cdef vector[double] table

    cdef inline double entropy_term(self, int64_t count) noexcept nogil:
        return self.table[count] if count < TABULATED else count * log(count)

    cdef int64_t gather(self, size_t word) except -1 nogil:
        """Sums the word's neighbours by class, and gives its count. Repeats of it are left out."""
        cdef int side, index, other
        cdef int64_t total = 0
        for side in range(2):
            for other in self.linked[side]:
                self.links[side][other] = 0
            self.linked[side].clear()
            for index in range(self.sides[side].starts[word], self.sides[side].starts[word + 1]):
                other = self.classes[self.sides[side].others[index]]
                if not self.links[side][other]:
                    self.linked[side].push_back(other)
                self.links[side][other] += self.sides[side].counts[index]
                total += self.sides[side].counts[index]
        return total

    cdef void shift(self, size_t own, int64_t total, int sign) noexcept nogil:
        cdef int side, other
        self.totals[own] += sign * total
        for side in range(2):
            for other in self.linked[side]:
                self.pairs[side][other * self.size + own] += sign * self.links[side][other]
                self.pairs[1 - side][own * self.size + other] += sign * self.links[side][other]

    cdef size_t best_class(self, int64_t total, size_t first) noexcept nogil:
        cdef size_t own, best = first
        cdef const int64_t* row
        cdef int64_t count
        cdef int side, other
        for own in range(first, self.size):
            self.gains[own] = (
                self.entropy_term(self.totals[own]) - self.entropy_term(self.totals[own] + total)
            )
        for side in range(2):
            for other in self.linked[side]:
                row = &self.pairs[side][other * self.size]
                count = self.links[side][other]
                for own in range(first, self.size):
                    self.gains[own] += (
                        self.entropy_term(row[own] + count) - self.entropy_term(row[own])
                    )
        for own in range(first, self.size):
            if self.gains[own] > self.gains[best]:
                best = own
        return best


def exchange(initial, before, after, size_t size, size_t fixed, int rounds):
    """Improves the `initial` classes. The first `fixed` words keep theirs to themselves.

    `before` and `after` are (starts, words, counts) of each word's neighbours, itself left out.
    """
    cdef Exchange state = Exchange()
    cdef size_t words = 0, word
    cdef const int32_t* first = <const int32_t*>items(initial, 4, &words)
    cdef int64_t total
    cdef int side, other, _
    state.size = size
    state.classes.assign(first, first + words)
    state.sides[0] = neighbours_of(before, words)
    state.sides[1] = neighbours_of(after, words)
    state.totals.resize(size)
    state.gains.resize(size)
    state.table.resize(TABULATED)
    for total in range(1, TABULATED):
        state.table[total] = total * log(total)
    for side in range(2):
        state.pairs[side].resize(size * size)
        state.links[side].resize(size)
    with nogil:
        for word in range(words):
            state.totals[state.classes[word]] += state.gather(word)
            for side in range(2):
                for other in state.linked[side]:
                    state.pairs[side][other * size + state.classes[word]] += (
                        state.links[side][other]
                    )
        for _ in range(rounds):
            for word in range(fixed, words):
                total = state.gather(word)
                state.shift(state.classes[word], total, -1)
                state.classes[word] = state.best_class(total, fixed)
                state.shift(state.classes[word], total, 1)
    return (<char*>state.classes.data())[:words * sizeof(int32_t)]
