"""Converting the prose of an HTML page, which stays in the encoding that it has."""

import re

import webencodings

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.escapes import ENTITIES
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.pages.tags import MARKUP, Markup, attributes, prose_seams, read_markup
from g2g_ngram.files.formats.prose import END, convert_marked_up
from g2g_ngram.files.text import TextFile

DECLARATION = re.compile(r"<(?:meta[\s/]|\?xml\s)", re.IGNORECASE)
CHARSET = re.compile(r"""charset\s*=\s*["']?([^\s"';]+)""")


def rewrite_html(job: Job) -> None:
    text = TextFile(job.source, job.encoding, job.on_read, declared=declared_encoding)
    page = convert_html(text.read_whole(), job.convert_many)
    with job.text_writer(text, encoding=text.encoding) as write:
        write(page)


def convert_html(page: str, convert_many: ConvertMany) -> str:
    parts = MARKUP.split(page)
    markups = [*map(read_markup, parts[1::2]), Markup(END)]
    parts.append("")
    return convert_marked_up(parts, prose_seams(parts, markups), convert_many, ENTITIES)


def declared_encoding(start: bytes) -> str | None:
    """The codec that a browser would take from the start of a page."""
    for found in MARKUP.finditer(start.decode("latin-1")):
        if not DECLARATION.match(found[0]):
            continue
        given = attributes(found[0].rstrip().removesuffix("?>").removesuffix("/>"))
        label = given.get("charset") or given.get("encoding")
        if given.get("http-equiv") == "content-type":
            label = label or next(iter(CHARSET.findall(given.get("content", ""))), None)
        if encoding := label and webencodings.lookup(label):
            # A declaration that could be read as ASCII is not in UTF-16.
            return None if encoding.name.startswith("utf") else str(encoding.codec_info.name)
    return None
