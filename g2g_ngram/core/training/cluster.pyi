from collections.abc import Sequence

from ..tables.arrays import Block

def exchange(
    initial: Block,
    before: Sequence[Block],
    after: Sequence[Block],
    size: int,
    fixed: int,
    rounds: int,
) -> bytes: ...
