from collections.abc import Iterable

def pair_words(
    left_words: Iterable[str], right_words: Iterable[str]
) -> list[tuple[range, range]]: ...
