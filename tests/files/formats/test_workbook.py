import io
import re
import zipfile

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.corpora import read_messages
from g2g_ngram.files.rewrite import rewrite_file
from g2g_ngram.files.tables import read_pairs
from g2g_ngram.files.word_lists import read_listed_words
from g2g_ngram.files.workbooks import package

openpyxl = pytest.importorskip("openpyxl")
xlsxwriter = pytest.importorskip("xlsxwriter")
SHEET = "xl/worksheets/sheet1.xml"


def made(fill=None, **sheets):
    """A workbook as Excel writes one, with shared strings."""
    stored = io.BytesIO()
    with xlsxwriter.Workbook(stored) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if fill:
            fill(book, book.worksheets()[0])
    return stored.getvalue()


def opened(content, **options):
    return openpyxl.load_workbook(io.BytesIO(content), **options)


def values(content, **options):
    return {x.title: [list(row) for row in x.values] for x in opened(content, **options)}


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(content, part, edit):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, old in parts(content).items():
            archive.writestr(name, edit(old.decode()) if name == part else old)
    return stored.getvalue()


def test_only_the_column_changes(rewritten):
    def fill(book, sheet):
        sheet.write_formula("B7", "=A4", None, "ela")
        sheet.write_array_formula("B8:B9", "{=A4:A5}", None, "ela")
        sheet.write_string("B9", "spilt")
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=a!$B$5:$B$6"})
        sheet.insert_chart("E1", chart)
        sheet.write_comment("B4", "sxolio")

    rows = [["text"], [], ["who", "Text "], ["ela", "ela"], ["a", 1.5], ["b", "N/A"]]
    before = made(fill, a=rows, b=[["note"], ["ela"]])
    after = rewritten("xlsx", before, "text")
    expected = values(before, data_only=True)
    expected["a"][3][1] = "ELA"
    assert values(after, data_only=True) == expected
    assert opened(after)["a"]["B7"].value == "=A4"
    old, new = parts(before), parts(after)
    assert list(old) == list(new)
    assert {name for name in old if old[name] != new[name]} - {"xl/workbook.xml"} == {SHEET}


@pytest.mark.parametrize("settings", ["", '<calcPr calcId="1"/>'])
def test_formulas_are_calculated_again(rewritten, settings):
    before = made(a=[["text"], ["ela", "=A2"]])
    before = edited(before, "xl/workbook.xml", lambda x: re.sub("<calcPr.*?>", settings, x))
    after = parts(rewritten("xlsx", before, "text"))["xl/workbook.xml"]
    assert re.search(rb'</sheets><calcPr [^>]*fullCalcOnLoad="1"/>', after)


@pytest.mark.parametrize("output", ["=1+1", "007", " <a> & b\nc "])
def test_a_converted_cell_stays_text(rewritten, output):
    after = rewritten("xlsx", made(a=[["text"], ["ela"]]), "text", convert=lambda _: [output])
    cell = opened(after)["a"]["A2"]
    assert (cell.value, cell.data_type) == (output, "s")


def test_rich_text_is_one_message_and_keeps_its_fonts(rewritten, heard):
    def fill(book, sheet):
        sheet.write_rich_string("A2", "ka", book.add_format({"bold": True}), "li", " mera")

    before = made(fill, a=[["text"]])
    assert heard("xlsx", before, "text") == ["kali mera"]
    runs = opened(rewritten("xlsx", before, "text"), rich_text=True)["a"]["A2"].value
    assert [str(run) for run in runs] == ["KA", "LI", " MERA"]
    assert runs[1].font.b


def test_a_new_column_joins_its_table(rewritten):
    def fill(book, sheet):
        columns = [{"header": "text", "total_string": "synolo"}, {"header": "n"}]
        sheet.add_table("A2:B5", {"columns": columns, "total_row": True})
        sheet.write("A3", "ela", book.add_format({"italic": True}))
        sheet.write_blank("C3", None, book.add_format({"bold": True}))
        sheet.set_column("A:A", 40)

    before = made(fill, a=[["titlos"], [], [], [7, 1]])
    sheet = opened(rewritten("xlsx", before, Column("text", 'a "b"')))["a"]
    assert [x.value for x in sheet["C"]] == [None, 'a "b"', "ELA", 7, None]
    assert sheet["A3"].value == "ela"
    assert sheet["C3"].font.i
    assert sheet.column_dimensions["C"].width == sheet.column_dimensions["A"].width
    [table] = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref) == ("A2:C5", "A2:C4")
    assert table.column_names == ["text", "n", 'a "b"']
    assert opened(rewritten("xlsx", before, "text"))["a"]["A5"].value == "synolo"


def test_a_new_column_covers_nothing(rewritten):
    after = rewritten("xlsx", made(a=[["text"], ["a"], ["b", "note"]]), Column("text", "new"))
    assert values(after)["a"] == [["text", None, "new"], ["a", None, "A"], ["b", "note", "B"]]


def test_each_sheet_with_the_column_is_converted_unless_one_is_named(rewritten):
    before = made(a=[["text"], ["x"]], b=[["text"], ["y"]], c=[])
    for column, expected in (("text", ["X", "Y"]), ("b!text", ["x", "Y"])):
        after = opened(rewritten("xlsx", before, column))
        assert [after[name]["A2"].value for name in "ab"] == expected


def test_a_list_of_the_fields_is_no_header(rewritten):
    fields = [["field", "about"], ["text", "x"], ["id", "y"]]
    after = rewritten("xlsx", made(a=fields, b=[["text"], ["z"]]), "text")
    assert values(after) == {"a": fields, "b": [["text"], ["Z"]]}


def test_a_new_column_joins_the_filter(rewritten):
    before = made(lambda _, sheet: sheet.autofilter("A1:A2"), a=[["text"], ["x"]])
    assert opened(rewritten("xlsx", before, Column("text", "new")))["a"].auto_filter.ref == "A1:B2"


def test_columns_by_number(rewritten):
    after = rewritten("xlsx", made(a=[["a", "b"]]), "2", has_header=False)
    assert values(after)["a"] == [["a", "B"]]


def test_a_sheet_with_prefixes_and_no_references(rewritten):
    def terse(xml):
        xml = re.sub(r' r="\w+"', "", xml).replace("xmlns=", "xmlns:x=")
        return re.sub(r"<(/?)(?=\w)", r"\n<\1x:", xml).replace("\n</x:v", "</x:v")

    before = edited(made(a=[["id", "text"], [1, "ela"]]), SHEET, terse)
    after = rewritten("xlsx", before, Column("text", "new"))
    assert values(after)["a"] == [["id", "text", "new"], [1, "ela", "ELA"]]


BOOK = made(a=[["id", "text"], [1, "ela"]])
SIGNED = '<Relationship Id="s" Type="a/digital-signature/origin" Target="xl/styles.xml"/></Rel'


@pytest.mark.parametrize(
    "content, column, cause",
    [
        (BOOK, "body", "no column is named 'body'; found: 'id', 'text'"),
        (BOOK, "id", "'id' holds no text"),
        (BOOK, Column("text", "ID"), "already a column 'ID'"),
        (b"id,text\n", "text", "cannot be read as a workbook"),
        (package.COMPOUND_FILE + bytes(99), "text", "has a password"),
        (edited(BOOK, SHEET, lambda xml: xml[:-30]), "text", "cannot be read as a workbook"),
        (edited(BOOK, "_rels/.rels", lambda x: x.replace("</Rel", SIGNED)), "text", "signature"),
    ],
    ids=range(7),
)
def test_a_refusal_loses_nothing(rewritten, tmp_path, content, column, cause):
    with pytest.raises(InputError, match=cause):
        rewritten("xlsx", content, column)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_limits(rewritten, monkeypatch):
    with pytest.raises(InputError, match="32,767 characters"):
        rewritten("xlsx", BOOK, "text", convert=lambda _: ["a" * 40_000])
    monkeypatch.setattr(package, "MOST_XML", 10)
    with pytest.raises(InputError, match="save the sheet as CSV"):
        rewritten("xlsx", BOOK, "text")


def test_a_workbook_with_macros_keeps_its_ending(tmp_path, shout):
    (tmp_path / "a.xlsm").write_bytes(BOOK)
    with pytest.raises(InputError, match=r"keep \.xlsm"):
        rewrite_file(tmp_path / "a.xlsm", tmp_path / "b.xlsx", shout, "xlsx", [Column("text")])


def test_pairs_words_and_messages_may_be_workbooks(tmp_path):
    path = tmp_path / "a.xlsx"
    rows = [["", "Zevgaria"], ["", "Greek", "Greeklish", "count"], ["", "έλα", "ela", 3]]
    path.write_bytes(made(about=[["odigies"]], pairs=rows))
    assert [x[:4] for x in read_pairs(path)] == [("ela", ("έλα",), 3, 3)]
    assert [x[:2] for x in read_messages(path, "αβ")] == [("ela", "έλα")]
    assert [x.typed for x in read_messages(path, "αβ", column="greeklish")] == ["ela"]
    path.write_bytes(made(a=[["Ζαζά"], ["thx", "ευχαριστώ"]], empty=[]))
    assert [x[:2] for x in read_listed_words(path)] == [("Ζαζά", ""), ("ευχαριστώ", "thx")]
    path.write_bytes(made(a=rows, b=rows))
    with pytest.raises(InputError, match="the sheets 'a', 'b' could each be the table"):
        read_pairs(path)
