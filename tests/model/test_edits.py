"""--words and --rules, on the tiny model."""

import csv
import io

import pytest

import g2g_ngram
from g2g_ngram import InputError
from g2g_ngram.explain import export_rules, find_rules
from g2g_ngram.model.edits import ListedWord

HEADER = "typed\tstandard\tbefore\tafter\tprobability\n"


@pytest.fixture
def edited(tiny, tmp_path):
    def load(model=tiny, **texts):
        for option, text in texts.items():
            (tmp_path / f"{option}.txt").write_bytes(text.encode())
        return g2g_ngram.load(model.folder.path, **{x: tmp_path / f"{x}.txt" for x in texts})

    return load


def winner(model, word):
    return model.candidates(word)[0]


def units_used(model, word):
    return {step_unit(step) for candidate in model.candidates(word) for step in candidate.rules}


def step_unit(step):
    return (step.typed, step.standard) if step.operation == "rule" else None


def test_a_listed_word_beats_a_guess_and_the_trace_names_its_line(tiny, edited):
    model = edited(words="λύση\n\nζωή\n")
    assert winner(tiny, "zoi").source != "lexicon"
    assert model.convert("i zoi") == "Η ζωή"
    assert winner(model, "zoi").source == "listed"
    assert winner(model, "zoi").origin.endswith("words.txt, line 3")
    assert model.knows("Ζωή")
    assert not tiny.knows("ζωή")


@pytest.mark.parametrize(
    ("listed", "typed", "expected"),
    [
        ("Ζωή", "i zoi", "Η Ζωή"),
        ("ΔΕΗ", "i dei", "Η ΔΕΗ"),
        ("ζωή", "I ZOI", "Η ΖΩΗ"),
        ("ζωή\t12", "i zwh", "Η ζωή"),
        ("ζωη\u0301", "i zoi", "Η ζωή"),
        ("zz\tνερό και ψωμί", "thelo zz", "Θέλω νερό και ψωμί"),
        ("poli\tπόλη", "POLI KALA", "ΠΟΛΗ ΚΑΛΑ"),
        ("poli\tπολύ\nPoli\tπόλη", "ine poli kala", "Είναι πόλη καλά"),
        ("tpt\tόλα\ta note", "thelo tpt", "Θέλω όλα"),
        ("nero", "thelo nero Nero", "Θέλω nero Nero"),
        ("nero\tnero", "thelo nero", "Θέλω nero"),
        ("# nero and psomi\nζωή", "thelo nero", "Θέλω νερό"),
        ("Μεγάλη Ζωή", "i megali zoi", "Η μεγάλη Ζωή"),
        ("\ufeffstandard,typed\r\nπόλη,poli\r\n", "poli kala", "Πόλη καλά"),
        ("", "poli kala", "Πολύ καλά"),
        ("Poli Kala", "thelo Poli Kala, poli kala", "Θέλω Poli Kala, πολύ καλά"),
        ("Poli Kala", "Poli Kalaaa", "Πολύ Καλάαα"),
        ("Poli Kala\nPoli Kala ine", "Poli Kala ine nero", "Poli Kala ine νερό"),
        ("Tpt.\tΤπτ.", "thelo Tpt. nero tpt", "Θέλω Τπτ. νερό τίποτα"),
        ("i/o", "i poli i/o", "Η πόλη i/o"),
        ("(nero)", "nero (nero)", "Νερό (nero)"),
        ("po li\tπόλη", "po li kala", "Πόλη καλά"),
        ("kala\tόλα", "https://kala.gr kala", "https://kala.gr όλα"),
        ("kg\tκιλά", "thelo 2 kg", "Θέλω 2 κιλά"),
        ("N/A\tτίποτα", "thelo N/A", "Θέλω τίποτα"),
        ("Ζωή nero", "i zoi, nero", "Η Ζωή, νερό"),
    ],
)
def test_what_a_line_of_a_word_list_does(edited, listed, typed, expected):
    assert edited(words=listed).convert(typed) == expected


def test_a_fixed_spelling_holds_in_literal_mode_and_names_its_line(edited):
    model = edited(words="ζωή\npoli\tπόλη\n")
    [candidate] = model.candidates("poli")
    assert candidate.text == "πόλη"
    assert candidate.origin == candidate.rules[0].origin
    assert candidate.origin.endswith("words.txt, line 2")


def test_words_that_differ_by_accent_keep_their_own_lines(edited):
    candidates = edited(words="ζωή\nζώη\n").candidates("zwh")
    assert {x.text: x.origin[-1] for x in candidates if x.origin} == {"ζωή": "1", "ζώη": "2"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ζoή", "mixes standard letters with 'o'"),
        ("πόλη\tpoli", "put the typed word first"),
        ("to do " * 11, "at most 64 characters"),
        ("a\t" + "α" * 200, "at most 160 characters"),
    ],
)
def test_a_bad_word_is_refused_by_line(edited, line, cause):
    with pytest.raises(InputError, match=f"words.txt, line 2: .*{cause}"):
        edited(words=f"ζωή\n{line}\n")


def test_editing_leaves_the_first_model_alone(tiny):
    assert tiny.edited([ListedWord("ζωή")]).convert("zoi") == "Ζωή" != tiny.convert("zoi")


def test_an_added_rule_fires_and_the_trace_names_its_line(tiny, edited):
    model = edited(rules="typed\tstandard\nW\tΩ\nh\tλ\n")
    assert ("h", "λ") not in units_used(tiny, "8ehw")
    assert winner(model, "8ehw").text == "θέλω"
    step = winner(model, "8ehw").rules[2]
    assert (step.probability, step.origin[-17:]) == (0.5, "rules.txt, line 3")


@pytest.mark.parametrize(
    ("before", "after", "inside", "outside"),
    [("^", "", "dero", "kadis"), ("", "ε", "dero", "odoma"), ("ο", "ομ", "odoma", "dero")],
)
def test_a_rule_holds_only_in_its_context(edited, before, after, inside, outside):
    added = edited(rules=f"{HEADER}d\tν\t{before}\t{after}\t0.9\n")
    assert ("d", "ν") in map(step_unit, winner(added, inside).rules)
    assert ("d", "ν") not in map(step_unit, winner(added, outside).rules)
    forbidden = edited(rules=f"{HEADER}n\tν\t{before}\t{after}\t0\n")
    inside, outside = inside.replace("d", "n"), outside.replace("d", "n")
    same = [x for x in forbidden.candidates(inside) if x.text == winner(added, inside).text]
    assert ("n", "ν") not in {step_unit(step) for x in same for step in x.rules}
    assert ("n", "ν") in map(step_unit, winner(forbidden, outside).rules)


@pytest.mark.parametrize("row", ["i\tυ\t\t\t0", " i \t ύ \t\t\t0%", "i\tυ\t\t\t1\ni\tυ\t\t\t0"])
def test_a_forbidden_rule_is_used_nowhere(tiny, edited, row):
    assert ("i", "υ") in units_used(tiny, "poli")
    assert ("i", "υ") not in units_used(edited(rules=HEADER + row), "poli")


def test_a_rule_for_a_digit_leaves_numbers_alone(edited):
    assert edited(rules="typed\tstandard\n4\tψ\nq\tθ\n").convert("qelw 4 4wmi") == "Θέλω 4 ψωμί"


def test_a_new_weight_changes_the_winner(tiny, edited):
    assert tiny.convert("poli kala") == "Πολύ καλά"
    assert edited(rules=f"{HEADER}i\tυ\t\t\t0,000001\n").convert("poli kala") == "Πόλη καλά"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("θ\tth", "no standard letter"),
        ("ж\tζ", "has no 'ж'"),
        ("```", "is punctuation"),
        ("th\tθ\t\t\t2", "from 0"),
        ("th\tθ\t$", "can only end `after`"),
        ("th\tθ\tαβγ", "at most 2 letters"),
        ("ththth\tθ", "at most 4 letters"),
    ],
)
def test_a_bad_rule_is_refused_by_line(edited, row, cause):
    with pytest.raises(InputError, match=f"rules.txt, line 2: .*{cause}"):
        edited(rules=HEADER + row)


@pytest.mark.parametrize("form", ["tsv", "csv"])
def test_an_exported_table_changes_nothing(greek, edited, form):
    model = edited(greek, rules=export_rules(greek, find_rules(greek), form))
    line = "8a er8w avrio me tous filous mou, giafto perimene stis 8"
    assert model.contents.rules == greek.contents.rules
    assert model.explain(line) == greek.explain(line)


def resaved(model, change):
    rows = list(csv.DictReader(io.StringIO(export_rules(model, find_rules(model))), delimiter="\t"))
    for row in rows:
        row["probability"] = change(row)
    return "\n".join(map("\t".join, [rows[0], *(row.values() for row in rows)]))


def test_a_spreadsheets_rounding_changes_nothing(greek, edited):
    model = edited(greek, rules=resaved(greek, lambda row: f"{float(row['probability']):.2E}"))
    assert model.contents.rules == greek.contents.rules


def test_one_changed_cell_of_an_export_is_not_undone_by_the_styles(greek, edited):
    def change(row):
        is_meant = list(row.values())[:4] == ["th", "θ", "", ""]
        return "0.001" if is_meant else row["probability"]

    model = edited(greek, rules=resaved(greek, change))
    [rule] = find_rules(model, source="user")
    assert (rule.typed, rule.probability, rule.styles) == ("th", 0.001, {})
    assert [x for x in find_rules(model, typed="th", standard="θ") if not x.replaced_by] == [rule]
