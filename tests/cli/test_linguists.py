"""`g2g explain`, `rules`, `align` and `profile`."""

import json
import re
from pathlib import Path

import pytest


@pytest.fixture
def run(g2g, tiny):
    def run(*arguments, **options):
        result = g2g(*arguments, "--model", tiny.folder.path, **options)
        assert result.exit_code == 0, result.stderr
        return re.sub(" +", " ", result.stdout)

    return run


def test_explain_as_text(run):
    text = run("explain", "poli kala?")
    for piece in ("poli → Πολύ", "Πολύ Πόλη", "spelling rules", "[start] πολύ", "punctuation"):
        assert piece in text
    assert "Rules for Πόλη" not in text
    assert "Rules for Πόλη" in run("explain", "poli kala", "--full")
    assert "Also: Πόλη" in run("explain", "poli kala", "--candidates", 1)


def test_explain_as_json_has_a_line_for_each_line(run, tiny):
    lines = run("explain", "i poli\r\nnero", "--json").splitlines()
    assert list(map(json.loads, lines)) == [tiny.explain(x).as_dict() for x in ("i poli", "nero")]


def test_why_not(run):
    assert "gives it: poli <TAB> νερό" in run("explain", "poli", "--why-not", "νερό")
    answer = json.loads(run("explain", "poli kala", "--why-not", "πόλη", "--json"))["why_not"]
    assert answer["verdict"] == "outranked"
    assert "".join(step["standard"] for step in answer["steps"]) == "πολη"


def test_pruned_rivals_are_marked_and_can_be_left_out(run):
    for flag, is_shown in (("--pruned", True), ("--no-pruned", False)):
        asked = ("--model", "el", flag)
        assert ("pruned" in run("explain", "den to kseri kanis", *asked)) == is_shown
        line = run("convert", "-t", "den to kseri kanis", "--nbest", 9, "--format", "jsonl", *asked)
        assert any(reading["pruned"] for reading in json.loads(line)["nbest"]) == is_shown


def test_the_trace_names_the_users_lines(run, save):
    save("w.txt", "ζωή\n"), save("r.tsv", "typed\tstandard\nb\tζ\n")
    text = run("explain", "boi", "--words", "w.txt", "--rules", "r.tsv")
    assert "w.txt, line 1" in text
    assert "r.tsv, line 2" in text


def test_a_terminal_is_sent_no_control_codes(run):
    assert "\x1b" not in run("explain", "nero \x1b]0;title\x07", "--why-not", "\x1b]")


@pytest.mark.parametrize(
    "arguments",
    [
        ("explain", "8elw <script>", "--why-not", "θέλει", "--html"),
        ("align", "8elw", "θέλω", "--html"),
        ("rules", "--matrix", "-o"),
        ("profile", "-", "--html"),
    ],
)
def test_pages_stand_alone(run, arguments):
    assert run(*arguments, "page.html", stdin="8elw thelo") == ""
    page = Path("page.html").read_text("utf-8")
    assert page.startswith("<!doctype html>")
    assert "θ" in page
    assert not re.search(r"<script|<link|src=|href=|url\(", page)


def test_align(run):
    assert "th → θ th → θ" in run("align", "thelo", "θέλω")
    assert run("align", "nebo", "νερό").startswith("nebo → νερο\n No rules spell")
    assert json.loads(run("align", "thelo", "θέλω", "--json"))["path"][1] == [2, 1]


def test_rules(run, save, tiny):
    assert "8elw θέλω" in run("rules", "--standard", "θ")
    assert "None found." in run("rules", "--typed", "q")
    assert "These are 2 of" in run("rules", "--limit", 2)
    assert re.search(r"θ \d th \d+%, 8 \d+%|θ \d 8 \d+%, th \d+%", run("rules", "--matrix"))
    assert run("rules", "--lexicon", "πολ", "--format", "tsv").split()[::2][:2] == [
        "word",
        "origin",
    ]
    assert "πόλη" in run("rules", "--lexicon", "πολ")
    assert "tpt τίποτα short form" in run("rules", "--word-rules")
    save("r.tsv", "typed\tstandard\nb\tβ\n")
    assert "b β added 50.0%" in run("rules", "--diff", tiny.folder.path, "--rules", "r.tsv")


@pytest.mark.parametrize("name", ["all.csv", "all.tsv"])
def test_an_export_comes_back_unchanged(run, tiny, name):
    run("rules", "-o", name)
    assert len(Path(name).read_text("utf-8").splitlines()) == len(tiny.contents.rules) + 1
    assert "None found." in run("rules", "--diff", tiny.folder.path, "--rules", name)


def test_profile_by_column_and_by_file(run, save):
    save("chat.csv", 'Who;Text\r\nann;"thelo nero;"\r\nbob;8elw\r\n')
    table = run("profile", "chat.csv", "--column", "text", "--writer", "who", "--format", "tsv")
    assert all(f"\n{row}\t1\t1\t" in table for row in ("ann\tθ\tth", "bob\tθ\t8"))
    save("a.txt", "thelo\n"), save("b.txt", "8elw\n")
    text = run("profile", "a.txt", "b.txt", "--full")
    assert "a.txt th 100% o 100%" in text
    assert "Spellings of b.txt" in text
    assert "no romanized words" in run("profile", "-", stdin="")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("explain", "a", "--at", 0), "--at goes with --why-not"),
        (("explain", "a\nb", "--why-not", "α"), "one line at a time"),
        (("align", "", "α"), "from 1 to 64 letters"),
        (("rules", "--matrix", "--word-rules"), "not both"),
        (("rules", "--matrix", "--typed", "x"), "--typed does not go with --matrix"),
        (("rules", "--style", "odd"), "no style 'odd'"),
        (("profile", "chat.csv"), "--column"),
        (("profile", "chat.csv", "--writer", "who"), "needs --column"),
        (("profile", "chat.csv", "--column", "message"), "names message"),
    ],
)
def test_refusals(refused, save, arguments, cause):
    save("chat.csv", "who,text\nann,nero\n")
    assert cause in refused(*arguments)
