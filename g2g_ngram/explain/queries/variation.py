"""Each spelling's share with its interval, and whether writers, corpora or contexts differ."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from g2g_ngram.explain.queries import statistics
from g2g_ngram.explain.queries.statistics import LEAST_CLUSTERS, MOST_GROUPS, Floats, Ints, summed

Compared = Literal["writers", "files", "groups", "contexts"]
Cluster = Literal["writer", "message"]

# With fewer clusters that leave the commonest spelling, a test could find nothing, and would only
# raise the others' adjusted p.
LEAST_DISSENTERS = 3


class Share(NamedTuple):
    """How often a standard letter or digraph has one spelling."""

    standard: str
    context: str
    """The pattern as it was given, or "" for anywhere."""
    typed: str
    times: int
    share: float
    low: float | None
    """With `high`, the 95% interval. None if there are too few clusters."""
    high: float | None
    clusters: int
    """The writers or messages that have the standard letter, in any spelling."""


class Difference(NamedTuple):
    """The test of whether what is compared differs in how it spells one letter."""

    standard: str
    context: str
    compared: Compared
    grouped_by: Cluster
    tested: tuple[str, ...]
    """The writers, files, groups or contexts that have enough clusters to take part."""
    clusters: int
    p: float | None = None
    p_adjusted: float | None = None
    """By Holm's method, for all the tests of the profile."""
    untested: Literal["", "too few clusters", "too little variation"] = ""


class Uses(NamedTuple):
    """One letter in one context. `counts` has a row for each message that has it."""

    standard: str
    context: str
    spellings: list[str]
    messages: Ints
    counts: Floats


class Ledger:
    """Which message each use of a spelling was in, at four bytes a use."""

    def __init__(self) -> None:
        self._pages: dict[tuple[str, str], dict[str, array[int]]] = defaultdict(dict)

    def page(self, standard: str, context: str, typed: str) -> "array[int]":
        """Append a message's number to this for each use."""
        return self._pages[standard, context].setdefault(typed, array("I"))

    def letters(self) -> list[str]:
        return sorted({standard for standard, _ in self._pages})

    def uses(self, standard: str, contexts: Sequence[str], times: Floats) -> list[Uses]:
        """For each context that the letter was seen in, with the same columns."""
        seen = {x: self._pages[standard, x] for x in contexts if (standard, x) in self._pages}
        spellings = sorted({typed for pages in seen.values() for typed in pages})
        found = []
        for context, pages in seen.items():
            counts = np.zeros((len(spellings), len(times)), np.int32)
            for typed, page in pages.items():
                counts[spellings.index(typed)] = np.bincount(page, minlength=len(times))
            messages = np.flatnonzero(counts.any(axis=0))
            weighted = counts.T[messages] * times[messages, None]
            found.append(Uses(standard, context, spellings, messages, weighted))
        return found


class Cells(NamedTuple):
    """A row of `counts` for each cluster in each group, sorted by group."""

    counts: Floats
    groups: Ints
    clusters: Ints

    @classmethod
    def of(cls, uses: Uses, group_of: Ints, cluster_of: Ints) -> "Cells":
        """The two arrays are by message, and neither has a number above its length."""
        width = len(cluster_of) + 1
        keys = group_of[uses.messages] * width + cluster_of[uses.messages]
        kept, rows = np.unique(keys, return_inverse=True)
        return cls(summed(uses.counts, rows), kept // width, kept % width)

    @classmethod
    def stacked(cls, parts: Sequence["Cells"]) -> "Cells":
        """Each part becomes one group."""
        groups = np.repeat(np.arange(len(parts)), [len(part.counts) for part in parts])
        counts = np.concatenate([part.counts for part in parts])
        return cls(counts, groups, np.concatenate([part.clusters for part in parts]))

    def by_group(self) -> Iterator[tuple[int, Floats]]:
        numbers, starts = np.unique(self.groups, return_index=True)
        return zip(numbers.tolist(), np.split(self.counts, starts[1:]), strict=True)


def shares(uses: Uses, counts: Floats) -> list[Share]:
    """Commonest first. Spellings that only others have are there too: 0% has an interval."""
    totals = counts.sum(axis=0)
    parts = (totals / totals.sum()).tolist()
    limits: list[tuple[float | None, float | None]] = [(None, None)] * len(parts)
    if len(counts) >= LEAST_CLUSTERS:
        low, high = (limit.tolist() for limit in statistics.share_intervals(counts))
        limits = [
            (min(round(below, 4), part), max(round(above, 4), part))
            for below, part, above in zip(low, parts, high, strict=True)
        ]
    found = [
        Share(uses.standard, uses.context, typed, round(total), part, *limit, len(counts))
        for typed, total, part, limit in zip(
            uses.spellings, totals.tolist(), parts, limits, strict=True
        )
    ]
    return sorted(found, key=lambda share: -share.times)


def difference(
    letter: tuple[str, str], cells: Cells, names: Sequence[str], compared: Compared, by: Cluster
) -> Difference:
    """`letter` is the standard letter and its context, and `names` are the groups' by number."""
    members = np.bincount(cells.groups)
    largest = np.argsort(-members, kind="stable")[:MOST_GROUPS]
    tested = np.sort(largest[members[largest] >= LEAST_CLUSTERS])
    rows = np.isin(cells.groups, tested)
    counts, groups, clusters = cells.counts[rows], cells.groups[rows], cells.clusters[rows]
    named = tuple(names[number] for number in tested)
    found = Difference(*letter, compared, by, named, len(np.unique(clusters)))
    if len(tested) < 2:
        return found._replace(untested="too few clusters")
    dissents = counts[:, counts.sum(axis=0).argmax()] < counts.sum(axis=1)
    if len(np.unique(clusters[dissents])) < LEAST_DISSENTERS:
        return found._replace(untested="too little variation")
    return found._replace(
        p=statistics.permutation_p(counts[:, counts.any(axis=0)], groups, clusters)
    )


def adjusted(differences: Sequence[Difference]) -> list[Difference]:
    figures = iter(statistics.holm([x.p for x in differences if x.p is not None]))
    return [x if x.p is None else x._replace(p_adjusted=next(figures)) for x in differences]
