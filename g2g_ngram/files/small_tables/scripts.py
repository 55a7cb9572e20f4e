"""Which script some text is written in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

MODIFIER_APOSTROPHE = "\u02bc"  # a letter to Unicode


@cache
def script_of(character: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN; "" for what is no letter."""
    is_letter = unicodedata.category(character)[0] in "LM" or character in "\u200c\u200d"
    if not is_letter or character == MODIFIER_APOSTROPHE:
        return ""
    return unicodedata.name(character, "OTHER").split()[0]


def main_script(letters: Iterable[str] | Mapping[str, int]) -> str:
    """That of most of the letters, which may come with counts; "" if there are none."""
    if isinstance(letters, str) and len(found := set(map(script_of, letters)) - {""}) < 2:
        return "".join(found)
    scripts: Counter[str] = Counter()
    for letter, count in Counter(letters).items():
        scripts[script_of(letter)] += count
    del scripts[""]
    return max(scripts, key=scripts.__getitem__, default="")
