"""Telling a spreadsheet's formulas from chat, which also starts with `@`, `-`, `+` or `=`."""

import re

SIGNS = ("=", "+", "-", "@")
# As in =cmd|'/c calc'!A0.
PROGRAM_LINK = re.compile(r"[\w.]\|\s*(?:'[^']*'\s*!\w|[\w.]+![A-Z]+\d)")
# Strings, the names of sheets, the columns of tables, and errors such as #N/A.
LITERAL = re.compile(
    r""""[^"]*"|(?:'[^']*'|\b\w+)!(?=\$?[A-Z])|\w*\[(?:[^][]|\[[^][]*\])*\]|#[A-Z/0]+[!?]?"""
)
# Two operands with no operator between them, or the marks of a sentence.
PROSE = re.compile(r"[\w)]\s+\w|\)\w|[!?|]|[.,;:]$")
CALL = re.compile(r"\b[A-Za-z][\w.]*\(")
CELL = re.compile(r"\b[A-Z]{1,3}\$?\d+\b")
OPERATION = re.compile(r"[\w)]\s*[-+*/^&<>=]+\s*[\w(]")
NAME = re.compile(r"\b(?![A-Za-z]{1,3}\$?\d+\b|[A-Z]{1,3}:|(?<=:)[A-Z]{1,3}\b)[^\W\d]")


def is_formula(text: str) -> bool:
    """Whether a cell has the grammar of a formula, and not only its first sign.

    >>> is_formula("@SUM(A1:A2)"), is_formula("@nikos(o filos) ela")
    (True, False)
    """
    text = text.strip()
    if not text.startswith(SIGNS):
        return False
    if PROGRAM_LINK.search(text):
        return True
    code = LITERAL.sub(lambda found: "" if found[0].endswith("!") else "0", text[1:])
    if PROSE.search(code) or code.count("(") != code.count(")"):
        return False
    computes = bool(CALL.search(code) or CELL.search(code))
    if text.startswith("="):
        return computes or bool(OPERATION.search(code))
    # After the other signs, a word is far likelier to be chat than the name of a range.
    return computes and not NAME.search(CALL.sub("(", code))


def without_new_formula(text: str, output: str, in_place: bool) -> str:
    """A formula is not converted. Where a new one would appear, an apostrophe makes it text."""
    start = output.lstrip()[:1]
    if start not in SIGNS:
        return output
    if is_formula(text):
        return text if in_place else "'" + text
    began_so = text.lstrip().startswith(start) and (in_place or start != "=")
    return output if began_so and not is_formula(output) else "'" + output
