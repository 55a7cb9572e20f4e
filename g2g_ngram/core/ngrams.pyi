from collections.abc import Iterable

from .arrays import Block

LAYOUT: dict[str, int]

def place_continuations(starts: Block, stops: Block, symbols: Block) -> bytes: ...
def score_sentence(entries: Block, links: Block, symbols: Iterable[int]) -> float: ...
