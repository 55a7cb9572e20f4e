import csv
import io
import json

import pytest

MARKUP = '=1+1 <b>\x1b[31m thelo "nero"'


@pytest.fixture
def run(g2g, tiny):
    def run(*arguments, stdin=None):
        result = g2g("concordance", "--model", tiny.folder.path, *arguments, stdin=stdin)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_keywords_stand_under_each_other(run, save):
    save("chat.csv", "who;text\nEleni;den thelo\nNikos;8elw nero\n")
    lines = run("chat.csv", "--column", "text", "--writer", "who", "--standard", "θ").splitlines()
    assert lines[1].index("[th]") == lines[2].index("[8]")
    assert lines[2].split() == ["[8]elw", "nero", "θέλω", "chat.csv:3", "Nikos"]
    assert lines[-1].split() == ["8", "θ", "1", "50.0%"]


def test_text_stays_text(run, save):
    save("a.txt", MARKUP)
    assert r"<b>\x1b[31m [th]elo" in run("a.txt", "--typed", "th")
    page = run("a.txt", "--typed", "th", "--format", "html")
    assert "&lt;b&gt;" in page
    assert "<mark>th</mark>" in page
    assert page.endswith("</html>\n")
    [row] = csv.DictReader(io.StringIO(run("a.txt", "--typed", "th", "--format", "csv")))
    assert (row["left"][:5], row["right"]) == ("'=1+1", 'elo "nero"')


def test_standard_input_and_a_limit(run):
    asked = "-", "--typed", "o", "--limit", 2
    assert len(json.loads(run(*asked, "--format", "json", stdin="thelo nero\nola\n"))) == 2
    assert "stopped at the limit" in run(*asked, stdin="thelo nero\nola\n")
    assert "None found." in run(*asked, stdin="kala\n")


def test_longer_units_are_named(run):
    assert "of their own: th → θ" in run("-", "--typed", "h", stdin="thelo\n")


def test_refusals(refused, save):
    corpus = save("a.txt", "thelo\n")
    assert "--typed, --standard or both" in refused("concordance", "a.txt")
    assert "where the output goes" in refused("concordance", "a.txt", "--typed", "a", "-o", "a.txt")
    assert corpus.read_text("utf-8") == "thelo\n"
    assert "two gaps" in refused("concordance", "a.txt", "--typed", "a", "--context", "_α_")
