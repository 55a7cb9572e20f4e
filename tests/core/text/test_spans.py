"""The automaton against Python's `re`, run on the same patterns."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.spans.compiler import Pattern, compile_patterns, read_patterns

PATTERNS = read_patterns()
PIECES = [
    *("kala", "a", "x", "n", "K", "II", "de", "gr", "txt", "kg", "EUR", "code", "b", "3", "10"),
    *("α", "www", "://", "<a ", "{{", "}}", "Ctrl", *" " * 6, *".,:;/\\_-+=<>()[]{}%$#@&~^`\"'"),
]
LINES = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


def holds(expression, text):
    return re.search(expression, text, re.VERBOSE) is not None


def matches(row, line, start, end):
    before, after = "\n" + line[:start], line[end:] + "\n"
    return (
        holds(rf"\A(?:{row.pattern})\Z", line[start:end])
        and holds(rf"(?:{row.before})\Z", before)
        and holds(rf"\A(?:{row.after})", after)
        and not (row.not_before and holds(rf"(?:{row.not_before})\Z", before))
        and not (row.not_after and holds(rf"\A(?:{row.not_after})", after))
    )


def longest(line, start):
    for end in range(len(line), start, -1):
        for row in PATTERNS:
            if matches(row, line, start, end):
                return row, end
    return None, start


@given(LINES)
def test_each_token_is_the_longest_span_at_its_start(tiny, line):
    contested_end = 0
    for token in tiny.explain(line).tokens:
        row, end = longest(line, token.start)
        winner = token.candidates[0]
        if token.start < contested_end or (row and "*?" in row.pattern):
            continue
        if row and row.cost:
            contested_end = end
            assert winner.reason in ("", row.reason)
        elif row:
            assert (winner.reason, token.end) == (row.reason, end)
        else:
            assert not winner.reason


def test_a_lazy_repeat_ends_at_its_first_match(tiny):
    line = "<code>nero</code> nero <code>nero</code> {{ a b }} nero {{ a b }}"
    assert tiny.convert(line) == line.replace(" nero ", " νερό ")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [(r"a(?=b)", "`before` or `after`"), ("ж", "only characters of Latin-1")],
)
def test_what_the_automaton_cannot_do_is_refused(expression, cause):
    with pytest.raises(ValueError, match=cause):
        compile_patterns([Pattern("a test", expression)])
