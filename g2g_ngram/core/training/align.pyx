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

cdef enum:
    MAX_SIDE = 255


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
    cdef unsigned char allowed[5][5]  # 1: known units of this shape; 2: any

    def __cinit__(self, list known, shapes):
        cdef bytes typed, standard
        self.slots.assign(1024, -1)
        self.starts.push_back(0)
        for typed, standard in known:
            if not 0 < max(len(typed), len(standard)) <= 4:
                raise ValueError("a unit has from one to four letters on a side")
            self.unit_of(packed(typed, len(typed)), packed(standard, len(standard)), True)
            self.allowed[len(typed)][len(standard)] = 1
        for typed_length, standard_length in shapes:
            self.allowed[min(typed_length, 4)][min(standard_length, 4)] = 2

    cdef inline size_t slot_of(self, uint64_t key) noexcept:
        cdef size_t mask = self.slots.size() - 1, at = scramble(key) & mask
        while self.slots[at] >= 0 and self.keys[self.slots[at]] != key:
            at = (at + 1) & mask
        return at

    cdef int32_t unit_of(self, uint32_t typed, uint32_t standard, bint may_add) except -2:
        cdef uint64_t key = <uint64_t>standard << 32 | typed
        cdef size_t at = self.slot_of(key), unit
        if self.slots[at] >= 0 or not may_add:
            return self.slots[at]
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
        if max(rows, columns) > MAX_SIDE:
            raise ValueError(f"a word to align has at most {MAX_SIDE} letters")
        cdef int width = columns + 1
        cdef vector[char] reached = vector[char]((rows + 1) * width, 0)
        reached[0] = True
        for row in range(rows + 1):
            for column in range(width):
                if not reached[row * width + column]:
                    continue
                for down in range(min(4, rows - row) + 1):
                    for across in range(min(4, columns - column) + 1):
                        if not self.allowed[down][across]:
                            continue
                        # A typed space belongs to the letter before it.
                        unit = self.unit_of(
                            packed(left + row, down), packed(right + column, across),
                            self.allowed[down][across] == 2 and not (down and left[row] == SPACE),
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

    def expected_counts(self, probabilities, pair_weights):
        """How often each unit is used, with each path of a pair counted by its probability."""
        cdef const double* probability = <const double*>exactly(probabilities, 8, self.keys.size())
        cdef const double* weight = <const double*>exactly(pair_weights, 8, self.cells.size())
        cdef vector[double] counts = vector[double](self.keys.size(), 0), before, after
        cdef const Move* move
        cdef size_t pair, index
        cdef double onward
        with nogil:
            for pair in range(self.cells.size()):
                before.assign(self.cells[pair], 0)
                after.assign(self.cells[pair], 0)
                before[0] = 1
                for index in range(self.starts[pair], self.starts[pair + 1]):
                    move = &self.moves[index]
                    before[move.target] += before[move.source] * probability[move.unit]
                if before.back() < 1e-290:
                    continue
                after[after.size() - 1] = weight[pair] / before.back()
                for index in range(self.starts[pair + 1], self.starts[pair], -1):
                    move = &self.moves[index - 1]
                    onward = probability[move.unit] * after[move.target]
                    after[move.source] += onward
                    counts[move.unit] += before[move.source] * onward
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
