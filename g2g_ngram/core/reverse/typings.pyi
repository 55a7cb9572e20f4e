from collections.abc import Iterable, Sequence

from ..tables.model import ModelTables

class Ways:
    def __init__(
        self,
        tables: ModelTables | None,
        shares: Sequence[float],
        weights: tuple[float, float, float],
    ) -> None: ...
    def add(self, ways: Iterable[tuple[str, int, float, bool, Sequence[float]]]) -> int: ...
    def likeliest(
        self,
        words: Iterable[tuple[list[list[tuple[int, int, float]]], Sequence[tuple[str, float]]]],
        k: int,
    ) -> list[tuple[str, float]]: ...
