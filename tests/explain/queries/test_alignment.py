import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram import InputError
from g2g_ngram.explain import align_words, alignment_report, html_page
from g2g_ngram.explain.views.serialize import as_json
from g2g_ngram.model.rules import Rule


def test_a_digraph_is_one_step(tiny):
    alignment = align_words(tiny, "Thelei", "θέλει")
    assert [step.typed for step in alignment.steps if step.typed] == ["th", "e", "l", "ei"]
    assert alignment.path == [(0, 0), (2, 1), (3, 2), (4, 3), (6, 5)]
    assert (alignment.gaps, alignment.problem) == ([], "")


@pytest.mark.parametrize(
    ("typed", "standard", "operation"),
    [
        ("nebo", "νερό", "wrong letter"),
        ("neo", "νερό", "missing letter"),
        ("nerob", "νερό", "extra letter"),
        ("nerro", "νερό", "extra letter"),
        ("nerooo", "νερό", "stretch"),
        ("tonero", "το νερό", "split"),
        ("ne ro", "νερό", "join"),
    ],
)
def test_what_no_rule_covers(tiny, typed, standard, operation):
    steps = align_words(tiny, typed, standard).steps
    assert {step.operation for step in steps} - {"word end"} == {"rule", operation}


def test_the_longest_window_that_is_a_rule_fires(greek):
    alignment = align_words(greek, "kalimera", "καλημέρα")
    for number, step in enumerate(alignment.steps):
        rules = [x for x in alignment.windows if x.step == number and x.probability is not None]
        assert [x.fired for x in rules] == [False] * (len(rules) - 1) + [True]
        assert (rules[-1].units, rules[-1].probability) == (step.window, step.probability)
    assert max(len(step.window) for step in alignment.steps) > 2


def test_a_users_rule_fires_in_place_of_the_windows(tiny):
    model = tiny.edited(rules=[Rule("r", "ρ", "ε", "ο", probability=0.25)])
    windows = [window for window in align_words(model, "nero", "νερό").windows if window.step == 2]
    assert [window[3:6] for window in windows if window.fired] == [("ε", "ο", 0.25)]


def test_neighbouring_gaps_are_named_together(tiny):
    assert align_words(tiny, "nero", "νερότσ").problem.endswith(" No rule allows ∅ → τσ.")


def test_a_forbidden_unit_is_named_and_the_json_stays_valid(tiny):
    model = tiny.edited(rules=[Rule("r", "ρ", origin="table, line 2")])
    alignment = align_words(model, "nero", "νερό")
    assert "r → ρ is forbidden by table, line 2." in alignment.problem
    assert "Infinity" not in as_json(alignment)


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


@pytest.mark.parametrize(
    ("typed", "standard", "says"),
    [
        ("kalimeraaaa", "καλημέρα", "25 for each letter that is repeated"),
        ("kalaa", "καλά", "25 for each letter that is repeated"),
        ("kalimera", "καλή μέρα", "7 for a space"),
        ("kali mera", "καλημέρα", "7 for a space"),
        ("2o", "2ο", "25 for a digit, quote"),
        ('"ela"', "«έλα»", "25 for a digit, quote"),
    ],
)
def test_a_charge_that_only_the_grid_makes_is_explained_above_it(greek, typed, standard, says):
    alignment = align_words(greek, typed, standard)
    assert says in alignment.note
    page = html_page(alignment_report(alignment))
    assert page.index(says) < page.index("the least cost to each cell")


@pytest.mark.parametrize(("typed", "standard"), [("kalla", "καλά"), ("kali mera", "καλή μέρα")])
def test_a_path_of_rules_needs_no_note(greek, typed, standard):
    assert align_words(greek, typed, standard).note == ""


@pytest.mark.parametrize("typed", ["nero!!!", "nerobbb"])
def test_a_run_that_stands_for_no_letter_is_no_stretch(tiny, typed):
    alignment = align_words(tiny, typed, "νερό")
    assert (len(alignment.gaps), alignment.note) == (3, "")
