"""How good ranked lists of readings are, by the measures of Flores and Radev (2022)."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein


class Distances(NamedTuple):
    """The least, mean and greatest distance within a list, each averaged over the lists."""

    minimum: float
    mean: float
    maximum: float


def accuracy_at(
    k: int, ranked: Sequence[Sequence[str]], references: Sequence[Sequence[str]]
) -> float:
    """The percentage of lines that have a reference among their first `k` readings."""
    return 100 * fmean(
        any(reading.strip() in wanted for reading in readings[:k])
        for readings, wanted in zip(ranked, references, strict=True)
    )


def distances(ranked: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> Distances:
    """Damerau-Levenshtein distances from each reading to its line's nearest reference."""
    distance = DamerauLevenshtein.distance
    lists = [
        [min([distance(reading.strip(), x) for x in wanted]) for reading in readings or [""]]
        for readings, wanted in zip(ranked, references, strict=True)
    ]
    return Distances(fmean(map(min, lists)), fmean(map(fmean, lists)), fmean(map(max, lists)))
