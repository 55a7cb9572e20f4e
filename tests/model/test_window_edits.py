"""Users' rules for windows of several units, and with classes in their contexts."""

from itertools import pairwise

import pytest

import g2g_ngram
from g2g_ngram import InputError
from g2g_ngram.explain import align_words, export_rules, find_rules
from g2g_ngram.explain.views.rules import rules_report

HEADER = "typed\tstandard\tbefore\tafter\tprobability\n"
LI = (("l", "λ"), ("i", "η"))


@pytest.fixture
def edited(windowed, tmp_path):
    def load(text):
        (tmp_path / "rules.tsv").write_text(text, "utf-8")
        return g2g_ngram.load(windowed.folder.path, rules=tmp_path / "rules.tsv")

    return load


def steps(model, typed, text):
    return [step for x in model.candidates(typed) if x.text == text for step in x.rules]


@pytest.mark.parametrize("sides", ["li\tλη", "l·i\tλ·η", "L·I\tλ·ή"])
@pytest.mark.parametrize("probability", ["0", "0.000001"])
def test_a_window_changes_the_conversion(windowed, edited, sides, probability):
    assert windowed.convert("i poli") == "Η πόλη"
    model = edited(f"{HEADER}{sides}\t\t\t{probability}")
    assert model.convert("i poli") == "Η πολύ"
    assert model.convert("i polh") == "Η πόλη"


def test_the_trace_names_the_changed_window(windowed, edited):
    model = edited(f"{HEADER}li\tλη\t\t\t0.05")
    old, new = (steps(x, "kali", "καλή")[3] for x in (windowed, model))
    assert (new.window, new.probability, new.origin[-17:]) == (LI, 0.05, "rules.tsv, line 2")
    assert new.score < old.score
    assert not old.origin


def test_a_forbidden_window_is_in_no_trace(edited):
    used = steps(edited(f"{HEADER}li\tλη\t\t\t0"), "kali", "καλή")
    units = [(step.typed, step.standard) for step in used if step.operation == "rule"]
    assert LI not in pairwise(units)


def test_a_changed_window_replaces_the_longer_ones_that_end_in_it(windowed, edited):
    assert find_rules(windowed, typed="li", context="_$")
    model = edited(f"{HEADER}i\tη\t\t\t0.3")
    [window] = [x for x in find_rules(model, typed="li") if x.units == LI and not x.after]
    assert window.replaced_by.endswith("rules.tsv, line 2")
    [rule] = find_rules(model, source="user")
    assert rule.observed == find_rules(windowed, typed="i", standard="η")[0].observed


@pytest.mark.parametrize("form", ["tsv", "csv"])
def test_an_export_changes_nothing(windowed, edited, form):
    model = edited(export_rules(windowed, find_rules(windowed), form))
    assert find_rules(model) == find_rules(windowed)
    assert model.explain("thalassa kali") == windowed.explain("thalassa kali")


def test_an_export_keeps_the_users_rules(edited):
    model = edited(f"{HEADER}li\tλη\t\t\t0.05\nf\tυ\tV\tvoiceless\t0.9")
    again = edited(export_rules(model, find_rules(model)))
    found = [[x[:6] for x in find_rules(y, source="user")] for y in (model, again)]
    assert found[0] == found[1]
    assert found[0][0][:4] == ("f", "υ", "V", "[voiceless]")


@pytest.mark.parametrize(
    ("before", "after", "inside", "outside"),
    [
        ("V", "V", ("odoma", "όνομα"), ("dero", "νερό")),
        ("#", "[front]C", ("dero", "νερό"), ("odoma", "όνομα")),
        ("", "[αο]", ("odoma", "όνομα"), ("dero", "νερό")),
    ],
)
def test_a_rule_with_classes_holds_only_there(edited, before, after, inside, outside):
    model = edited(f"{HEADER}d\tν\t{before}\t{after}\t0.9")
    [step] = [x for x in steps(model, *inside) if (x.typed, x.standard) == ("d", "ν")]
    assert (step.after, step.probability) == (after, 0.9)
    assert not [x for x in steps(model, *outside) if x.origin]
    assert not align_words(model, *inside).gaps


@pytest.mark.parametrize("order", [1, -1])
def test_a_letter_wins_over_its_class(edited, order):
    model = edited(HEADER + "\n".join(["d\tν\t\tε\t0.2", "d\tν\t\tV\t0.9"][::order]))
    found = [steps(model, *pair) for pair in (("dero", "νερό"), ("odoma", "όνομα"))]
    assert [x.probability for used in found for x in used if x.origin] == [0.2, 0.9]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("d\tν\t\t[dental]", "'dental' is no standard letter and no class"),
        ("d\tν\tVCV", "at most 2 letters or classes"),
        ("l^i\tλη", "can only stand before the typed letters"),
        ("l·i$\tλ·η\t\tV", "leave `after` empty"),
        ("^z·z\tζ·ζ", "has no window z·z → ζ·ζ in the context"),
        ("l·i\tλη", "the same number of units"),
        ("z·z\tζ·ζ", "has no window z·z → ζ·ζ"),
        ("li\tλη\tV\t\t0", "has no window li → λη in the context V_"),
    ],
)
def test_a_bad_rule_is_refused_by_line(edited, row, cause):
    with pytest.raises(InputError, match=f"rules.tsv, line 2: .*{cause}"):
        edited(HEADER + row)


@pytest.mark.parametrize(
    ("rows", "after", "line"),
    [
        ("l\tλ\t\t\t0", "", "2"),
        ("l\tλ\t\t[front]\t0", "", "2"),
        ("l\tλ\t\t[back]\t0", "", ""),
        ("l\tλ\t\t\t0.3", "", ""),
        ("l\tλ\t\t\t0\nl\tλ\tα\t\t0.5", "", ""),
        ("i\tη\tλ\t\t0.3", "", "2"),
        ("i\tη\t\t$\t0", "", ""),
        ("i\tη\t\t$\t0", "$", "2"),
        ("l·i\tλ·η\t\t\t0", "", ""),
        ("d\tν\t\t\t0.1\nl·i\tλ·η\t\t\t0", "$", "3"),
    ],
)
def test_a_window_that_applies_nowhere_is_marked(edited, rows, after, line):
    model = edited(HEADER + rows)
    [window] = [x for x in find_rules(model, typed="li") if (x.units, x.after) == (LI, after)]
    assert window.replaced_by.rpartition("rules.tsv, line ")[2] == line
    assert ("replaced" in rules_report([window]).blocks[0].rows[0]) == bool(line)
    again = edited(export_rules(model, find_rules(model)))
    for typed in ("poli", "kali", "oli"):
        scores = [[(x.text, x.score) for x in y.candidates(typed)] for y in (model, again)]
        assert scores[0] == scores[1]


@pytest.mark.parametrize(
    ("sides", "units"), [("l·i$\tλ·η", LI), ("li$\tλη", LI), ("i$\tη", LI[1:])]
)
def test_a_window_is_read_as_it_is_printed(edited, sides, units):
    [rule] = find_rules(edited(f"{HEADER}{sides}\t\t\t0.01"), source="user")
    assert (rule.units, rule.after, rule.probability) == (units, "$", 0.01)


def test_an_edge_on_a_new_unit_is_its_context(edited):
    [rule] = find_rules(edited(f"{HEADER}^d\tν"), source="user")
    assert rule[:4] == ("d", "ν", "^", "")


def test_an_edge_that_is_a_letter_stays_one(train_on):
    model = train_on({"mapping": "typed\tstandard\n$\tش\nm\tم\ns\tس\n", "corpus": "شمس\n"})
    [rule] = find_rules(model.edited(rules=[("s$", "ش")]), source="user")
    assert rule[:4] == ("s$", "ش", "", "")
