"""The options of one conversion, as the engine takes them. convert/options.py describes them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

CAPITALS_ON_SENTENCES, CAPITALS_ON_NAMES, CAPITALS_AS_TYPED = range(3)


class KernelOptions(NamedTuple):
    capitals: int = CAPITALS_ON_SENTENCES
    keep_punctuation: bool = False
    keep_abbreviations: bool = False
    restore_accents: bool = False
    protected_spans: Callable[[str], Sequence[int]] | None = None
    """Gives the start and end of each span of a text that is to be copied."""


PLAIN = KernelOptions()
