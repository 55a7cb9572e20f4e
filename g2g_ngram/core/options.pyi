from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import TypeAlias

KernelOptions: TypeAlias = tuple[int, bool, bool, Callable[[str], Sequence[int]] | None]
PLAIN: KernelOptions

class Capitals(IntEnum):
    SENTENCES = ...
    NAMES = ...
    TYPED = ...
