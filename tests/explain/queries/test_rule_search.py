import json

import pytest

from g2g_ngram import InputError
from g2g_ngram.explain import (
    diff_rules,
    export_rules,
    find_rules,
    find_word_rules,
    find_words,
    letter_matrix,
)
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.rules import Rule


def test_both_directions(tiny):
    assert {rule.typed for rule in find_rules(tiny, standard="Ώ")} == {"o", "w"}
    readings = find_rules(tiny, typed="o", context="none")
    assert [rule.standard for rule in readings] == ["ο", "ω"]
    assert sum(rule.reverse for rule in readings) == pytest.approx(1)


def test_sources(tiny):
    model = tiny.edited(rules=[Rule("b", "β", probability=0.5)])
    sources = {rule[:2]: rule.source for rule in find_rules(model)}
    assert (sources["th", "θ"], sources["v", "β"]) == ("learned", "prior")
    assert [rule.typed for rule in find_rules(model, source="user")] == ["b"]
    assert find_rules(model, standard="β", min_count=1) == []


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("^_", "ab"), ("_ε", "bd"), ("^_ε", "b"), ("ρ", "d"), ("any", "abd"), ("none", "e")],
)
def test_contexts(tiny, pattern, expected):
    contexts = {"a": ("^", ""), "b": ("^", "ε"), "d": ("αρ", "ε$"), "e": ("", "")}
    model = tiny.edited(rules=[Rule(x, "ζ", *at, probability=0.1) for x, at in contexts.items()])
    found = find_rules(model, source="user", context=pattern)
    assert "".join(sorted(rule.typed for rule in found)) == expected


def test_a_style_has_its_own_probabilities(greek):
    visual, phonetic = (
        find_rules(greek, typed="8", standard="θ", style=style) for style in ("visual", "phonetic")
    )
    assert visual[0].probability == visual[0].styles["visual"] > phonetic[0].probability
    with pytest.raises(InputError, match=r"has no style 'x'; it has: .*visual"):
        find_rules(greek, style="x")


def test_the_matrix_holds_each_rule(tiny):
    matrix = letter_matrix(tiny)
    rules = find_rules(tiny, context="none")
    for rule in rules:
        row, column = matrix.standard.index(rule.standard), matrix.typed.index(rule.typed)
        cells = [table[row][column] for table in matrix[2:]]
        assert cells == [rule.times, rule.probability, rule.reverse]
    assert sum(map(sum, matrix.times)) == sum(rule.times for rule in rules)


def test_json_export(tiny):
    [rule] = json.loads(export_rules(tiny, find_rules(tiny, typed="8"), "json"))
    assert (rule["standard"], rule["times"], rule["examples"]) == ("θ", 1, ["8elw θέλω"])


def test_diff(tiny):
    model = tiny.edited(rules=[Rule("b", "β", probability=0.1), Rule("8", "θ", probability=0)])
    old, new = find_rules(tiny), find_rules(model)
    assert [(x.typed, x.old is None, x.new) for x in diff_rules(old, new)] == [
        ("8", False, 0),
        ("b", True, 0.1),
    ]
    assert diff_rules(new, old)[1].new is None
    assert diff_rules(old, old) == []


def test_words_by_prefix(tiny):
    assert [word.word for word in find_words(tiny, "ΠΟΛ")] == ["πολύ", "πόλη"]
    model = tiny.edited([ListedWord("πόλεμος", origin="list, line 1")])
    assert find_words(model, "πολ")[0] == ("πόλεμος", 0, "list, line 1")
    assert find_words(model, "xyz") == []


def test_a_fixed_spelling_replaces_a_word_rule(tiny):
    assert [rule[:3] for rule in find_word_rules(tiny, standard="τιποτα")] == [
        ("tpt", "τίποτα", "short form")
    ]
    model = tiny.edited([ListedWord("όλα", "tpt")])
    assert [rule[:3] for rule in find_word_rules(model, typed="TPT")] == [("tpt", "όλα", "fixed")]
