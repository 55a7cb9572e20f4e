from collections.abc import Sequence

def shared_ngrams(
    output: Sequence[str], references: Sequence[Sequence[str]], orders: int
) -> list[int]: ...
