import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram import InputError
from g2g_ngram.explain import align_words
from g2g_ngram.model.rules import Rule


def test_a_digraph_is_one_step(tiny):
    alignment = align_words(tiny, "Thelei", "θέλει")
    assert [step.typed for step in alignment.steps] == ["th", "e", "l", "ei"]
    assert alignment.path == [(0, 0), (2, 1), (3, 2), (4, 3), (6, 5)]
    assert alignment.gaps == []


@pytest.mark.parametrize(
    ("typed", "standard", "operation"),
    [
        ("nebo", "νερό", "wrong letter"),
        ("neo", "νερό", "missing letter"),
        ("nerob", "νερό", "extra letter"),
        ("nerooo", "νερό", "stretch"),
        ("tonero", "το νερό", "split"),
        ("ne ro", "νερό", "join"),
    ],
)
def test_what_no_rule_covers(tiny, typed, standard, operation):
    steps = align_words(tiny, typed, standard).steps
    assert {step.operation for step in steps} == {"rule", operation}


def test_the_longest_window_that_is_a_rule_fires(tiny):
    model = tiny.edited(rules=[Rule("r", "ρ", "ε", "ο", probability=0.25)])
    windows = [window for window in align_words(model, "nero", "νερό").windows if window.step == 2]
    contexts = [f"{window.before}_{window.after}" for window in windows]
    assert contexts == ["_", "_ο", "ε_ο", "νε_ο", "νε_ο$"]
    assert [window[3:6] for window in windows if window.fired] == [("ε", "ο", 0.25)]


def test_the_rules_are_those_of_the_trace(greek):
    for typed in ("tha", "thalassa", "efxaristo", "3ypnhsa"):
        winner = greek.candidates(typed)[0]
        assert align_words(greek, typed, winner.text).steps == list(winner.rules)


@given(st.text("athie8'ж", min_size=1, max_size=9), st.text("αθιετηq'", min_size=1, max_size=9))
def test_a_path_reads_both_words_at_rising_cost(tiny, typed, standard):
    alignment = align_words(tiny, typed, standard)
    assert "".join(step.typed for step in alignment.steps) == typed
    assert "".join(step.standard for step in alignment.steps) == standard
    costs = [alignment.grid[row][column] for row, column in alignment.path]
    assert costs == pytest.approx(sorted(costs))
    assert costs[-1] == alignment.cost


@pytest.mark.parametrize("typed", ["", " ", "a" * 65, "a\0"])
def test_limits(tiny, typed):
    with pytest.raises(InputError, match="from 1 to 64 letters"):
        align_words(tiny, typed, "α")
