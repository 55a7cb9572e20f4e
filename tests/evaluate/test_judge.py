import pytest

from g2g_ngram.convert.result import Result, Token
from g2g_ngram.evaluate.judge import calibration_error, token_verdicts


def result_of(marked, confidence=1.0):
    """A result whose tokens are set apart by bars."""
    outputs = [part.strip() for part in marked.split("|")]
    tokens = [Token(0, 0, "", output, confidence, "typed") for output in outputs]
    return Result("", marked.replace("|", ""), tokens)


@pytest.mark.parametrize(
    "output, reference, expected",
    [
        ("Πού |πας|;", "Πού πας;", [True, True, True]),
        ("Που |πας|;", "Πού πας", [False, True, False]),
        ("έλα |εδώ", "έλα, εδώ!", [True, True]),
        ("γι' αυτό |ήρθα", "γι' αυτό ήρθα", [True, True]),
        ("γι' αυτό |ήρθα", "γι' αυτά ήρθα", [False, True]),
        ("ό |τι |θες", "ότι θες", [False, False, True]),
        ("ναι |ναι", "ναι", [True, False]),
        ("2|ος", "2ος", [True, True]),
        ("কি |বই", "কী বই", [False, True]),
    ],
)
def test_verdicts(output, reference, expected):
    assert token_verdicts(result_of(output), reference) == expected


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    references = [["α β γ χ"]]
    assert calibration_error([result_of("α |β |γ |δ", 0.75)], references) == 0
    assert calibration_error([result_of("α |β |γ |δ", 1.0)], references) == 0.25


def test_too_much_and_too_little_confidence_do_not_cancel():
    results = [result_of("α", 0.25), result_of("β", 0.75)]
    assert calibration_error(results, [["α"], ["χ"]]) == 0.75
