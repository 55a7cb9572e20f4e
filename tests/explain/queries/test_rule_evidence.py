import csv
import io
import json

import pytest

from g2g_ngram import InputError
from g2g_ngram.explain import diff_rules, export_rules, find_rules, html_page
from g2g_ngram.explain.views.exports import export_changes
from g2g_ngram.explain.views.rules import rules_report
from g2g_ngram.model.rules import MADE_SOURCE

THA = (("th", "θ"), ("a", "α"))


@pytest.mark.parametrize("asked", [{"typed": "tha"}, {"typed": "TH·A"}, {"standard": "θά"}])
def test_a_window_is_found_by_either_side(windowed, asked):
    rule = find_rules(windowed, **asked)[0]
    assert (rule.units, rule.times, rule.words, rule.source) == (THA, 4, 4, "learned")
    assert len(rule.examples) == 3
    assert rule.reverse == pytest.approx(1)


def test_common_windows_come_first(windowed):
    counts = [rule.times for rule in find_rules(windowed) if rule.units]
    assert counts == sorted(counts, reverse=True)


def test_each_source_is_counted_apart_in_both_directions(windowed):
    [rule] = find_rules(windowed, typed="8", standard="θ", context="none")
    assert sorted(seen[1:] for seen in rule.observed) == [(1, 2, 1, 0.5, 1), (2, 6, 2, 1 / 3, 1)]
    assert rule.prior == 0.5 != rule.probability
    assert "2/6" in html_page(rules_report([rule]))
    [row] = csv.DictReader(io.StringIO(export_rules(windowed, [rule])), delimiter="\t")
    source = next(seen.source for seen in rule.observed if seen.times == 2)
    columns = ("count", "of standard", "share", "of typed", "reverse share")
    assert [row[f"{name}:{source}"] for name in columns] == ["2", "6", "0.3333", "2", "1"]
    [record] = json.loads(export_rules(windowed, [rule], "json"))
    assert {seen["standard_times"] for seen in record["observed"]} == {2, 6}


def test_what_the_mapping_typed_is_no_evidence(train_on):
    texts = {"mapping": "typed\tstandard\nt\tτ\na\tα\no\tο\n", "corpus": "το τα ατο τατο οτα\n" * 9}
    model = train_on(texts)
    rules = find_rules(model)
    assert {(x.source, x.times, x.words, x.observed) for x in rules} == {("prior", 0, 0, ())}
    assert MADE_SOURCE not in export_rules(model, rules)


def test_a_context_finds_the_windows_that_show_it(windowed):
    assert find_rules(windowed, typed="th", context="_V")[0].units == THA
    assert find_rules(windowed, typed="a", context="[voiceless]_", standard="α")
    assert find_rules(windowed, typed="th", context="_C") == []
    final = find_rules(windowed, standard="λη", context="_$")
    assert {(rule.typed, rule.after) for rule in final} == {("li", "$")}


def test_a_context_finds_rules_whose_class_it_meets(windowed):
    model = windowed.edited(rules=[("f", "υ", "", "[voiceless]")])
    found = [len(find_rules(model, typed="f", standard="υ", context=x)) for x in ("_τ", "_C", "_δ")]
    assert found == [1, 1, 0]


def test_a_bad_context_is_an_error(windowed):
    with pytest.raises(InputError, match="'X' is no standard letter and no class"):
        find_rules(windowed, context="_X")


def test_a_diff_names_the_window(windowed):
    model = windowed.edited(rules=[("tha", "θα", 0.01)])
    changes = diff_rules(find_rules(windowed), find_rules(model))
    assert (changes[0].units, changes[0].new) == (THA, 0.01)
    assert export_changes(changes).splitlines()[1].endswith("\tth·a\tθ·α")
