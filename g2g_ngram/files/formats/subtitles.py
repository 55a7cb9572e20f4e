"""Converting SRT subtitles. Numbers, timings, tags and line breaks stay exactly as they were."""

import re
from collections.abc import Iterable, Iterator

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.job import Job

_LINE_END = r"(?:\r\n?|\n)"
_SPOKEN_LINE = r"(?![ \t]*(?:\d+[ \t]*)?(?:[\r\n]|\Z)|[ \t]*-?\d[\d:,.]*[ \t]*-+>)[^\r\n]++"
_NEW_SPEAKER = r"(?:<[^<>\r\n]*>|[ \t])*+[-–—]"
# What one speaker says in one cue is one message, even if it is broken over lines.
SPEECH = re.compile(
    rf"(?<![^\r\n])({_SPOKEN_LINE}(?:{_LINE_END}(?!{_NEW_SPEAKER}){_SPOKEN_LINE})*+)"
)
MARKUP = re.compile(r"((?:</?[A-Za-z][^<>\r\n]*>|\{[^{}\r\n]*\}|\\[Nnh]|&#?\w+;|[\t\r\n])++)")
# White space comes through conversion untouched, and does not end a message.
MARKUP_MARK = "\t"


def rewrite_subtitles(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, convert_subtitles(text, job.convert_many))


def convert_subtitles(blocks: Iterable[str], convert_many: ConvertMany) -> Iterator[str]:
    """Convert the spoken lines in blocks of whole lines."""
    held = ""
    for block in blocks:
        parts = SPEECH.split(held + block)
        # Speech that reaches the end of a block may go on in the next one.
        unfinished = len(parts) > 1 and parts[-1] in ("\n", "\r\n", "\r")
        held = parts.pop(-2) + parts.pop() if unfinished else ""
        yield _with_speech_converted(parts, convert_many)
    yield _with_speech_converted(SPEECH.split(held), convert_many)


def _with_speech_converted(parts: list[str], convert_many: ConvertMany) -> str:
    """`parts` alternates between what is kept and what is spoken."""
    speeches = [MARKUP.split(speech) for speech in parts[1::2]]
    outputs = convert_many([MARKUP_MARK.join(pieces[::2]) for pieces in speeches])
    for pieces, output in zip(speeches, outputs, strict=True):
        converted = output.split(MARKUP_MARK)
        if len(converted) != len(pieces[::2]):
            # Two words were joined across a mark.
            converted = list(convert_many(pieces[::2]))
        pieces[::2] = converted
    parts[1::2] = map("".join, speeches)
    return "".join(parts)
