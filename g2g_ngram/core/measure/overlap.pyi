from collections.abc import Sequence

def shared_ngrams(
    output: str | Sequence[int], references: Sequence[str | Sequence[int]], orders: int
) -> list[int]: ...
