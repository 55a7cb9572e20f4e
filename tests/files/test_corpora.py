import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.corpora import read_messages

GREEK = "αβγδε"
PAIRS = [("thelo nero", "θέλω νερό"), ("8a", "θα")]


@pytest.fixture
def read(tmp_path):
    def read(name, text, letters=GREEK, **options):
        (tmp_path / name).write_bytes(text.encode())
        return list(read_messages(tmp_path / name, letters, **options))

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "thelo nero\tθέλω νερό\n8a\tθα\n"),
        ("a.txt", "\ufeffthelo nero\tθέλω νερό\r\n\r\n8a\tθα"),
        ("a.csv", "Greek;Greeklish;note\nθέλω νερό;thelo nero;x\nθα;8a;\n"),
        ("a.csv", 'My pairs\ntyped,standard\n"thelo nero","θέλω νερό"\n8a,θα\n'),
    ],
)
def test_pairs_are_recognised(read, name, text):
    assert [x[:2] for x in read(name, text)] == PAIRS


def test_plain_text_keeps_its_line_numbers(read):
    found = read("a.txt", "nero, νερό\n\n\tthelo\t\n")
    assert [(x.typed, x.standard, x.line) for x in found] == [
        ("nero, νερό", None, 1),
        ("\tthelo\t", None, 3),
    ]


def test_pairs_with_writers_and_counts(read):
    text = "Who\tcount\ttyped\tstandard\tage\nann\t3\t8a\tθα\told\n"
    [message] = read("a.tsv", text, writer="who", group="Age")
    assert message._replace(file="") == ("8a", "θα", "ann", "", 2, 3, "old")


def test_named_columns(read):
    [message] = read("a.csv", "b,a,c\nθα,8a,ann\n", column="a", reference="b", writer="c")
    assert message[:3] == ("8a", "θα", "ann")


def test_pairs_in_one_script_must_be_called_so(read):
    with pytest.raises(InputError, match="--pairs"):
        read("a.tsv", "aq\tako\n", "abc")
    assert read("a.tsv", "aq\tako\n", "abc", pairs=True)[0][:2] == ("aq", "ako")
    assert read("a.tsv", "aq\tako\n", "abc", pairs=False)[0][:2] == ("aq\tako", None)


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("a.tsv", "θα\t8a\nνερό\tnero\n", {}, "swap them"),
        ("a.tsv", "ann\tnero\nbob\t8a\n", {}, "is a table.*--column"),
        ("a.tsv", "ann\tnero\tνερό\nbob\t8a\tθα\n", {}, "taken for pairs.*--column"),
        ("a.txt", "nero,νερό\n8a,θα\nna,να\n", {}, "add --pairs"),
        ("a.tsv", "nero\tνερό\n", {"writer": "who"}, "header row that names typed, standard, who"),
        ("a.csv", "a,b\n8a,θα\n", {"column": "b", "reference": "a"}, "in Latin letters"),
        ("a.csv", "a,b\n8a,θα\n", {"reference": "b"}, "needs --column"),
        ("a.jsonl", "{}\n", {}, "only plain text, WhatsApp"),
    ],
)
def test_refusals(read, name, text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text, **options)
