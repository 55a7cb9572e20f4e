"""Dynamic time warping of typed words against standard ones.

A path through a pair's grid reads both words in units. Each unit that a grid allows gets an id,
so that re-estimating the costs is arithmetic on arrays.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libcpp.algorithm cimport reverse
from libcpp.vector cimport vector

from ..schema cimport SPACE
from ..tables.arrays cimport Letter, exactly
from ..tables.hash_table cimport scramble

# A move from one cell to a later one, where a cell is typed letters * width + standard letters.
cdef struct Move:
    int32_t unit
    unsigned short source
    unsigned short target

# The lengths of a unit's sides.
cdef struct Shape:
    int typed
    int standard
    bint is_open  # to units that are not known yet

cdef enum:
    MAX_SIDE = 255
    FIRST_SLOTS = 1 << 15  # most look-ups miss, and in a sparse table they end at once


cdef inline uint32_t packed(const Letter* letters, int length) noexcept nogil:
    cdef uint32_t chunk = 0
    cdef int at
    for at in range(length):
        chunk |= <uint32_t>letters[at] << 8 * at
    return chunk


cdef inline bytes unpacked(uint32_t chunk):
    return chunk.to_bytes(4, "little").rstrip(b"\0")


@cython.final
cdef class Aligner:
    """Aligns by the `known` units, and by any unit of a (typed, standard) length in `shapes`."""

    cdef vector[uint64_t] keys  # by unit: standard chunk << 32 | typed chunk
    cdef vector[int32_t] slots  # a hash table of units
    cdef vector[Move] moves
    cdef vector[size_t] starts  # by pair, into moves
    cdef vector[int] cells  # by pair
    cdef vector[Shape] shapes

    def __cinit__(self, list known, shapes):
        cdef bytes typed, standard
        cdef dict is_open = {}
        self.slots.assign(FIRST_SLOTS, -1)
        self.starts.push_back(0)
        for typed, standard in known:
            if not 0 < max(len(typed), len(standard)) <= 4:
                raise ValueError("a unit has from one to four letters on a side")
            self.unit_of(packed(typed, len(typed)), packed(standard, len(standard)), True)
            is_open[len(typed), len(standard)] = False
        for typed_length, standard_length in shapes:
            is_open[min(typed_length, 4), min(standard_length, 4)] = True
        for lengths in sorted(is_open):
            self.shapes.push_back(Shape(lengths[0], lengths[1], is_open[lengths]))

    cdef inline size_t slot_of(self, uint64_t key) noexcept:
        cdef size_t mask = self.slots.size() - 1, at = scramble(key) & mask
        while self.slots[at] >= 0 and self.keys[self.slots[at]] != key:
            at = (at + 1) & mask
        return at

    cdef inline int32_t unit_of(self, uint32_t typed, uint32_t standard, bint may_add) except -2:
        cdef uint64_t key = <uint64_t>standard << 32 | typed
        cdef size_t at = self.slot_of(key)
        return self.slots[at] if self.slots[at] >= 0 or not may_add else self.new_unit(key, at)

    cdef int32_t new_unit(self, uint64_t key, size_t at) except -2:
        cdef size_t unit
        self.slots[at] = self.keys.size()
        self.keys.push_back(key)
        if 3 * self.keys.size() > self.slots.size():
            self.slots.assign(4 * self.slots.size(), -1)
            for unit in range(self.keys.size()):
                self.slots[self.slot_of(self.keys[unit])] = unit
        return self.keys.size() - 1

    def add(self, bytes typed, bytes standard):
        """Adds a pair of words, as letter codes."""
        cdef int rows = len(typed), columns = len(standard), row, column, down, across
        cdef const Letter* left = typed
        cdef const Letter* right = standard
        cdef int32_t unit
        cdef Shape shape
        cdef uint32_t typed_chunks[5]
        cdef uint32_t standard_chunks[MAX_SIDE + 1][5]
        if max(rows, columns) > MAX_SIDE:
            raise ValueError(f"a word to align has at most {MAX_SIDE} letters")
        cdef int width = columns + 1
        cdef vector[char] reached = vector[char]((rows + 1) * width, 0)
        reached[0] = True
        for column in range(width):
            for across in range(min(4, columns - column) + 1):
                standard_chunks[column][across] = packed(right + column, across)
        for row in range(rows + 1):
            for down in range(min(4, rows - row) + 1):
                typed_chunks[down] = packed(left + row, down)
            for column in range(width):
                if not reached[row * width + column]:
                    continue
                for shape in self.shapes:
                    down, across = shape.typed, shape.standard
                    if row + down > rows or column + across > columns:
                        continue
                    # A typed space belongs to the letter before it.
                    unit = self.unit_of(
                        typed_chunks[down], standard_chunks[column][across],
                        shape.is_open and not (down and left[row] == SPACE),
                    )
                    if unit >= 0:
                        self.moves.push_back(Move(
                            unit, row * width + column, (row + down) * width + column + across
                        ))
                        reached[self.moves.back().target] = True
        self.starts.push_back(self.moves.size())
        self.cells.push_back(reached.size())

    def units(self):
        """The (typed, standard) chunks of each unit; the known ones come first."""
        return [(unpacked(key & 0xFFFFFFFFU), unpacked(key >> 32)) for key in self.keys]

    def expected_counts(self, probabilities, pair_weights, double least_share=0):
        """How often each unit is used, with each path of a pair counted by its probability.

        A move that has less than `least_share` of its pair's paths is dropped for good.
        """
        cdef const double* probability = <const double*>exactly(probabilities, 8, self.keys.size())
        cdef const double* weight = <const double*>exactly(pair_weights, 8, self.cells.size())
        cdef vector[double] counts = vector[double](self.keys.size(), 0), before, after
        cdef Move* move
        cdef size_t pair, index, first, stop = 0, kept = 0
        cdef double onward, share
        with nogil:
            for pair in range(self.cells.size()):
                first, stop = stop, self.starts[pair + 1]
                before.assign(self.cells[pair], 0)
                after.assign(self.cells[pair], 0)
                before[0] = 1
                for index in range(first, stop):
                    move = &self.moves[index]
                    before[move.target] += before[move.source] * probability[move.unit]
                if before.back() >= 1e-290:
                    after[after.size() - 1] = 1 / before.back()
                for index in range(stop, first, -1):
                    move = &self.moves[index - 1]
                    onward = probability[move.unit] * after[move.target]
                    after[move.source] += onward
                    share = before[move.source] * onward
                    counts[move.unit] += share * weight[pair]
                    move.unit = -1 if share < least_share else move.unit
                for index in range(first, stop):
                    self.moves[kept] = self.moves[index]
                    kept += self.moves[kept].unit >= 0
                self.starts[pair + 1] = kept
        self.moves.resize(kept)
        return (<char*>counts.data())[:counts.size() * sizeof(double)]

    cdef int warp(
        self, size_t pair, const double* cost, vector[double]& grid, vector[int32_t]& path
    ) except -1:
        """Fills the grid of least costs, and appends the cheapest path's units if there is one."""
        cdef vector[size_t] last = vector[size_t](self.cells[pair])
        cdef const Move* move
        cdef size_t index, first = path.size(), cell = self.cells[pair] - 1
        grid.assign(self.cells[pair], INFINITY)
        grid[0] = 0
        for index in range(self.starts[pair], self.starts[pair + 1]):
            move = &self.moves[index]
            if grid[move.source] + cost[move.unit] < grid[move.target]:
                grid[move.target] = grid[move.source] + cost[move.unit]
                last[move.target] = index
        while cell and grid[cell] < INFINITY:
            path.push_back(self.moves[last[cell]].unit)
            cell = self.moves[last[cell]].source
        reverse(path.begin() + first, path.end())
        return 0

    def best_paths(self, costs):
        """Each pair's cheapest path: all their units, and how many each has, as int32 arrays."""
        cdef const double* cost = <const double*>exactly(costs, 8, self.keys.size())
        cdef vector[int32_t] units, lengths
        cdef vector[double] grid
        cdef size_t pair, before
        for pair in range(self.cells.size()):
            before = units.size()
            self.warp(pair, cost, grid, units)
            lengths.push_back(units.size() - before)
        return (
            (<char*>units.data())[:units.size() * sizeof(int32_t)],
            (<char*>lengths.data())[:lengths.size() * sizeof(int32_t)],
        )

    def grid(self, size_t pair, costs):
        """One pair's least cost to each cell, a row for each typed prefix, and its best path."""
        cdef vector[int32_t] units
        cdef vector[double] grid
        if pair >= self.cells.size():
            raise IndexError(pair)
        self.warp(pair, <const double*>exactly(costs, 8, self.keys.size()), grid, units)
        return grid, units
