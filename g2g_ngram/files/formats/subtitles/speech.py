"""Converting what is said in cues. What one speaker says in one cue is one message."""

import re

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.escapes import Escaping
from g2g_ngram.files.formats.prose import END, NOTHING, SPACE, Seam, convert_marked_up

TAG = r"</?[A-Za-z0-9][^<>\r\n]*>"
OVERRIDE = r"\{[^{}\r\n]*\}"
# The dash of a new speaker, after any tags.
DASH = rf"(?:{TAG}|{OVERRIDE}|[ \t])*+[-–—]"
LINE_BREAK = r"\r\n?|\n|\\[Nn]"
# From {\p1} to {\p0}, the letters of ASS are commands that draw.
DRAWING = r"\{[^{}]*\\p0*[1-9][^{}]*\}.*?(?:\{[^{}]*\\p0(?!\d)[^{}]*\}|$)"
# The groups are all of the markup, the dash that follows a break, and a voice's tag.
MARKUP = re.compile(
    rf"(?=[\r\n\\<{{])((?:{LINE_BREAK})(?=({DASH})?)|\\h|(<v[ .\t][^<>\r\n]*>)"
    rf"|{TAG}|{DRAWING}|{OVERRIDE})"
)


def convert_speech(parts: list[str], convert_many: ConvertMany, escaping: Escaping | None) -> str:
    """`parts` are what is kept and what is spoken in turn, from kept to kept."""
    cut = ["", parts[0]]
    seams: list[Seam] = [END]
    for speech, kept in zip(parts[1::2], parts[2::2], strict=True):
        found = MARKUP.split(speech)
        for at in range(0, len(found) - 1, 4):
            text, markup, dash, voice = found[at : at + 4]
            cut += text, markup
            seams.append(END if dash or voice else NOTHING if markup[0] in "<{" else SPACE)
        cut += found[-1], kept
        seams.append(END)
    return convert_marked_up(cut, seams, convert_many, escaping)
