import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair, read_counts, read_pairs, read_records, read_rows

PAIRS = [("ela, re", "έλα, ρε"), ("pou pas?", "πού πας;"), ('pes "nai"', 'πες "ναι"')]


@pytest.fixture
def save(tmp_path):
    def save(text, name="table.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def fields(path, **settings):
    return [row.fields for row in read_rows(path, **settings)]


@pytest.mark.parametrize(
    "text",
    [
        'ela, re\tέλα, ρε\npou pas?\tπού πας;\npes "nai"\tπες "ναι"\n',
        '"ela, re"\t"έλα, ρε"\r\npou pas?\tπού πας;\r\n"pes ""nai"""\t"πες ""ναι"""\r\n',
        '"ela, re","έλα, ρε"\npou pas?,πού πας;\n"pes ""nai""","πες ""ναι"""\n',
        'ela, re;έλα, ρε;;\n;;;\npou pas?;"πού πας;";;\n"pes ""nai""";"πες ""ναι""";;\n',
        'sep=;\nela, re;έλα, ρε\npou pas?;"πού πας;"\n"pes ""nai""";"πες ""ναι"""',
        'id, Greeklish, Greek\n1, "ela, re", "έλα, ρε"\n2, pou pas?, πού πας;\n'
        '3, "pes ""nai""", "πες ""ναι"""',
        "My pairs\n\nTyped\tSTANDARD\nela, re\tε\u0301λα, ρε\npou pas?\tπού πας;\n"
        'pes "nai" \tπες "ναι"',
        'id\tstandard\ttyped\n1\tέλα, ρε\tela, re\n2\tπού πας;\tpou pas?\n3\tπες "ναι"\tpes "nai"',
    ],
)
def test_pairs_as_people_save_them(save, text):
    assert [(pair.typed, *pair.standards) for pair in read_pairs(save(text))] == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        '"nai"\t"ναι"\nki\tκι',
        '"nai, re"\t"ναι, ρε"\nki\tκι',
        '"ela\t"έλα\nedo"\tεδώ"',
        "ό,τι\nκάτι\nτίποτα",
        "Νίκου, Άννα",
        '"ένα"\nδύο',
        '«\t"\n"\t»',
    ],
)
def test_commas_and_quotes_in_clean_files_are_text(save, text):
    assert fields(save(text)) == [line.split("\t") for line in text.split("\n")]


def test_a_list_with_a_comma_on_every_line_is_ambiguous(save):
    text = "Νίκου,Άννα\nΠέτρου,Ελένη\n"
    with pytest.raises(InputError, match="line 1: every line holds ','"):
        fields(save(text))
    assert fields(save(text, "names.csv"))[1] == ["Πέτρου", "Ελένη"]


def test_a_mapping_keeps_spaces_joiners_and_empty_fields(save):
    rows = [["", "ه"], [" ", "\u200c"], ["ه ", "ە"], [" ", ""]]
    text = "".join("\t".join(row) + "\t\n\t\t\n" for row in rows)
    assert fields(save(text), min_fields=2, strip=False) == rows


def test_a_third_column_is_a_count_or_a_reference(save):
    for first_line in ("", "typed\tstandard"):
        assert read_pairs(save(first_line + "\nna\tνα\t12\n")) == [Pair("na", ("να",), 12, 2)]
    assert read_pairs(save("ok\tοκ\tok\n7\tεφτά\t7\n")) == [
        Pair("ok", ("οκ", "ok"), 1, 1),
        Pair("7", ("εφτά", "7"), 1, 2),
    ]


@pytest.mark.parametrize(
    "text, message",
    [
        ("na\tνα\nki\n", "line 2: needs 2 columns"),
        ("na\tνα\nki\t\n", "line 2: the standard text is empty"),
        ("na\tνα\t3\nki\tκι\t1,200\n", "line 2: the count '1,200'"),
        ("na\tνα\tn/a\nki\tκι\t1\nme\tμε\t2\n", "line 1: the count 'n/a'"),
        ("standard\tcount\nνα\t3\n", "line 1: the header has no column 'typed'"),
        ("id,input,output\n1,na,να\n", "no column 'typed', only 'id', 'input', 'output'"),
        ('na,να\nme,με\n"ki,κι\n', "line 3: a quoted cell is not closed"),
        ("a,b;c\nd,e;f\n", "line 1: both commas and semicolons"),
    ],
)
def test_bad_pairs_name_the_line_and_cause(save, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(save(text))


@pytest.mark.parametrize(
    "text", ["ένα\t3\nδύο\n", "ένα,3\nδύο,\n", "Words;\nWord;Count\nένα;3\nδύο;\n"]
)
def test_counts(save, text):
    assert list(read_counts(save(text))) == [("ένα", 3), ("δύο", None)]


def test_a_header_tells_references_from_notes(save):
    text = "typed,standard,notes,count,Standard 2\nok,οκ,checked,1.2E+03,ok\n"
    assert read_pairs(save(text)) == [Pair("ok", ("οκ", "ok"), 1200, 2)]


def test_a_line_break_in_a_quoted_tab_cell(save):
    assert fields(save('"a\nb"\tc\nd\te')) == [["a\nb", "c"], ["d", "e"]]


def test_a_word_that_is_also_a_header_name_stays(save):
    assert [word for word, _ in read_counts(save("a\nword\nb\n"))] == ["a", "word", "b"]


@pytest.mark.parametrize("count", ["many", "-1", "nan", "1,5", "1.200"])
def test_bad_counts(save, count):
    with pytest.raises(InputError, match="line 2: the count"):
        list(read_counts(save(f"ένα\t3\nδύο\t{count}\n")))


@pytest.mark.parametrize("separator", "\t,;")
def test_records_in_any_order_below_comments_and_a_title(save, separator):
    text = '# a "note,\there\nRules\nStandard|TYPED|note\nθ|8\n#|# |hash\n'.replace("|", separator)
    assert list(read_records(save(text), ["typed", "standard"])) == [
        (4, {"standard": "θ", "typed": "8", "note": ""}),
        (5, {"standard": "#", "typed": "#", "note": "hash"}),
    ]


@pytest.mark.parametrize(
    "text, message",
    [
        ("8\tθ\n", "needs a header row that names typed, standard"),
        ("typed\tstandard\n8\tθ\tx\n", "line 2: has 3 columns"),
        ("typed\tstandard\tTyped\n", "line 1: two columns are named 'typed'"),
    ],
)
def test_bad_records(save, text, message):
    with pytest.raises(InputError, match=message):
        list(read_records(save(text), ["typed", "standard"]))
