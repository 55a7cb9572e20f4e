"""Turns pairs of lines into pairs of words."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.rules.alignment import Chunks, Costs, align
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.layout import MAX_TYPED

# How many typed and standard words may make one pair.
GROUPS = ((1, 1), (1, 2), (2, 1), (3, 1), (1, 3), (4, 1))
GROUP_COST = 3.0  # for each word beyond the first on a side
UNPAIRED_COST = 5.0  # for each letter of a word that is left out
UNALIGNED_COST = 4.5  # for each letter of two words that are paired only by their place
BAND = 3  # words that the two sides may drift apart, beyond the difference in their lengths
LONGEST_LINE = 200  # words, for a line whose sides differ in length


class WordPair(NamedTuple):
    """Either side may hold spaces. `message` numbers the line that it came from."""

    typed: str
    standard: str
    message: int
    times: int


class Line(NamedTuple):
    typed: list[str]
    standard: list[str]
    times: int


def split_lines(pairs: Sequence[Pair], words_in: Callable[[str], list[str]]) -> list[Line]:
    standard_words = cache(words_in)  # A list of words has each in several spellings.
    return [
        Line(words_in(pair.typed.lower()), standard_words(pair.standards[0]), pair.times)
        for pair in pairs
    ]


def chunks_of(typed: str, standard: str, alphabet: Alphabet) -> Chunks:
    """A space between standard words is the walk's business, and no rule's."""
    return alphabet.key(typed)[:MAX_TYPED], alphabet.key(standard.replace(" ", ""))[:255]


def evident_pairs(lines: Sequence[Line]) -> Iterator[WordPair]:
    """The pairs that need no costs: those of lines with one word, or as many on both sides."""
    for message, (typed, standard, times) in enumerate(lines):
        if len(typed) == len(standard) == 1:
            yield WordPair(typed[0], standard[0], message, times)
        elif len(typed) == len(standard):
            yield from (
                WordPair(*words, message, times) for words in zip(typed, standard, strict=True)
            )
        elif (len(typed), len(standard)) in GROUPS:
            yield WordPair(" ".join(typed), " ".join(standard), message, times)


def warped_pairs(lines: Sequence[Line], costs: Costs, alphabet: Alphabet) -> Iterator[WordPair]:
    """The pairs of the other lines, by the same warping one level up: words in place of letters."""
    uneven = {
        message: line
        for message, line in enumerate(lines)
        if len(line.typed) != len(line.standard)
        and (len(line.typed), len(line.standard)) not in GROUPS
        and max(len(line.typed), len(line.standard)) <= LONGEST_LINE
    }
    moves = {message: list(_moves(line)) for message, line in uneven.items()}
    groups = list({group: None for found in moves.values() for *_, group in found})
    chunks = [chunks_of(*group, alphabet) for group in groups]
    # Whether a space was typed is settled here, so a space that no unit reads is passed over.
    tries = [align([(t.replace(b"\1", x), s) for t, s in chunks], costs) for x in (b"\1", b"")]
    best = np.min([np.where(p.lengths, p.totals(costs.costs), math.inf) for p in tries], axis=0)
    cost_of = {
        group: 0.0 if group[0] == group[1].lower() else cost
        for group, cost in zip(groups, best.tolist(), strict=True)
    }
    for message, line in uneven.items():
        for typed, standard in _cheapest(line, moves[message], cost_of):
            yield WordPair(typed, standard, message, line.times)


Move = tuple[int, int, int, int, tuple[str, str]]


def _moves(line: Line) -> Iterator[Move]:
    surplus = len(line.standard) - len(line.typed)
    for row in range(len(line.typed)):
        first, last = row + min(surplus, 0) - BAND, row + max(surplus, 0) + BAND
        for column in range(max(first, 0), min(last + 1, len(line.standard))):
            for down, across in GROUPS:
                typed, standard = (
                    line.typed[row : row + down],
                    line.standard[column : column + across],
                )
                letters = sum(map(len, typed)), sum(map(len, standard))
                fits = down + across == 2 or 3 * min(letters) > 2 * max(letters)
                if (len(typed), len(standard)) == (down, across) and fits:
                    yield row, column, down, across, (" ".join(typed), " ".join(standard))


def _cheapest(
    line: Line, moves: list[Move], cost_of: dict[tuple[str, str], float]
) -> list[tuple[str, str]]:
    """The path that saves most against leaving every word unpaired."""
    arriving: dict[tuple[int, int], list[Move]] = {}
    for move in moves:
        arriving.setdefault((move[0] + move[2], move[1] + move[3]), []).append(move)
    Chain = tuple[float, tuple[str, str] | None, object]
    best: dict[tuple[int, int], Chain] = {}
    nothing: Chain = (0, None, None)
    for row in range(1, len(line.typed) + 1):
        for column in range(1, len(line.standard) + 1):
            options = [best.get((row - 1, column), nothing), best.get((row, column - 1), nothing)]
            for top, left, down, across, group in arriving.get((row, column), ()):
                letters = sum(len(side.replace(" ", "")) for side in group) / 2
                cost = cost_of[group] + GROUP_COST * (down + across - 2)
                if down + across == 2:
                    cost = min(cost, UNALIGNED_COST * letters)
                before = best.get((top, left), nothing)
                options.append((before[0] + UNPAIRED_COST * letters - cost, group, before))
            best[row, column] = max(options, key=lambda option: option[0])
    found = []
    chain: object = best.get((len(line.typed), len(line.standard)))
    while isinstance(chain, tuple) and chain[1]:
        found.append(chain[1])
        chain = chain[2]
    return found[::-1]


def counted(pairs: Sequence[WordPair]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for typed, standard, _, times in pairs:
        counts[typed, standard.lower()] += times
    return counts
