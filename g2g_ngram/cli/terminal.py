"""Showing users' text on a terminal, where it must stay text."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Controls, line separators, overrides of direction and lone surrogates. Joiners are spelling.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text with anything that a terminal would obey written as an escape, such as \x1b."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def make_console(*, stderr: bool = False) -> "Console":
    """A console that takes `[bold]` and `:smile:` in a string for text. Style with `rich.text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
