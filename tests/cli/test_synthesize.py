import csv
import io
import json

import pytest

CATALOGUE = 'id,name\n007,Λάδι θέμα\n2,\n3,"=νερό\nτώρα"\n'


def test_top_gives_a_line_for_each_line(g2g):
    lines = g2g("synthesize", "--top", 2, stdin="θέμα\n\nok\tθέμα\n").stdout.split("\n")
    assert lines == ["thema\t8ema", "", "ok thema\tok 8ema", ""]


def test_jsonl_has_the_probabilities(g2g):
    row = json.loads(g2g("synthesize", "--top", 2, "--format", "jsonl", "-t", "θέμα").stdout)
    first, second = row["spellings"]
    assert (row["standard"], first["text"]) == ("θέμα", "thema")
    assert 1 > first["probability"] > second["probability"] > 0


def test_synonyms_and_pairs_list_each_word_once(g2g):
    text = "Θέμα 5, θέμα\nθέμα\n"
    assert g2g("synthesize", "--top", 2, "--format", "synonyms", stdin=text).stdout == (
        "θέμα, thema, 8ema\n"
    )
    pairs = g2g("synthesize", "--top", 1, "--each-word", "--format", "pairs", stdin=text)
    assert pairs.stdout == "Thema\tΘέμα\nthema\tθέμα\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--style", "elot743"], ["Ladi thema", "", "'=nero\ntora"]),
        (["--top", 1, "--each-word", "--style", "phonetic"], ["Ladi thema", "", "nero tora"]),
    ],
)
def test_a_column_is_typed_into_a_new_one(g2g, save, options, expected):
    save("shop.csv", CATALOGUE)
    result = g2g("synthesize", "shop.csv", "--column", "name", "--into", "typed", *options)
    rows = list(csv.reader(io.StringIO(result.stdout)))
    assert [row[:2] for row in rows] == list(csv.reader(io.StringIO(CATALOGUE)))
    assert [row[2] for row in rows] == ["typed", *expected]


@pytest.mark.parametrize(("options", "between"), [([], "|"), (["--separator", " / "], " / ")])
def test_the_spellings_in_a_cell_have_a_separator(g2g, save, options, between):
    save("shop.jsonl", '{"name": "θέμα"}\n{"name": null}\n')
    result = g2g("synthesize", "shop.jsonl", "--column", "name", "--top", 2, *options)
    assert result.stdout == f'{{"name": "thema{between}8ema"}}\n{{"name": null}}\n'


def test_unlikely_spellings_can_be_left_out(g2g):
    result = g2g("synthesize", "--top", 9, "--min-probability", 0.1, stdin="θέμα\n" + "ξω " * 20)
    assert [len(line.split("\t")) for line in result.stdout.splitlines()] == [2, 1]


def test_each_word_keeps_its_digits_and_stray_latin_letters(g2g):
    result = g2g("synthesize", "--top", 1, "--each-word", "-t", "3ος XL Kαλά, " + "α" * 600)
    assert result.stdout == "3os Kala\n"


def test_a_drawn_spelling_heeds_the_marks_that_part_a_digraph(g2g):
    drawn = g2g("synthesize", stdin="τσάι ἄι παιδί\n" * 200).stdout.split()
    assert "pedi" in drawn
    assert not {"tse", "e"}.intersection(drawn)


def test_a_mapping_has_spellings_too(g2g, save):
    save("letters.tsv", "zh\tж\t3\nj\tж\t1\na\tа\t1\n")
    result = g2g("synthesize", "--mapping", "letters.tsv", "--top", 5, "-t", "Жа")
    assert result.stdout == "Zha\tJa\n"


def test_polytonic_text_is_typed(g2g):
    text = "Ἐν ἀρχῇ ἀπ᾽ τὸν ᾍδη, αὐτὸς ὁ ἄυλος ᾱ́λλος x\u0302\u0323"
    typed = g2g("synthesize", "--style", "elot743", "-t", text).stdout
    assert typed == "En archi ap' ton Adi, aftos o aylos allos x\u0323\u0302\n"
    assert g2g("synthesize", "-t", text[:-4]).stdout.isascii()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--top 2 --noise 50", "nothing at random"),
        ("--each-word", "needs --top"),
        ("--format jsonl", "needs --top"),
        ("--top 2 --input-format html", "plain text and for columns"),
        ("--column a --format pairs", "plain text only"),
    ],
)
def test_options_that_do_not_go_together(refused, options, cause):
    assert cause in refused("synthesize", *options.split(), stdin="α")
