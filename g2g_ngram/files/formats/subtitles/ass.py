"""ASS and SSA, in which speech is the last field of a `Dialogue` line."""

import re
from collections.abc import Iterable, Iterator

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.subtitles.speech import convert_speech
from g2g_ngram.files.text import split_keeping_ends

USUAL_FIELDS = 10
# The format of styles has no such field.
EVENT_FORMAT = re.compile(r"\s*Format\s*:.*\bText\s*$", re.IGNORECASE)
DIALOGUE = re.compile(r"\s*Dialogue\s*:", re.IGNORECASE)


def rewrite_ass(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, convert_ass(text, job.convert_many, text.name))


def convert_ass(blocks: Iterable[str], convert_many: ConvertMany, name: str) -> Iterator[str]:
    commas = USUAL_FIELDS - 1
    number = 0
    for block in blocks:
        parts: list[str] = []
        kept = start = 0
        for line in split_keeping_ends(block):
            number += 1
            if DIALOGUE.match(line):
                fields = line.split(",", commas)
                if len(fields) <= commas:
                    cause = f"has {len(fields)} fields, but needs {commas + 1}"
                    raise InputError.at(name, number, f"{cause}; mend it, or the Format line")
                speech, at = fields[-1].rstrip("\r\n"), start + len(line) - len(fields[-1])
                parts += block[kept:at], speech
                kept = at + len(speech)
            elif EVENT_FORMAT.match(line):
                commas = line.count(",")
            start += len(line)
        yield convert_speech([*parts, block[kept:]], convert_many, None)
