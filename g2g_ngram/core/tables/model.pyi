from collections.abc import Mapping, Sequence

from .arrays import Block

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
        vowels: bytes,
        has_apostrophe_accent: bool,
    ) -> None: ...

def key_of_context(unit: int, context: bytes) -> int: ...
