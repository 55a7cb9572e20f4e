"""What the kernels are told of a language's letters and keys. docs/training.md describes each."""

from collections.abc import Sequence
from typing import NamedTuple


class Conventions(NamedTuple):
    """Characters are code points, and letters their codes. 0 stands for none."""

    question_mark: int
    punctuation: Sequence[tuple[int, int]]
    """Other marks as they are typed and written."""
    question_key: int
    dead_keys: Sequence[int]
    laughter: int
    vowels: bytes
    digraphs: Sequence[bytes]
    lookalikes: Sequence[bytes]
    """Each a typed letter and a standard one."""
    clitics: Sequence[bytes]
    has_apostrophe_accent: bool
    drops_vowels: bool
    stress_reach: int
    consonant_run: int
