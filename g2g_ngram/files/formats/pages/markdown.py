"""Converting the prose of Markdown. pulldown-cmark, through pyromark, says where it stands."""

import re
from collections.abc import Iterator
from typing import Any

from pyromark import Options, events_with_range

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.escapes import ENTITIES
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.pages.tags import MARKUP, TEMPLATE, Markup, prose_seams, read_markup
from g2g_ngram.files.formats.prose import END, NOTHING, SPACE, THING, convert_marked_up

EXTENSIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
# The parser's own rule would also take prose between two rulers, further down, for this.
FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?![ \t]*[\r\n])"
    r".*?(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
# What site generators read in the text: templates, admonitions, attributes, citations and so on.
DIRECTIVE = re.compile(
    rf"({TEMPLATE}|\{{[:.#][^{{}}]*\}}|\[(?:TOC|[!^@][^][]+)\]|\xad"
    r"|^(?::::+|!!!|\?\?\?\+?) *[\w-]+)"
)
ESCAPING = ENTITIES._replace(
    unsafe=re.compile(rf"[][*_`|\\]|{ENTITIES.unsafe.pattern}"), encode="\\{}".format
)
WITHIN_WORDS = frozenset(("Emphasis", "Strong", "Strikethrough", "Link"))
# In the other kinds of link, the text is the target or its label.
LINKS_WITH_PROSE = ("Inline", "Reference")
LEAF_SEAMS = {
    **dict.fromkeys(("Code", "InlineMath", "DisplayMath"), THING),
    **dict.fromkeys(("SoftBreak", "HardBreak", "FootnoteReference", "TaskListMarker"), SPACE),
}
AS_MARKUP = {seam: Markup(seam) for seam in (END, NOTHING, SPACE, THING)}


def rewrite_markdown(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, [convert_markdown(text.read_whole(), job.convert_many)])


def convert_markdown(page: str, convert_many: ConvertMany) -> str:
    front = found[0] if (found := FRONT_MATTER.match(page)) else ""
    source = page[len(front) :].encode()
    parts, markups = ["", front], [AS_MARKUP[END]]
    done = 0
    for start, end, markup in _stretches(source):
        if start > done:
            parts[-1] += source[done:start].decode()
        stretch = source[start:end].decode()
        done = max(done, end)
        if isinstance(markup, Markup):
            parts += "", stretch
            markups.append(markup)
            continue
        pieces = markup.split(stretch)
        parts += pieces
        parts.append("")
        markups += map(read_markup if markup is MARKUP else _read_directive, pieces[1::2])
        markups.append(AS_MARKUP[NOTHING])
    parts += "", source[done:].decode()
    markups.append(AS_MARKUP[END])
    return convert_marked_up(parts, prose_seams(parts, markups), convert_many, ESCAPING)


def _read_directive(directive: str) -> Markup:
    return AS_MARKUP[END] if directive[0] in ":!?" else read_markup(directive)


def _stretches(source: bytes) -> Iterator[tuple[int, int, Markup | re.Pattern[str]]]:
    """In order: markup, or text with the pattern of the markup in it. All between them stays."""
    text_start = text_end = skipped = 0
    is_ended = True
    event: Any
    for event, place in events_with_range(source.decode(), options=EXTENSIONS):
        start, end = place["start"], place["end"]
        if end <= skipped:
            continue
        kind, detail = (event, None) if isinstance(event, str) else event.popitem()
        if kind == "Text" and start == text_end:
            text_end = end
            continue
        if text_end > text_start:
            yield text_start, text_end, DIRECTIVE
            is_ended = False
        text_start, text_end = (start, end) if kind == "Text" else (0, 0)
        if kind == "Text":
            continue
        name, link = detail.popitem() if isinstance(detail, dict) else (detail, None)
        if kind in LEAF_SEAMS:
            yield start, start, AS_MARKUP[LEAF_SEAMS[kind]]
        elif kind == "InlineHtml":
            yield start, end, read_markup(detail)
        elif name == "Image" or (
            name == "Link" and link and link["link_type"] not in LINKS_WITH_PROSE
        ):
            skipped = end
            yield start, start, AS_MARKUP[SPACE if name == "Image" else THING]
        elif name in WITHIN_WORDS:
            continue
        else:
            if not is_ended:
                yield 0, 0, AS_MARKUP[END]
            is_ended = True
            if kind == "Start" and name in ("CodeBlock", "HtmlBlock"):
                skipped = end
                if name == "HtmlBlock":
                    yield start, end, MARKUP
                    yield end, end, AS_MARKUP[END]
            continue
        is_ended = False
