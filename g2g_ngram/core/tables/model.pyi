from collections.abc import Mapping, Sequence

from g2g_ngram.schema.conventions import Conventions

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
        conventions: Conventions,
    ) -> None: ...

def key_of_context(unit: int, context: bytes) -> int: ...
def key_of_cue(word: int, place: int, cue: int) -> int: ...
