import re

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.formats.subtitles.cues import SRT_SPEECH, convert_cues, split_vtt
from g2g_ngram.files.text import split_keeping_ends

SRT = """1
00:00:01,000 --> 00:00:02,500 x1:5
{\\an8}<font color="red">⟦a⟧</font> ⟦b⟧<b>⟦b⟧</b>
⟦c⟧

2
00:00:03,000 --> 00:00:04,000
- ⟦d⟧
<i>- ⟦e⟧</i>
3
00:00:05,000 --> 00:00:06,000
⟦f⟧"""
VTT = """WEBVTT - titlos
Kind: captions

STYLE
::cue(b) { color: red }

NOTE
sxolio

arxi
00:01.000 --> 00:03.000 align:start
<v.loud Maria Pap>⟦a⟧ &amp; <c.kitrino>⟦b⟧</c><00:02.000>⟦c⟧
⟦d⟧ <v Nikos>⟦e⟧

00:04.000 --> 00:05.000
\x20
⟦f⟧
\x20
telos
00:06.000 --> 00:07.000

adeio
00:08.000 --> 00:09.000
⟦g⟧
"""
ASS = r"""[Script Info]
Title: titlos

[V4+ Styles]
Format: Name, Fontname
Style: kanoniko,Arial

[Events]
Format: Start, End, Name, Text
Comment: 0:00:01.00,0:00:03.00,maria,sxolio
Dialogue: 0:00:01.00,0:00:03.00,maria,{\pos(1,2)}⟦a, b⟧{\k20}⟦c⟧\N⟦d⟧\h⟦e⟧\N- ⟦f⟧
Dialogue: 0:00:01.00,0:00:03.00,,{\p1}m 0 0 l 9 9{\p0}⟦g⟧{\an8\p2}m 1 1
"""


def unmarked(text):
    return re.sub("[⟦⟧]", "", text)


@pytest.mark.parametrize(
    "name, marked, messages",
    [
        ("srt", SRT, ["a bb c", "- d", "- e", "f"]),
        ("vtt", VTT, ["a & bc d", "e", "f", "g"]),
        ("ass", ASS, ["a, bc d e", "- f", "g"]),
    ],
    ids=["srt", "vtt", "ass"],
)
def test_only_speech_changes_and_each_speaker_is_one_message(
    check_marked, heard, name, marked, messages
):
    check_marked(name, marked)
    assert heard(name, unmarked(marked)) == messages


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("cues, split", [(SRT, SRT_SPEECH.split), (VTT, split_vtt)], ids=["s", "v"])
def test_blocks_may_end_at_any_line(cues, split, end):
    def capitalize(texts):
        return [text.capitalize() for text in texts]

    whole = "".join(convert_cues([unmarked(cues)], capitalize, split))
    lines = split_keeping_ends(unmarked(cues).replace("\n", end))
    assert "".join(convert_cues(lines, capitalize, split)) == whole.replace("\n", end)


def test_a_dialogue_that_lacks_fields_is_refused(rewritten):
    with pytest.raises(InputError, match="line 2: has 2 fields, but needs 10"):
        rewritten("ass", "[Events]\nDialogue: 0,ela\n")
