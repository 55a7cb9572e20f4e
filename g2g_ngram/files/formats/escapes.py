"""Reading text that has escapes, and writing its conversion with the same ones."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from typing import NamedTuple


class Escaping(NamedTuple):
    """How a format spells the characters that it cannot, or need not, write as they are."""

    escape: re.Pattern[str]
    """Matches one escape, as its only group."""
    decode: Callable[[str], str]
    """Gives an escape's one character, or the escape itself if it is none after all."""
    unsafe: re.Pattern[str]
    """Matches one character that would not be read as text where it stands."""
    encode: Callable[[str], str]

    def read(self, source: str) -> str:
        if not self.escape.search(source):
            return source
        parts = self.escape.split(source)
        parts[1::2] = map(self.decode, parts[1::2])
        return "".join(parts)

    def write(self, source: str, typed: str, output: str) -> str:
        """Spells `output` as `source` spells `typed`.

        >>> ENTITIES.write("a&nbsp;b &#38; c", "a\\xa0b & c", "A\\xa0B & <C>")
        'A&nbsp;B &#38; &lt;C>'
        """
        if output == typed:
            return source
        if source == typed and not self.unsafe.search(output):
            return output
        words = source.split(" "), typed.split(" "), output.split(" ")
        if 1 < len(words[0]) == len(words[1]) == len(words[2]):
            return " ".join(map(self.write, *words))
        return self._respelt(source, output)

    def _respelt(self, source: str, output: str) -> str:
        """The nth use of a character takes the spelling of its nth use in `source`."""
        spellings = defaultdict(list)
        for index, part in enumerate(self.escape.split(source)):
            if index % 2 and (character := self.decode(part)) != part:
                spellings[character].append(part)
                continue
            unsafe = {found.start() for found in self.unsafe.finditer(part)}
            for at, character in enumerate(part):
                # Empty if it was safe as it stood, which may not hold among other letters.
                spellings[character].append(character if at in unsafe else "")
        written = []
        for at, character in enumerate(output):
            spelling = spellings[character].pop(0) if spellings[character] else ""
            is_unsafe = not spelling and self.unsafe.match(output, at)
            written.append(self.encode(character) if is_unsafe else spelling or character)
        return "".join(written)


@lru_cache(maxsize=4096)
def _entity_character(entity: str) -> str:
    character = unescape(entity)
    if len(character) != 1:
        return entity
    # A line end in the source of a page ends no sentence.
    return " " if character in "\r\n" else character


ENTITIES = Escaping(
    re.compile(r"(&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{1,31});?)"),
    _entity_character,
    re.compile(r"<(?=[A-Za-z/!?])|&(?=[#A-Za-z])"),
    {"<": "&lt;", "&": "&amp;"}.__getitem__,
)
