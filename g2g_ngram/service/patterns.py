"""The `protect` patterns of a request, which must not hold the server up however they backtrack."""

import re
import time
from collections.abc import Iterable, Iterator
from typing import Any

import regex

from g2g_ngram.convert.options import Options
from g2g_ngram.errors import InputError

SECONDS = 1.0
# `regex` writes a counted repeat out, so nested ones could take any amount of memory.
MOST_REPEATS = 10_000
COUNT = re.compile(r"\{(\d+)")
# Under this flag `regex` reads a count with spaces and comments in it, which COUNT would miss.
VERBOSE = re.compile(r"\(\?\w*x")


class _Timed:
    def __init__(self, pattern: str, deadline: float) -> None:
        # The syntax is that of `re`, as everywhere else; `regex` would also take recursion.
        Options.of(protect=pattern)
        if "{" in pattern and VERBOSE.search(pattern):
            raise InputError(f"protect: {pattern!r} has braces, so write it without the flag x")
        repeats = 1
        for count in COUNT.findall(pattern):
            repeats *= max(int(count), 1)
        if repeats > MOST_REPEATS:
            raise InputError(f"protect: {pattern!r} has too many counted repeats")
        try:
            self._compiled = regex.compile(pattern, cache_pattern=False)
        except (regex.error, RecursionError) as error:
            raise InputError(f"protect: {pattern!r} is no regular expression ({error})") from None
        self.pattern, self._deadline = pattern, deadline

    def finditer(self, line: str) -> Iterator[Any]:
        left = max(self._deadline - time.monotonic(), 1e-6)
        try:
            yield from self._compiled.finditer(line, timeout=left, concurrent=True)
        except TimeoutError:
            cause = f"takes over {SECONDS:.0f} s on this text; make it simpler"
            raise InputError(f"protect: {self.pattern!r} {cause}") from None


def timed_patterns(patterns: Iterable[str]) -> tuple[_Timed, ...]:
    deadline = time.monotonic() + SECONDS
    return tuple(_Timed(pattern, deadline) for pattern in patterns)
