from xml.etree import ElementTree

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.explain import Message, profile, profile_figure, save_figure

pytest.importorskip("matplotlib")


def chat(names, messages=6):
    return [
        Message(("thelo", "8elw")[at % 2], "θέλω", name)
        for at, name in enumerate(names)
        for _ in range(messages)
    ]


def texts_of(figure, folder):
    save_figure(figure, folder / "a.svg")
    return [x.text for x in ElementTree.parse(folder / "a.svg").iterfind(".//{*}text")]


def test_the_lines_are_the_intervals(tiny):
    profiles = profile(tiny, chat("ab"))
    [axes] = profile_figure(profiles, ["θ"]).axes
    drawn = [tuple(line.get_xdata()) for line in axes.lines if len(line.get_xdata()) == 2]
    shares = [x for writer in profiles[1:] for x in writer.shares if x.standard == "θ"]
    assert drawn == [(100 * x.low, 100 * x.high) for x in shares]


def test_users_text_stays_text(tiny, tmp_path):
    names = ["$x^$", "_under", "<b>&", "Μαρία"]
    texts = texts_of(profile_figure(profile(tiny, chat([*names, "a\x01b"]))), tmp_path)
    assert {*names, "a b", "θ", "ω", "th", "8"} <= set(texts)


def test_the_caption_says_what_is_missing(tiny, tmp_path):
    caption = " ".join(texts_of(profile_figure(profile(tiny, chat("abcdefghij", 2))), tmp_path))
    assert "too few for an interval" in caption
    assert "8 largest of 10 writers" in caption
    assert "not tested" in caption


def test_contexts_are_series_or_panels(tiny, tmp_path):
    for compare, shown in (("contexts", {"_$", "_C"}), ("writers", {"ω / _$", "no uses"})):
        profiles = profile(tiny, chat("ab"), contexts=["_$", "_C"], compare=compare)
        assert shown <= set(texts_of(profile_figure(profiles), tmp_path))


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_the_same_data_gives_the_same_file(tiny, tmp_path, suffix, start):
    paths = [tmp_path / f"{name}.{suffix}" for name in "ab"]
    for path in paths:
        assert save_figure(profile_figure(profile(tiny, chat("ab"))), path) == ""
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert paths[0].read_bytes().startswith(start)


def test_letters_that_no_font_has_are_named(tiny, tmp_path):
    figure = profile_figure(profile(tiny, chat(["a", "\U0010fffd"])))
    assert save_figure(figure, tmp_path / "a.png") == "\U0010fffd"


def test_nothing_to_draw(tiny):
    with pytest.raises(InputError, match="nothing to draw"):
        profile_figure(profile(tiny, []))
