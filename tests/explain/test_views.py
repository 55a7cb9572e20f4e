import doctest
import importlib
import json
import subprocess
import sys
from dataclasses import asdict
from html import escape
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.convert.result import Language, Operation, Source
from g2g_ngram.explain import (
    align_words,
    alignment_report,
    html_page,
    profile,
    profile_report,
    trace_report,
    why_not,
)
from g2g_ngram.labels import window_label
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.rules import Rule
from g2g_ngram.schema import trace

WORDS = "i poli Kalo 8a er8w giafto tpt zz cai Zarkalis post kalimrea elaaa 2 ? , <b> εδώ 😀"
lines = st.lists(
    st.sampled_from(WORDS.split()) | st.text("aeiostnkhx8'K ", max_size=9), max_size=8
).map(" ".join)


@pytest.fixture(scope="module")
def edited(greek):
    words = [ListedWord("Ζαρκαλής"), ListedWord("ζήτω η ζωή", "zz"), ListedWord("post")]
    rules = [Rule("c", "τσ", probability=0.5), Rule("x", "χ", "^"), Rule("h", "", probability=0.1)]
    return greek.edited(words, rules)


@given(lines, st.booleans(), st.booleans())
def test_explain_agrees_with_convert(greek, edited, line, literal, has_edits):
    model = edited if has_edits else greek
    result = model.explain(line, literal=literal)
    assert result.output == model.convert(line, literal=literal)
    for token in json.loads(json.dumps(result.as_dict(), allow_nan=False))["tokens"]:
        scores = [x["score"] for x in token["candidates"] if not x["pruned"]]
        assert token["candidates"][0]["text"] == token["output"]
        assert scores[0] == pytest.approx(max(scores))
        for candidate in token["candidates"]:
            assert all(step["probability"] != 0 for step in candidate["rules"])
    page = html_page(trace_report(result))
    assert all(escape(token.output) in page for token in result.tokens)


@given(lines.filter(str.strip), st.sampled_from(["πόλη", "ή", "γι' αυτό", "post", "ζζζ", "<"]))
def test_why_not_always_points_at_a_token(tiny, line, wanted):
    answer = why_not(tiny, line, wanted)
    assert line[answer.start : answer.end] == answer.typed
    assert (answer.verdict == "chosen") == (answer.output == wanted)


def test_the_page_names_each_window_and_marks_what_is_pruned(greek):
    result = greek.explain("den to kseri kanis")
    page = html_page(trace_report(result))
    windows = [step for step in result.tokens[-1].candidates[0].rules if step.window]
    assert windows
    for step in windows:
        assert window_label(step.window, step.before, step.after) in page
    assert "pruned" in page
    assert "pruned" not in html_page(trace_report(greek.explain(result.typed, pruned=False)))


def test_an_alignment_says_first_that_no_rules_spell_the_pair(tiny):
    first = alignment_report(align_words(tiny, "nebo", "νερό")).blocks[0]
    assert first.startswith("No rules spell νερο as nebo. No rule allows b → ρ.")
    assert alignment_report(align_words(tiny, "nero", "νερό")).blocks[0].title == "Grid"


def test_as_dict_leaves_no_field_out(greek):
    result = greek.explain("ti kaneis?")
    expected = json.loads(json.dumps([asdict(token) for token in result.tokens]))
    assert result.as_dict()["tokens"] == expected
    assert "candidates" not in greek.analyse("ti").as_dict()["tokens"][0]


def test_the_types_of_results_name_the_kernels_cases():
    for public, cases in (
        (Source, trace.Source),
        (Operation, trace.Operation),
        (Language, trace.Language),
    ):
        # The kernels record a word's end beside its steps.
        assert set(get_args(public)) - {"word end"} == {case.public for case in cases}


def test_a_result_shows_as_tables_with_no_further_import():
    code = "import g2g_ngram; print(ascii(g2g_ngram.load().explain('ela')._repr_html_()))"
    assert "<table" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_reports_show_as_tables(tiny):
    for report in (
        trace_report(tiny.explain("nero")),
        alignment_report(align_words(tiny, "nero", "νερό")),
        profile_report(profile(tiny, ["nero"])),
    ):
        assert "<table" in report._repr_html_()


def test_a_notebook_shows_users_text_as_text(tiny):
    model = tiny.edited([ListedWord("<i>ναι</i>", "zz", "<u>list")])
    for result in (model.explain("zz <b>edo</b> &"), model.analyse("zz <b>edo</b> &")):
        shown = result._repr_html_()
        assert "&lt;b&gt;" in shown
        assert "εδώ" in shown
        assert "<i>" not in shown
        assert "<u>" not in shown


@pytest.mark.parametrize("name", ["alignment", "profiles", "rule_search", "why_not"])
def test_the_docstrings_examples(name):
    results = doctest.testmod(importlib.import_module(f"g2g_ngram.explain.queries.{name}"))
    assert results.attempted > results.failed == 0
