import pytest

from g2g_ngram.files.formats.subtitles import convert_subtitles
from g2g_ngram.files.text import split_keeping_ends

CUES = """1
00:00:01,000 --> 00:00:02,500 x1:5
{\\an8}<font color="red">%s</font> %s
%s

2
00:00:03,000 --> 00:00:04,000
- %s
<i>- %s</i>
3
00:00:05,000 --> 00:00:06,000
%s"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_speech_changes(shout, end):
    before, after = ((CUES % tuple(words)).replace("\n", end) for words in ("abcdef", "ABCDEF"))
    assert "".join(convert_subtitles([before], shout)) == after
    assert "".join(convert_subtitles(split_keeping_ends(before), shout)) == after


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_speaker_in_a_cue_is_one_message(end):
    messages = []

    def listen(texts):
        messages.extend(" ".join(text.split()) for text in texts)
        return texts

    lines = split_keeping_ends((CUES % tuple("abcdef")).replace("\n", end))
    list(convert_subtitles(lines, listen))
    assert messages == ["a b c", "- d", "- e", "f"]


def test_words_are_not_joined_across_a_line_break():
    def join(texts):
        return ["".join(text.split()).upper() for text in texts]

    assert "".join(convert_subtitles(["a b\nc\n"], join)) == "AB\nC\n"
