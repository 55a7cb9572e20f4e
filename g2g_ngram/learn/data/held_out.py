"""The lines of a corpus that training leaves out, chosen by their text alone."""

from collections.abc import Iterable, Iterator
from zlib import crc32

LOTS = 10_000


def lot(line: str) -> float:
    """From 0 to 1. Equal lines draw equal lots, so that no copy of a held-out line stays in."""
    return crc32(line.strip().encode("utf-8", "replace")) % LOTS / LOTS


def holding_out(blocks: Iterable[str], share: float, for_tuning: list[str]) -> Iterator[str]:
    """The blocks without a share of their lines. Half of those are added to `for_tuning`.

    The other half is used for nothing, so that a model can be scored on it.
    """
    for block in blocks:
        if share:
            drawn = [(lot(line), line) for line in block.splitlines(keepends=True)]
            for_tuning += [line.strip() for place, line in drawn if place < share / 2]
            block = "".join(line for place, line in drawn if place >= share)
        yield block
