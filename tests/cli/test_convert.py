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
        ("a.xlsx --column text", "is a workbook"),
        ("a.txt sub/a.txt -o out/", "would both go to"),
        ("--column text --input-format parquet", "from a file to a file"),
        ("-t ela --nbest 101", "1<=x<=100"),
    ],
)
def test_options_that_cannot_work_are_refused(refused, save, arguments, message):
    for name in ("a.txt", "sub/a.txt", "a.csv", "a.xlsx"):
        save(name, "text\nela\n")
    assert message in refused("convert", *arguments.split())
