import csv
import json
import sys

import pytest

PAIRS = "poli\tπόλη\npoly\tπολύ\n"


@pytest.fixture
def run(g2g, tiny):
    def run(*arguments, stdin=None):
        result = g2g("profile", *arguments, "--model", tiny.contents.folder.path, stdin=stdin)
        assert result.exit_code == 0, result.stderr
        return result

    return run


@pytest.fixture
def towns(save):
    for town, typed in (("north", "thelo"), ("south", "8elo")):
        rows = "".join(f"{town}{number % 8},{typed},θέλω\n" for number in range(24))
        save(f"{town}.csv", "who,typed,standard\n" + rows)
    return "north.csv", "south.csv"


def said(result):
    return " ".join(result.output.split())


def test_pairs_are_counted_against_their_reference(run, save):
    save("pairs.tsv", PAIRS)
    for result in (
        run("pairs.tsv", "--format", "json"),
        run("-", "--pairs", "--format", "json", stdin=PAIRS),
    ):
        [corpus] = json.loads(result.stdout)
        assert (corpus["words"], corpus["reference_lines"]) == (2, 2)
        assert (corpus["spellings"]["η"], corpus["spellings"]["υ"]) == ({"i": 1}, {"y": 1})


def test_a_reference_that_is_another_text(run, save):
    save("labels.tsv", "thelo nero\tΑθήνα\nkalimera\tΠάτρα\n")
    assert "cannot be aligned" in run("labels.tsv").stderr


def test_doubtful_names_get_a_warning(run, save):
    save("a.csv", "who,text\nann,nero\nAnn.,nero\n,nero\n")
    warnings = run("a.csv", "--column", "text", "--writer", "who").stderr
    assert "line 3: 'Ann.' and 'ann' count as two writers" in warnings
    assert "line 4: the writer is empty" in warnings


def test_the_report_names_the_grouping(run, towns):
    text = said(run(*towns))
    assert "Permutation tests, grouped by message. " in text
    assert "name them with --writer" in text
    text = said(run(*towns, "--writer", "who", "--compare", "files"))
    assert "θ 2 16 0.000" in text
    assert "Permutation tests, grouped by writer." in text
    text = said(run(*towns, "--writer", "who"))
    assert "Too few messages to test" in text
    assert "add --compare files" in text


def test_the_table_carries_intervals_and_tests(run, towns):
    table = run(*towns, "--writer", "who", "--compare", "files", "--format", "tsv").stdout
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    assert list(rows[0])[:5] == ["writer", "standard", "typed", "count", "share"]
    [row] = [x for x in rows if x["typed"] == "8"]
    assert (row["writer"], row["clusters"], row["grouped_by"]) == ("south.csv", "8", "writer")
    assert 0.6 < float(row["low"]) < 0.66
    assert float(row["p_adjusted"]) < 0.002
    assert {x["p"] for x in rows if x["standard"] != "θ"} == {""}


def test_by_context(run, save):
    save("a.tsv", "psomi thelw\tψωμί θέλω\n" * 12)
    assert "ω / _C o 12 12" in said(run("a.tsv", "--by-context", "after"))
    table = run("a.tsv", "--by-context", "after", "--letter", "ω", "--format", "csv").stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert [(x["context"], float(x["p"]) < 0.01) for x in rows] == [("_C", True), ("_$", True)]


def test_figures(run, towns, tmp_path):
    pytest.importorskip("matplotlib")
    assert "Spelling profile" in run(*towns, "-o", "a.svg", "--figure", "a.pdf").stdout
    run(*towns, "-o", "a.csv", "--figure", "a.png", "--letter", "Θ")
    assert {x.name for x in tmp_path.glob("a.*")} == {"a.svg", "a.pdf", "a.csv", "a.png"}


def test_without_matplotlib(run, refused, towns, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[figures]"' in refused("profile", *towns, "--figure", "a.svg")
    run(*towns)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("-",), "add --pairs"),
        (("a.tsv", "--figure", "a.jpg"), ".svg, .png or .pdf"),
        (("a.tsv", "-o", "a.svg", "--format", "csv"), "promises an image"),
        (("a.tsv", "--context", "_X"), "cannot be understood"),
        (("a.tsv", "--compare", "files"), "two files"),
        (("a.tsv", "--compare", "writers"), "needs --writer"),
        (("a.tsv", "--compare", "groups"), "needs --group"),
        (("a.tsv", "--compare", "contexts", "--group", "age"), "does not go with"),
    ],
)
def test_refusals(refused, save, arguments, cause):
    save("a.tsv", PAIRS)
    assert cause in refused("profile", *arguments, stdin=PAIRS)


def test_the_senders_of_a_whatsapp_export_are_its_writers(g2g, save):
    save("chat.txt", "1/3/24, 10:16 - Anna: thelo nero\n1/3/24, 10:17 - Nikos: 8elw nero\n")
    table = g2g("profile", "chat.txt", "--compare", "writers", "--letter", "θ", "--format", "tsv")
    assert "Anna\tθ\tth\t1" in table.stdout
    assert "Nikos\tθ\t8\t1" in table.stdout
    uses = g2g("concordance", "chat.txt", "--typed", "8", "--input-format", "whatsapp").stdout
    assert "chat.txt:2  Nikos" in uses
