import pytest


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("missing.txt", "'missing.txt' does not exist"),
        ("a.txt -t ela", "either files or --text"),
        ("a.csv", "name one with --column"),
        ("a.csv --column text --nbest 2", "for plain text only"),
        ("a.csv --column a --column b --into c", "one --into for each --column"),
        ("a.csv a.csv --column text", "give -o a folder/"),
        ("a.csv --column text -o b.parquet", "promises Parquet"),
        ("a.csv --column text -o b.jsonl", "b.jsonl would hold csv"),
        ("a.csv --column text -o b.xlsx", "promises a workbook"),
        ("a.xlsx --column text", "from a file to a file"),
        ("a.xlsx --column text -o b.csv", "b.csv would hold xlsx"),
        ("a.ods --column text", "save it as .xlsx or CSV"),
        ("a.docx", "is a document (.docx)"),
        ("a.po", "--input-format text"),
        ("a.txt --no-header", "--no-header needs --column"),
        ("a.json --column 1 --no-header", "only csv, tsv, xlsx"),
        ("a.txt sub/a.txt -o out/", "would both go to"),
        ("--column text --input-format parquet", "from a file to a file"),
        ("-t ela --nbest 101", "1<=x<=100"),
    ],
)
def test_options_that_cannot_work_are_refused(refused, save, arguments, message):
    for name in ("a.txt", "sub/a.txt", "a.csv", "a.xlsx", "a.ods", "a.docx", "a.po", "a.json"):
        save(name, "text\nela\n")
    assert message in refused("convert", *arguments.split())


def test_a_refused_format_may_be_read_as_text(g2g, save):
    save("a.po", "kalimera\n")
    assert g2g("convert", "a.po", "--input-format", "text").stdout == "Καλημέρα\n"


def test_a_whatsapp_export_is_told_by_its_first_line(g2g, refused, save):
    save("chat.txt", "12/03/24, 10:16 - kalimera: kalimera\n")
    assert g2g("convert", "chat.txt").stdout == "12/03/24, 10:16 - kalimera: Καλημέρα\n"
    assert "kalimera" not in g2g("convert", "chat.txt", "--input-format", "text").stdout
    assert "give -o a folder/" in refused("convert", "chat.txt", "chat.txt")


def test_a_tag_inside_a_word_does_not_split_it(g2g, save):
    save("a.html", "<p><b>th</b>elo ena\n<i>potiri</i> ne<u>ro</u></p>")
    assert g2g("convert", "a.html").stdout == "<p><b>Θ</b>έλω ένα\n<i>ποτήρι</i> νε<u>ρό</u></p>"
