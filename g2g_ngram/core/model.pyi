from collections.abc import Mapping, Sequence
from enum import IntEnum

from .arrays import Block

LAYOUT: dict[str, int]
CAPITAL_ODDS_STEP: float

class WordRuleKind(IntEnum):
    LEARNED = ...
    SHORT_FORM = ...
    FIXED = ...
    KEPT = ...

class ModelTables:
    def __init__(
        self,
        arrays: Mapping[str, Block],
        *,
        settings: Mapping[str, float],
        weights: Sequence[float],
        style_priors: Sequence[float],
        calibration: Sequence[Sequence[float]],
        question_mark: int,
        laughter: int,
    ) -> None: ...

def key_of_window(unit: int, context: bytes) -> int: ...
