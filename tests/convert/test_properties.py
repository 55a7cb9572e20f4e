"""What holds for any text at all."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import g2g_ngram

LINE_END = re.compile(r"\r\n|\r|\n")
PIECES = [
    *("kalimera", "ti", "na", "gia", "afto", "onoma", "mou", "8a", "TO", "Maria", "the", "dn"),
    *(
        "xaxa",
        "aaa",
        "o,ti",
        "καλά",
        "ΌΛΑ",
        "ς",
        "é",
        "\u0301",
        "\u200d",
        "İ",
        "ß",
        "ǅ",
        "你",
        "😀",
    ),
    *("http://", "www.", ".gr", ".txt", "<a x=", "&amp", "3", "10", "x", "D", "\ud83d", "\0"),
    *" \t\n\r\x85\u2028'’.,;:?!@#/\\_-<>()\"",
    *[" "] * 12,
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join)
LINES = TEXTS.map(lambda text: LINE_END.sub(" ", text))
LITERAL = st.booleans()
LONG_LINE = "kalimera, ti kaneis? " * 150 + "poli kala " * 600


@given(TEXTS | st.text(), LITERAL)
def test_each_line_is_converted_alone_and_keeps_its_end(greek, text, literal):
    output = greek.convert(text, literal=literal)
    assert LINE_END.findall(output) == LINE_END.findall(text)
    alone = [greek.convert(line, literal=literal) for line in LINE_END.split(text)]
    assert LINE_END.split(output) == alone


@given(st.lists(TEXTS | st.none() | st.integers()), LITERAL)
def test_a_batch_gives_what_its_texts_give_alone(greek, items, literal):
    alone = [greek.convert(x, literal=literal) if isinstance(x, str) else x for x in items]
    assert greek.convert_many(items, literal=literal) == alone


@given(line=LINES, literal=LITERAL)
@example(line=LONG_LINE, literal=False)
def test_offsets_are_right_and_all_else_is_copied(greek, line, literal):
    result = greek.analyse(line, literal=literal)
    rebuilt, end = "", 0
    for token in result.tokens:
        assert end <= token.start < token.end
        assert not line[end : token.start].strip()
        assert token.typed == line[token.start : token.end]
        assert 0 <= token.confidence <= 1
        if token.language != "typed":
            assert token.output in (token.typed, token.typed.replace("?", "?" if literal else ";"))
        rebuilt += line[end : token.start] + token.output
        end = token.end
    assert rebuilt + line[end:] == result.output == greek.convert(line, literal=literal)


@given(line=LINES, literal=LITERAL)
@example(line=LONG_LINE, literal=False)
def test_json_lines_hold_the_analysis(greek, line, literal):
    [written] = greek.convert_jsonl(line + "\n", literal=literal).splitlines()
    expected = greek.analyse(line, literal=literal).as_dict()
    for token in expected["tokens"]:
        token["confidence"] = pytest.approx(token["confidence"], abs=1e-4)
        token["typed"], token["output"] = map(as_json_reads, (token["typed"], token["output"]))
    expected["output"] = as_json_reads(expected["output"])
    assert json.loads(written.encode()) == expected


def as_json_reads(text):
    """JSON joins two halves of an emoji that Python keeps apart."""
    return json.loads(json.dumps(text))


@given(TEXTS)
def test_json_has_a_line_for_each_line(greek, text):
    lines = text.encode(errors="replace").splitlines()
    assert len(greek.convert_jsonl(text).splitlines()) == len(lines)


@given(line=LINES, literal=LITERAL)
@example(line=LONG_LINE, literal=False)
def test_the_n_best_begin_with_the_output(greek, line, literal):
    readings = greek.nbest(line, 4, literal=literal)
    assert readings[0].text == greek.convert(line, literal=literal)
    assert len({reading.text for reading in readings}) == len(readings) <= 4
    kept = [reading for reading in readings if not reading.pruned]
    for ordered in (kept, readings[1:]):
        assert all(one.score >= other.score for one, other in pairwise(ordered))


@given(LINES, LITERAL)
def test_the_trace_is_of_the_same_search(greek, line, literal):
    result = greek.explain(line, literal=literal)
    assert result.output == greek.convert(line, literal=literal)
    for token in result.tokens:
        assert token.candidates[0].text == token.output
        for candidate in token.candidates:
            assert candidate.pruned or candidate.score <= token.candidates[0].score + 1e-6


@given(LINES)
def test_the_trace_adds_up_to_the_searchs_score(greek, line):
    # After a full stop, the end of the line scores nothing more.
    line += " telos."
    total = sum(sum(token.candidates[0].parts.values()) for token in greek.explain(line).tokens)
    assert total == pytest.approx(greek.nbest(line, 1)[0].score, abs=0.01)


@given(TEXTS, TEXTS, LITERAL)
def test_what_came_before_makes_no_difference(greek, earlier, text, literal):
    greek.convert(earlier + text.swapcase(), literal=literal)
    greek.convert(text, literal=not literal)
    fresh = g2g_ngram.load()
    assert greek.convert_jsonl(text, literal=literal) == fresh.convert_jsonl(text, literal=literal)


GREEK_LETTERS = st.characters(min_codepoint=0x300, max_codepoint=0x3FF)
POLYTONIC_LETTERS = st.characters(min_codepoint=0x1F00, max_codepoint=0x1FFF)


@given(st.text(GREEK_LETTERS | POLYTONIC_LETTERS | st.sampled_from(" .,;?!'38\n")), LITERAL)
def test_greek_passes_through(greek, text, literal):
    assert greek.convert(text, literal=literal) == text


@pytest.mark.parametrize(
    "piece", ["a", "XA", "\0", "\x1b[2J", "α\u0301", "aж", "a.", "@", "<a ", "?", ":", "1.", "a_"]
)
def test_an_endless_token_is_copied(greek, piece):
    text = piece * 100_000
    assert greek.convert(text, literal=True).replace("α", "a") == text.replace("α", "a")


def test_a_very_long_line_is_converted_throughout(greek):
    assert greek.convert("kalimera, ti kaneis? " * 20_000) == "Καλημέρα, τι κάνεις; " * 20_000
