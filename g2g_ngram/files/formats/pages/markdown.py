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
    r"|:(?<!.:)::+ *[\w-]+|!(?<!.!)!! [\w-]+|\?(?<!.\?)\?\?\+? [\w-]+)"
)
ESCAPING = ENTITIES._replace(
    unsafe=re.compile(rf"[][*_`|\\]|{ENTITIES.unsafe.pattern}"), encode="\\{}".format
)
WITHIN_WORDS = ("Emphasis", "Strong", "Strikethrough", "Link")
# In the other kinds of link, the text is the target or its label.
LINKS_WITH_PROSE = ("Inline", "Reference")
THINGS = ("Code", "InlineMath", "DisplayMath")
BLOCK_EDGE, NO_MARKUP, GAP, CODE = map(Markup, (END, NOTHING, SPACE, THING))


def rewrite_markdown(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, [convert_markdown(text.read_whole(), job.convert_many)])


def convert_markdown(page: str, convert_many: ConvertMany) -> str:
    front = found[0] if (found := FRONT_MATTER.match(page)) else ""
    source = page[len(front) :].encode()
    parts, markups = [""], []
    done = 0
    for before, start, end, inner in _texts(source):
        text = source[start:end].decode()
        markups.append(before)
        parts.append(source[done:start].decode())
        if inner.search(text):
            pieces = inner.split(text)
            parts += pieces
            markups += (BLOCK_EDGE if x[0] in ":!?" else read_markup(x) for x in pieces[1::2])
        else:
            parts.append(text)
        done = end
    parts.append(source[done:].decode())
    seams = prose_seams(parts, [*markups, BLOCK_EDGE])
    return front + convert_marked_up(parts, seams, convert_many, ESCAPING)


def _texts(source: bytes) -> Iterator[tuple[Markup, int, int, re.Pattern[str]]]:
    """For each text: the markup before it, its start and end, and the pattern of markup in it.

    An empty text stands between two pieces of markup that both count.
    """
    before = BLOCK_EDGE
    first = last = skipped = 0
    event: Any
    # The parser misses a fence of code on a line that a lone carriage return ends.
    page = re.sub(r"\r(?!\n)", "\n", source.decode())
    for event, place in events_with_range(page, options=EXTENSIONS):
        end = place["end"]
        if end <= skipped:
            continue
        if "Text" in event:
            # The parser cuts text at each character that might have been markup.
            if place["start"] != last or first == last:
                if first < last:
                    yield before, first, last, DIRECTIVE
                    before = NO_MARKUP
                first = place["start"]
            last = end
            continue
        if first < last:
            yield before, first, last, DIRECTIVE
            before, first = NO_MARKUP, last
        kind, detail = (event, None) if isinstance(event, str) else event.popitem()
        if detail == "Paragraph":
            before = BLOCK_EDGE
            continue
        start = place["start"]
        markup, is_skipped = _read_event(kind, detail)
        if is_skipped:
            skipped = end
        if kind == "Start" and detail == "HtmlBlock":
            yield BLOCK_EDGE, start, end, MARKUP
        if markup is CODE or kind == "InlineHtml":
            yield before, start, start, DIRECTIVE
            yield markup, end, end, DIRECTIVE
            before = NO_MARKUP
        elif before is NO_MARKUP or markup is BLOCK_EDGE:
            before = markup


def _read_event(kind: str, detail: Any) -> tuple[Markup, bool]:
    """What an event other than text is to a reader, and whether all inside it is passed over."""
    if kind == "InlineHtml":
        return read_markup(detail), False
    if kind not in ("Start", "End"):
        return CODE if kind in THINGS else BLOCK_EDGE if kind == "Rule" else GAP, False
    name, about = detail.popitem() if isinstance(detail, dict) else (detail, None)
    if name == "Image":
        return GAP, True
    if name == "Link" and about and about["link_type"] not in LINKS_WITH_PROSE:
        return CODE, True
    if name in WITHIN_WORDS:
        return NO_MARKUP, False
    return BLOCK_EDGE, name in ("CodeBlock", "HtmlBlock")
