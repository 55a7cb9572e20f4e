import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import read_pairs


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "pairs.tsv").write_bytes(text.replace("|", "\t").encode())
        return [(pair.typed, *pair.standards) for pair in read_pairs(tmp_path / "pairs.tsv")]

    return read


@pytest.mark.parametrize(
    "text, message",
    [
        ("1|thelo nero|Θέλω νερό", "line 1: column 1 holds numbers or ids, such as '1'"),
        ("msg_1|Θέλω\nmsg_2|Πάμε", "column 1 holds numbers or ids"),
        ("3f2a9c1e-77b0|Θέλω\nb81d03aa-1c2f|Πάμε", "column 1 holds numbers or ids"),
        ("thelo|12\npame|3", "column 2 holds numbers or ids"),
        ("Θέλω νερό|thelo nero", "column 1 is in Greek letters and column 2 in Latin"),
        ("before|after\nthelo|Θέλω", "line 1: 'before', 'after' looks like a header"),
        ("thelo|Θέλω|reddit\npame|Πάμε|youtube", "column 3, with 'reddit', is not in the standard"),
        ("typed|standard\nthelo|Θέλω|θέλω|2024-01-02", "line 2: column 4, with '2024-01-02'"),
        ("typed|standard|reference id\nthelo|Θέλω|r1", "column 'reference id', with 'r1'"),
        ("anna|thelo|Θέλω\nnikos|pame|Πάμε", "column 3, with 'Θέλω'"),
        ("d2|dito|forum\nsna|sana|forum\nlng|lang|sms", "column 3, with 'forum', is nothing like"),
    ],
)
def test_columns_that_are_something_else_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "ok|OK!\nthelo|θέλω",
        "des to https://example.com/a/long/way|Δες το https://example.com/a/long/way",
        "poli|πολύ\npoli|πόλη",
        "d2|dito\ni2|ito\nba2|bato",
        "m|μου|με\nt|το|τα\nto link|το λινκ|το link",
        "thx|ευχαριστώ|μερσί",
    ],
)
def test_unusual_pairs_pass(read, text):
    assert read(text) == [tuple(row.split("|")) for row in text.split("\n")]


def test_a_header_settles_what_the_columns_are(read):
    assert read("typed|standard\nџак|džak") == [("џак", "džak")]
    assert read("greek|greeklish|source|greek 2\nοκ|ok|reddit|ok") == [("ok", "οκ", "ok")]
