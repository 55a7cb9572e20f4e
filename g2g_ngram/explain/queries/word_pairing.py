"""Which words of a typed line go with which words of its reference."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance.LCSseq import similarity

from g2g_ngram.convert.model import Model

# How many typed and standard words may make one pair. The last two leave a word out.
GROUPS = ((1, 1), (1, 2), (2, 1), (1, 0), (0, 1))
# The words that the two sides may stray from the diagonal: more if their lengths differ.
NARROWEST_BAND, WIDEST_BAND = 3, 20
# Worth less than a letter, so that place pairs only the words that letters say nothing about.
PLACE_GAIN = 0.5


class WordPairer:
    """Pairs words by the letters that they share, once the standard ones are romanized.

    That is rough, and enough: the rules cannot spell a wrong pair, so it adds no units.
    """

    def __init__(self, model: Model) -> None:
        self._fold = model.contents.alphabet.fold
        rules = sorted(model.contents.unit_rules, key=lambda rule: rule.probability)
        self._usual = {x.standard: x.typed for x in rules if x.standard and not x.has_context}
        longest_first = sorted(self._usual, key=len, reverse=True)
        self._units = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def pair(self, typed: Sequence[str], standard: Sequence[str]) -> list[tuple[range, range]]:
        """The places of the words of each pair. Every typed word is in one, if only by itself."""
        left, right = (list(map(self._romanized, side)) for side in (typed, standard))
        best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0, 0, 0)}
        for row, column in _cells(len(left), len(right)):
            for down, across in GROUPS:
                if before := best.get((row - down, column - across)):
                    gain = before[0] + PLACE_GAIN * (down == across)
                    if down and across:
                        one, other = left[row - down : row], right[column - across : column]
                        gain += similarity("".join(one), "".join(other))
                        # On a tie, a word is left out rather than joined to its neighbour.
                        gain -= PLACE_GAIN / 2 * (down != across)
                    if (row, column) not in best or gain > best[row, column][0]:
                        best[row, column] = gain, down, across
        pairs = []
        row, column = len(left), len(right)
        while row:
            _, down, across = best[row, column]
            if down:
                pairs.append((range(row - down, row), range(column - across, column)))
            row, column = row - down, column - across
        return pairs[::-1]

    def _romanized(self, word: str) -> str:
        return self._units.sub(lambda unit: self._usual[unit[0]], self._fold(word))


def _cells(rows: int, columns: int) -> Iterator[tuple[int, int]]:
    """Those near the diagonal, so that a long line takes time in step with its length."""
    slope = columns / max(rows, 1)
    band = min(NARROWEST_BAND + abs(rows - columns), WIDEST_BAND)
    for row in range(rows + 1):
        first, last = int(slope * (row - 1)) - band, int(slope * (row + 1)) + band
        yield from ((row, column) for column in range(max(first, 0), min(last, columns) + 1))
