"""Finding elements in the XML of a workbook, by their place in its text.

An XML library would write a part back with other prefixes, which Excel takes for damage.
"""

import re
from functools import cache, lru_cache
from html import escape

PREFIX = r"(?:[\w.-]++:)?+"
_ATTRIBUTES = r"""((?:\s++[^\s=/>]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'))*+)\s*+"""
ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
# Excel has its own escape for the characters that XML cannot hold.
ESCAPE = re.compile(r"&#x([0-9a-fA-F]+);|&#(\d+);|&(\w+);|_x([0-9a-fA-F]{4})_|\r\n?")
ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


@cache
def element(name: str) -> re.Pattern[str]:
    """Matches an element that holds none of its own kind. Groups: attributes and content."""
    end = rf"/{PREFIX}{name}\s*+>"
    return re.compile(rf"<{PREFIX}{name}{_ATTRIBUTES}(?:/>|>((?:[^<]++|<(?!{end}))*+)<{end})")


def attributes(source: str) -> dict[str, str]:
    """By their names without prefixes."""
    return {
        name.rpartition(":")[2]: unescaped(one or other)
        for name, one, other in ATTRIBUTE.findall(source)
    }


def all_attributes(name: str, xml: str) -> list[dict[str, str]]:
    return [attributes(found[1]) for found in element(name).finditer(xml)]


def with_attribute(xml: str, name: str, value: str) -> str:
    """Sets an attribute of the element that `xml` starts with."""
    tag = re.match(rf"<[^\s/>]+{_ATTRIBUTES}", xml)
    assert tag
    others = [x[0] for x in ATTRIBUTE.finditer(tag[1]) if x[1] != name]
    return " ".join([xml[: tag.start(1)], *others, f'{name}="{value}"']) + xml[tag.end(1) :]


def prefix_of(xml: str) -> str:
    """That of the element that `xml` starts with, with its colon."""
    name = re.split(r"[\s/>]", xml[1:100], maxsplit=1)[0]
    return name[: name.find(":") + 1]


def unescaped(source: str) -> str:
    if "&" in source or "_x" in source or "\r" in source:
        return ESCAPE.sub(_character, source)
    return source


def _character(found: re.Match[str]) -> str:
    if found[3]:
        return ENTITIES.get(found[3], found[0])
    if found[2]:
        return chr(int(found[2]))
    return chr(int(found[1] or found[4], 16)) if found.lastindex else "\n"


def escaped(text: str, *, quote: bool = False) -> str:
    text = NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return escape(text, quote).replace("\n", "&#10;")


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    """From 1."""
    return column_number(letters[:-1]) * 26 + ord(letters[-1].upper()) - 64 if letters else 0


def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""
