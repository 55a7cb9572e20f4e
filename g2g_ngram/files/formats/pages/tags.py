"""Cutting HTML into text and markup, and telling which text is prose.

The cuts follow the tokenizer of the HTML standard. Parsers that build a tree cannot give the
source back, and `html.parser` reads broken markup differently from one Python to the next.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from g2g_ngram.files.formats.prose import END, NOTHING, SPACE, THING, Seam


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


RAW_TEXT = "script style textarea xmp iframe noembed noframes"
INLINE_CODE = _names("code kbd samp var tt math")
NOT_PROSE = INLINE_CODE | _names(f"pre listing plaintext {RAW_TEXT}")
WITHIN_WORDS = _names("""
    a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr ruby s small span strike
    strong time u wbr""")
BETWEEN_WORDS = _names("br img input picture q source sub sup")
INLINE = INLINE_CODE | WITHIN_WORDS | BETWEEN_WORDS
VOID = _names("area base br col embed hr img input link meta param source track wbr")
# The elements whose end tag may be left out, and the start tags that end them.
ENDED_BY = {
    "p": _names("""
        address article aside blockquote dd details div dl dt fieldset figure footer form h1 h2 h3
        h4 h5 h6 header hr li main menu nav ol p pre section table td th tr ul"""),
    "li": _names("li"),
    "head": _names("body"),
    "option": _names("option optgroup"),
    "tr": _names("tr tbody tfoot"),
    **dict.fromkeys(("thead", "tbody"), _names("tbody tfoot")),
    **dict.fromkeys(("dd", "dt"), _names("dd dt")),
    **dict.fromkeys(("td", "th"), _names("td th tr tbody tfoot")),
}

# Jinja, Liquid, Hugo and the like.
TEMPLATE = r"\{\{(?:[^{}]|\{[^{}]*\})*+\}\}|\{%[^%]*+(?:%(?!\})[^%{]*+)*+%\}"
# Quotes count only where a value starts. An unfinished tag takes the rest of the page.
_TAG_END = r"""(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?+)*+(?:>|\Z)"""
_RAW_ELEMENTS = "|".join(
    rf"{name}(?=[\s/>]){_TAG_END}(?<!/>).*?(?:</{name}(?=[\s/>]){_TAG_END}|\Z)"
    for name in RAW_TEXT.split()
)
# A tag takes the line break after it along, which halves the pieces of an indented page.
MARKUP = re.compile(
    rf"""(
    <(?: (?i: (?=[stxin]) (?:{_RAW_ELEMENTS}) | br\s*/?>(?:\s*<br\s*/?>)+ )
       | /?[A-Za-z]{_TAG_END} (?:[\r\n]\s*+)?+
       | !--(?:-?>|.*?(?:--!?>|\Z)) | \?(?:php|=).*?(?:\?>|\Z)
       | !\[CDATA\[(?:(?!<!\[).)*?\]\]> | %(?:(?!<%).)*?%>
       | [!?/][^>]*+>? )
    | \r\s*+ | \n\s*+ | \xad | &shy; | {TEMPLATE}
    )""",
    re.VERBOSE | re.DOTALL,
)
TAG_NAME = re.compile(r"<(/?)([A-Za-z][^\s/>]*)")
ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
MOST_OPEN = 64  # elements that are looked through, so that unclosed tags cannot slow a page down


class Markup(NamedTuple):
    seam: Seam
    opens: str = ""
    closes: str = ""
    is_prose: bool | None = None
    """Whether the text in the element that it opens is prose. None leaves that to its parent."""


def attributes(tag: str) -> dict[str, str]:
    """In lower case. Of two with one name, the first counts."""
    found = ATTRIBUTE.findall(tag.lower())[:0:-1]
    return {name: "".join(values).strip() for name, *values in found}


@lru_cache(maxsize=4096)
def read_markup(markup: str) -> Markup:
    if not (tag := TAG_NAME.match(markup)):
        if markup.startswith(("{{", "<?php", "<?=", "<%")):
            return Markup(THING)
        return Markup(SPACE if markup[0] in "\r\n{" else NOTHING)
    name = tag[2].lower()
    is_unseen = name in WITHIN_WORDS and not markup[-1].isspace()
    seam = NOTHING if is_unseen else SPACE if name in INLINE else END
    markup = markup.rstrip()
    if tag[1]:
        return Markup(seam, closes=name)
    if name == "br" and markup.count("<") > 1:
        return Markup(END)
    if (
        name in VOID
        or markup.endswith("/>")
        or (name in NOT_PROSE and f"</{name}" in markup.lower())
    ):
        return Markup(seam)
    is_prose = False if name in NOT_PROSE else _is_translated(markup)
    return Markup(THING if is_prose is False and name in INLINE else seam, name, "", is_prose)


def _is_translated(tag: str) -> bool | None:
    if "translate" not in tag.lower():
        return None
    found = attributes(tag)
    if "notranslate" in found.get("class", "").split():
        return False
    return {"no": False, "yes": True, "": True}.get(found.get("translate", "inherit"))


def prose_seams(parts: list[str], markups: Sequence[Markup]) -> list[Seam]:
    """The seams of text and markup in turn. Text that is no prose is moved into its markup."""
    seams = [markup.seam for markup in markups]
    # The open elements, from the outermost one that is no prose, with whether each is prose.
    within: list[tuple[str, bool]] = []
    follows_link = False
    for at, (seam, opens, closes, is_prose) in enumerate(markups):
        if within:
            if not within[-1][1]:
                parts[2 * at : 2 * at + 2] = "", parts[2 * at] + parts[2 * at + 1]
            _close(within, opens, closes)
        if opens and (within or is_prose is False):
            is_code = any(name in NOT_PROSE for name, _ in within[-MOST_OPEN:])
            within.append((opens, within[-1][1] if is_prose is None or is_code else is_prose))
        # Links side by side are a menu, though only the style sheet sets them apart.
        follows_link = follows_link and not parts[2 * at].strip()
        if follows_link and opens == "a" and seam is not THING:
            seams[at] = END
        follows_link = follows_link or closes == "a"
    return seams


def _close(within: list[tuple[str, bool]], opens: str, closes: str) -> None:
    """Drops the elements that a tag ends."""
    for depth in reversed(range(max(len(within) - MOST_OPEN, 0), len(within))):
        name = within[depth][0]
        if name == closes:
            del within[depth:]
            return
        if opens in ENDED_BY.get(name, ()):
            del within[depth:]
        elif opens and name not in INLINE and name not in ENDED_BY:
            return
    outermost = within[0][0] if within else ""
    # The end of a parent, which ends all that needs no end tag.
    if closes and closes not in INLINE and (outermost in ENDED_BY or outermost in INLINE):
        within.clear()
