import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.delimited import records
from g2g_ngram.files.formats.delimited.rewrite import convert_delimited
from g2g_ngram.files.text import split_keeping_ends

TEXT = [Column("text")]


def convert(text, convert_many, columns=TEXT):
    whole = "".join(convert_delimited([text], convert_many, columns))
    assert "".join(convert_delimited(split_keeping_ends(text), convert_many, columns)) == whole
    return whole


@pytest.mark.parametrize(
    "before, after",
    [
        ('id,text,n\r\n007,"a, b", x \n\n"8",c', 'id,text,n\r\n007,"A, B", x \n\n"8",C'),
        ("id;text\n1;ti?\n;\n2\n", 'id;text\n1;"TI;"\n;\n2\n'),
        ("Text;\n;\nid; Text \n1;a, b\n", "Text;\n;\nid; Text \n1;A, B\n"),
        ("sep=;\nid;text\n1;a\n", "sep=;\nid;text\n1;A\n"),
        ('text\tn\n"a\tb\nc"\td\n', 'text\tn\n"A\tb\nC"\td\n'),
        ('text\tn\n"a\tb"\n"c\nd"\te\n', 'text\tn\n"A\tb"\n"C\nD"\te\n'),
        ('id,text\n1,"a\n2,b "c"\n', 'id,text\n1,"A\n2,B "C"\n'),
        ("text\na, b\n\nc\n", "text\nA, B\n\nC\n"),
        ("id|text\n1|a\n", "id|text\n1|A\n"),
        (
            'id, "text", n\n1, "a, b" , c\n2, d, "e,\nf"',
            'id, "text", n\n1, "A, B" , c\n2, D, "e,\nf"',
        ),
        (
            "id,text\n1,NaN\n2, n/a\n3,null\n4,na\n5,nan a",
            "id,text\n1,NaN\n2, n/a\n3,null\n4,NA\n5,NAN A",
        ),
        ("id,text\n1,nan\n", "id,text\n1,nan\n"),
        ("id,text\n,\n\n", "id,text\n,\n\n"),
        ("id,text\n" + "1,2\n" * 40 + "3,a", "id,text\n" + "1,2\n" * 40 + "3,A"),
    ],
)
def test_only_the_column_changes(shout, before, after):
    assert convert(before, shout) == after


def test_new_columns_follow_the_others(shout):
    columns = [Column("b", "b, loud"), Column("a", "A2")]
    assert convert("Title\na,b,c\nx,y\n\nz,w,1,\n", shout, columns) == (
        'Title\na,b,c,"b, loud",A2\nx,y,,Y,X\n\nz,w,1,W,Z,\n'
    )


CELL = st.text('ab ?,;"\r\n', max_size=6)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(CELL, CELL, CELL)),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_agrees_with_the_csv_module(shout, rows, separator, quoting):
    saved = io.StringIO(newline="")
    rows = [("1", "x", "3")] * 35 + rows
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows([("a", "text", "c"), *rows])
    assert convert(saved.getvalue(), list) == saved.getvalue()
    converted = io.StringIO(convert(saved.getvalue(), shout), newline="")
    assert list(csv.reader(converted, delimiter=separator))[1:] == [
        [a, shout([b])[0], c] for a, b, c in rows
    ]


@pytest.mark.parametrize(
    "cell, in_place, added",
    [
        ("x=1+1", "'=1+1", "'=1+1"),
        ("x@a", "'@A", "'@A"),
        ("=sum(a1:a2)", "=sum(a1:a2)", "'=sum(a1:a2)"),
        ("=) ela", "=) ELA", "'=) ELA"),
        ("@anna ela | pame!", "@ANNA ELA | PAME!", "@ANNA ELA | PAME!"),
        ("-a1", "'-A1", "'-A1"),
        ("@anna ela", "@ANNA ELA", "@ANNA ELA"),
        ("-5 ela", "-5 ELA", "-5 ELA"),
    ],
)
def test_no_cell_becomes_a_formula(cell, in_place, added):
    def drop_x(texts):
        return [text.removeprefix("x").upper() for text in texts]

    table = f"id,text\n1,{cell}\n"
    assert convert(table, drop_x) == f"id,text\n1,{in_place}\n"
    assert convert(table, drop_x, [Column("text", "new")]) == f"id,text,new\n1,{cell},{added}\n"


@pytest.mark.parametrize(
    "text, columns, message",
    [
        ("Title\nid;body\n1;a\n", TEXT, "no column is named 'text'; found: 'id', 'body'"),
        ("", TEXT, "no column is named 'text'; found: none"),
        ("id,text\n1,-5\n2,\n3,2024-01-02T10:00\n4\n", TEXT, "the column 'text' holds no text"),
        ('id,text\n"",a\n', [*TEXT, Column("id", "new")], "the column 'id' holds no text"),
        ("id, text, new\n", [Column("text", "new")], "already a column 'new'"),
        ('id\ttext\tn\n1\ta\t2\n3\t"b\tc\nd"\t4\n', TEXT, "line 3: a quoted cell holds both"),
        ("text,text\n", TEXT, "several columns are named 'text'"),
        ("id,text\n", [Column("text", "id")], "already a column 'id'"),
        ('id,text\n1,"a\nb"\n2,c, d\n', TEXT, "line 4: has 3 cells, but the header has 2"),
    ],
)
def test_errors_name_the_cause(shout, text, columns, message):
    with pytest.raises(InputError, match=message):
        convert(text, shout, columns)


def test_an_open_quote_cannot_fill_memory(shout, monkeypatch):
    monkeypatch.setattr(records, "LONGEST_OPEN_ROW", 500)
    blocks = ["id,text\n", '1,"a\n', *["2,b\n"] * 200]
    with pytest.raises(InputError, match="line 2: a quote opens here"):
        list(convert_delimited(blocks, shout, TEXT))


def test_excels_first_line_names_the_separator(rewritten):
    table = "sep=:\r\nid:text\r\n1,5:%s\r\n"
    assert rewritten("csv", table % "a, b", "text") == table % "A, B"
    assert rewritten("csv", "sep=;\na,b;c\n", "1", has_header=False) == "sep=;\nA,B;c\n"
    with pytest.raises(InputError, match="line 3: has 3 cells"):
        rewritten("csv", table % "a:b", "text")


@pytest.mark.parametrize(
    "table, column, expected",
    [
        ('a,"b; c"\nd,e\n', Column("2"), 'a,"B; C"\nd,E\n'),
        ("1,5;a, b\n2;c\n", Column("2"), "1,5;A, B\n2;C\n"),
        ("a\tb, c\n", Column("1", "new"), "a\tb, c\tA\n"),
        ("a\nb, c\nd\n", Column("1"), None),
    ],
)
def test_with_no_header_columns_go_by_number(rewritten, table, column, expected):
    if expected:
        assert rewritten("csv", table, column, has_header=False) == expected
    else:
        with pytest.raises(InputError, match="line 2: has 2 cells"):
            rewritten("csv", table, column, has_header=False)


@pytest.mark.parametrize(
    "table, name, cause",
    [("a,b\n", "text", "its number"), ("a,b\n", "3", "no column 3"), ("a,b;c\n", "1", "sep=")],
)
def test_with_no_header_doubts_are_refused(rewritten, table, name, cause):
    with pytest.raises(InputError, match=cause):
        rewritten("csv", table, name, has_header=False)
