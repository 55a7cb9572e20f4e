"""SRT and WebVTT, in which speech stands below a line of timings."""

import re
from collections.abc import Callable, Iterable, Iterator

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.escapes import ENTITIES
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.subtitles.speech import convert_speech

ARROW = "-->"
_LINE_END = r"(?:\r\n?|\n)"
# SRT has no standard: empty lines may be missing between cues, or stand inside one.
_SRT_LINE = r"(?![ \t]*(?:\d+[ \t]*)?(?:[\r\n]|\Z)|[ \t]*-?\d[\d:,.]*[ \t]*-+>)[^\r\n]++"
SRT_SPEECH = re.compile(rf"(?<![^\r\n])({_SRT_LINE}(?:{_LINE_END}{_SRT_LINE})*+)")
# Only timings may hold an arrow, so headers, notes, styles and the names of cues never follow one.
_VTT_LINE = rf"(?![^\r\n]*{ARROW})[^\r\n]++"
# A line of spaces ends a cue unless it is the first, as it is in YouTube's captions.
VTT_CUE = re.compile(
    rf"({ARROW}[^\r\n]*+{_LINE_END})({_VTT_LINE}(?:{_LINE_END}(?![ \t]+[\r\n]){_VTT_LINE})*+)"
)

Split = Callable[[str], list[str]]
"""Cuts whole cues into what is kept and what is spoken, in turn."""


def rewrite_srt(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, convert_cues(text, job.convert_many, SRT_SPEECH.split))


def rewrite_vtt(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, convert_cues(text, job.convert_many, split_vtt))


def split_vtt(cues: str) -> list[str]:
    parts = VTT_CUE.split(cues)
    parts[:-1:3] = map(str.__add__, parts[:-1:3], parts[1::3])
    del parts[1::3]
    return parts


def convert_cues(blocks: Iterable[str], convert_many: ConvertMany, split: Split) -> Iterator[str]:
    held: list[str] = []
    for block in blocks:
        # The last cue may go on in the next block.
        if (arrow := block.rfind(ARROW)) >= 0:
            cut = max(block.rfind("\n", 0, arrow), block.rfind("\r", 0, arrow)) + 1
            yield convert_speech(split("".join(held) + block[:cut]), convert_many, ENTITIES)
            held, block = [], block[cut:]
        held.append(block)
    yield convert_speech(split("".join(held)), convert_many, ENTITIES)
