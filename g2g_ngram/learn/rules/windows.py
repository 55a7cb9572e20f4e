"""Slides a window over the aligned pairs, and makes a rule of each one that says something new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints, letters_of, numbered, runs
from g2g_ngram.learn.rules.alignment import Chunks, Paths
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rules import WORD_END, WORD_START, Rule
from g2g_ngram.schema.layout import SPACE

MAPPING_SIGHTINGS = 6.0  # what the mapping's word on a standard chunk is worth
BACKOFF_SIGHTINGS = 5.0  # and what the next shorter window's is
LEAST_SURPRISE = 0.7  # log likelihood that a window must gain over the shorter one
EXAMPLES = 3
PARTED = -1  # in place of a unit: the chunk's letters were typed one by one, or not at all


@dataclass
class Sightings:
    """Every place where a standard chunk stands in a pair, with the unit that typed it."""

    chunk: Ints
    unit: Ints
    pair: Ints
    context: Ints  # four columns: after, before, second before, second after


class Windows:
    """`times` is how often each pair was seen, commonest first.

    A pair counts by the log of that, so that a few common words do not make all the rules.
    """

    def __init__(
        self, units: list[Chunks], paths: Paths, standards: Sequence[bytes], times: Floats
    ) -> None:
        self.units = units
        chunks = {standard: None for _, standard in units}
        numbers = {standard: number for number, standard in enumerate(chunks)}
        self.chunk_of = np.array([numbers[standard] for _, standard in units], int)
        self.sightings = self._sight(list(chunks), paths, standards)
        self.times = times[self.sightings.pair]
        self.weights = 1 + np.log(np.maximum(self.times, 1))

    def unit_probabilities(self, prior: Floats) -> Floats:
        """P(typed | standard), between what the pairs show and the mapping's `prior`."""
        seen = self.sightings
        typed = seen.unit != PARTED
        counts = np.bincount(seen.unit[typed], self.weights[typed], len(self.units))
        totals = np.bincount(seen.chunk, self.weights, self.chunk_of.max() + 1)
        trust = np.where(np.bincount(self.chunk_of, prior) > 0, MAPPING_SIGHTINGS, 0.5)
        result: Floats = (counts + MAPPING_SIGHTINGS * prior) / (totals + trust)[self.chunk_of]
        return result

    def rules(
        self, probabilities: Floats, window: int, alphabet: Alphabet, examples: Sequence[str]
    ) -> Iterator[Rule]:
        """Each unit's own rule, in the units' order, and then the rules with context.

        The windows of one size form groups, by standard chunk and context. Each group has a cell
        for every unit of its chunk, seen there or not.
        """
        seen, names = self.sightings, [tuple(map(alphabet.decode, unit)) for unit in self.units]
        by_chunk = np.argsort(self.chunk_of, kind="stable")
        widths = np.bincount(self.chunk_of)
        firsts = np.cumsum(widths) - widths
        rank = np.empty(len(self.units), int)
        rank[by_chunk] = runs(widths)[1]

        at, group = np.arange(len(seen.unit)), seen.chunk
        chunk, offsets, cells = np.arange(len(widths)), firsts, probabilities[by_chunk]
        for size in range(window + 1):
            if size:
                # Nothing lies beyond the word's edge, so a window that holds the edge is complete.
                if size > 2:
                    inside = seen.context[at, 4 - size] != SPACE
                    at, group = at[inside], group[inside]
                keys, group = numbered(group.astype(np.int64) << 8 | seen.context[at, size - 1])
                chunk, parents = chunk[keys >> 8], offsets[keys >> 8]
                offsets = np.cumsum(widths[chunk]) - widths[chunk]
            owner, place = runs(widths[chunk])
            typed = seen.unit[at] != PARTED
            sighted, cell = at[typed], offsets[group[typed]] + rank[seen.unit[at[typed]]]
            if size:
                shorter = cells[parents[owner] + place]
                total = np.bincount(group, self.weights[at], len(chunk))[owner]
                count = np.bincount(cell, self.weights[sighted], len(owner))
                estimate = (count + BACKOFF_SIGHTINGS * shorter) / (total + BACKOFF_SIGHTINGS)
                surprise = count * np.log(estimate / shorter) - total * (estimate - shorter)
                is_rule = surprise > LEAST_SURPRISE
                is_rule &= np.bincount(group, minlength=len(chunk))[owner] > 1
                cells, chosen = np.where(is_rule, estimate, shorter), np.flatnonzero(is_rule)
            else:
                chosen = firsts[self.chunk_of] + rank
            contexts = np.zeros((len(chunk), 4), np.uint8)
            contexts[group] = seen.context[at]
            rows = zip(
                by_chunk[firsts[chunk[owner[chosen]]] + place[chosen]].tolist(),
                contexts[owner[chosen], :size].tolist(),
                np.bincount(cell, self.times[sighted], len(owner))[chosen].tolist(),
                cells[chosen].tolist(),
                _first_pairs(chosen, cell, seen.pair[sighted], len(examples)),
                strict=True,
            )
            for unit, context, times, probability, pairs in rows:
                yield Rule(
                    names[unit][0],
                    names[unit][1],
                    *_around(context, alphabet),
                    int(times),
                    float(f"{min(probability, 1):.4g}"),
                    tuple(examples[pair] for pair in pairs),
                )

    def _sight(self, chunks: list[bytes], paths: Paths, standards: Sequence[bytes]) -> Sightings:
        edge = bytes([SPACE, SPACE])
        letters, lengths = letters_of([edge + standard for standard in standards] + [edge * 3])
        word_starts = np.cumsum(lengths) - lengths + len(edge)
        sizes = np.array([len(standard) for _, standard in self.units], int)[paths.units]
        pair, _ = runs(paths.lengths)
        before = np.cumsum(sizes) - sizes
        start = (
            word_starts[pair] + before - before[(np.cumsum(paths.lengths) - paths.lengths)[pair]]
        )
        chunk, unit = self.chunk_of[paths.units], paths.units

        # A chunk of several letters, or of none, is also sighted where no unit stands for it.
        owner = runs(lengths)[0]
        is_aligned = np.append(paths.lengths > 0, False)[owner]
        shifted = (np.roll(letters, -at).astype(np.int64) << 8 * at for at in range(4))
        ahead = sum(shifted, np.zeros(len(letters), np.int64))
        for size in {len(standard) for standard in chunks} - {1}:
            keys = {int.from_bytes(x, "little"): n for n, x in enumerate(chunks) if len(x) == size}
            is_found = np.isin(ahead & (1 << 8 * size) - 1, list(keys))
            is_found &= is_aligned & (letters != SPACE)
            is_found[start[: len(sizes)][sizes == size]] = False
            found = np.flatnonzero(is_found)
            known = np.array(sorted(keys.items()))
            number = known[np.searchsorted(known[:, 0], (ahead & (1 << 8 * size) - 1)[found]), 1]
            start, chunk = np.append(start, found), np.append(chunk, number)
            unit, pair = np.append(unit, np.full(len(found), PARTED)), np.append(pair, owner[found])
        end = start + np.array([len(standard) for standard in chunks], int)[chunk]
        context = np.stack([letters[at] for at in (end, start - 1, start - 2, end + 1)], axis=1)
        return Sightings(chunk, unit, pair, context)


def _first_pairs(chosen: Ints, cell: Ints, pair: Ints, pairs: int) -> Iterator[list[int]]:
    keys = np.sort(cell.astype(np.int64) * pairs + pair)
    keys = keys[np.diff(keys, prepend=-1) > 0]
    starts, stops = (np.searchsorted(keys, (chosen + x) * pairs) for x in (0, 1))
    found = np.append(keys % max(pairs, 1), [0] * EXAMPLES)[starts[:, None] + np.arange(EXAMPLES)]
    for some, count in zip(found.tolist(), (stops - starts).tolist(), strict=True):
        yield some[:count]


def _around(context: list[int], alphabet: Alphabet) -> tuple[str, str]:
    letters = [alphabet.letters[code] for code in context] + [""] * 4
    before = "" if letters[1] == " " else letters[2]
    return (
        (before + letters[1]).replace(" ", WORD_START),
        (letters[0] + letters[3]).replace(" ", WORD_END),
    )
