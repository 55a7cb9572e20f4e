"""Pairs the words of two lines by the letters that they share."""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

cdef enum:
    # The words that the two sides may stray from the diagonal: more if their lengths differ.
    NARROWEST_BAND = 3
    WIDEST_BAND = 20
    LETTERS_COMPARED = 64  # of each word
    GROUPS = 5

# How many words of each side may make one pair. The last two leave a word out.
cdef int[GROUPS] DOWN = [1, 1, 2, 1, 0]
cdef int[GROUPS] ACROSS = [1, 2, 1, 0, 1]
# Place is worth less than a letter, so it pairs only the words that letters say nothing about.
# On a tie, a word is left out rather than joined to its neighbour.
cdef double[GROUPS] GAINS = [0.5, -0.25, -0.25, 0, 0]

cdef struct Side:
    vector[uint32_t] letters
    vector[size_t] starts

cdef struct Cell:
    double gain
    int group


cdef int read_side(words, Side* side) except -1:
    cdef Py_UCS4 letter
    side.starts.push_back(0)
    for word in words:
        for letter in <str?>word[:LETTERS_COMPARED]:
            side.letters.push_back(letter)
        side.starts.push_back(side.letters.size())
    return 0


cdef int shared_letters(Side* left, int row, Side* right, int column, int group) noexcept:
    """The longest common subsequence of the words that a group takes up to a cell."""
    cdef int lengths[2 * LETTERS_COMPARED + 1]
    cdef size_t first = right.starts[column - ACROSS[group]], one, other
    cdef size_t width = right.starts[column] - first
    cdef int diagonal, above
    for other in range(width + 1):
        lengths[other] = 0
    for one in range(left.starts[row - DOWN[group]], left.starts[row]):
        diagonal = 0
        for other in range(width):
            above = lengths[other + 1]
            diagonal += left.letters[one] == right.letters[first + other]
            lengths[other + 1] = max(above, lengths[other], diagonal)
            diagonal = above
    return lengths[width]


def pair_words(left_words, right_words):
    """The places of the words of each pair. Every left word is in one, if only by itself."""
    cdef Side left, right
    read_side(left_words, &left)
    read_side(right_words, &right)
    cdef int rows = left.starts.size() - 1, columns = right.starts.size() - 1
    cdef int band = min(NARROWEST_BAND + abs(rows - columns), WIDEST_BAND), row, column, group, at
    cdef double slope = <double>columns / max(rows, 1), gain
    # Only the cells near the diagonal, so that a long line takes time in step with its length.
    cdef vector[vector[Cell]] cells = vector[vector[Cell]](rows + 1)
    cdef vector[int] firsts
    cdef Cell best
    for row in range(rows + 1):
        firsts.push_back(max(<int>(slope * (row - 1)) - band, 0))
        for column in range(firsts[row], min(<int>(slope * (row + 1)) + band, columns) + 1):
            best = Cell(-INFINITY if row or column else 0, 0)
            for group in range(GROUPS):
                if row < DOWN[group]:
                    continue
                at = column - ACROSS[group] - firsts[row - DOWN[group]]
                if 0 <= at < <int>cells[row - DOWN[group]].size():
                    gain = cells[row - DOWN[group]][at].gain + GAINS[group]
                    gain += shared_letters(&left, row, &right, column, group)
                    if gain > best.gain:
                        best = Cell(gain, group)
            cells[row].push_back(best)
    pairs = []
    row, column = rows, columns
    while row:
        group = cells.at(row).at(column - firsts[row]).group
        if DOWN[group]:
            pairs.append((range(row - DOWN[group], row), range(column - ACROSS[group], column)))
        row, column = row - DOWN[group], column - ACROSS[group]
    return pairs[::-1]
