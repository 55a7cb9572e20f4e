import pytest

from g2g_ngram.files.formats.delimited.formulas import is_formula


@pytest.mark.parametrize(
    "cell",
    [
        "=A1",
        " =$B$2 * 3",
        "=price*amount",
        '=IF(a1>0; "ela re!"; "ti les?")',
        "=VLOOKUP(A2, 'My sheet'!A:B, 2, FALSE)",
        "=Sheet1!A1",
        "=SUM(Sales[Net price])",
        "=SUM(Sales[[#All],[Net]])",
        "=IFERROR(A1,#N/A)",
        "=SUM(#REF!)",
        "+SUM(A:A)",
        "-sum(a1:a2)",
        "@SUM(1,2)",
        "+A1+B1",
        "=cmd|' /C calc'!A0",
        "-2+3+cmd|' /C calc'!A0",
    ],
)
def test_formulas(cell):
    assert is_formula(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "@nikos ela | pame!",
        "- ela re | ti les!",
        "-ela|pame!ok",
        "@nikos(o filos) kalimera",
        "@nikos(filos)",
        "@nikos(23) ela",
        "+ena(akoma)",
        "-kala(?)",
        "=) A4 xarti",
        "=ela(re) ti les",
        "=D",
        "=( krima",
        "=> pame",
        '-"ela" eipe',
        "sum(a1:a2)",
    ],
)
def test_chat(cell):
    assert not is_formula(cell)
