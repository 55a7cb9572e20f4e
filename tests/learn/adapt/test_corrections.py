import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

CORRECTED = {
    "mou aresei poli to xorio sas": "Μου αρέσει πόλη το χωριό σας",
    "pame stin elpida avrio?": "Πάμε στην Ελπίδα αύριο;",
    "me to kala den paizw": "Με το kala δεν παίζω",
    "video apo xtes": "video από χτες",
    "discord? giati den vriskw kanenan": "discord; Γιατί δεν βρίσκω κανέναν",
    "ta leme xrnpl file": "Τα λέμε χρόνια πολλά φίλε",
    "phra to iphone apo ton giwrgo": "Πήρα το iPhone από τον γιώργο",
    "den kserw ti les": "Δεν ξέρω, τι λες!",
    "thelo na na pao": "Θέλω να πάω",
    "ela ρε file, eisai kala 😀": "Έλα ρε φίλε, είσαι καλά! 😀",
    "douleuei sto ekpaz twra": "Δουλεύει στο ΕΚΠΑΖ τώρα",
    "mas eipe to souvlatzidikaki tou": "Μας είπε το σουβλατζιδικάκι του",
    "to kouzoulotrapezo espase": "Το κουζουλοτράπεζο έσπασε",
    "poli": "Πόλη",
    "lires": "Λύρες",
}
ELSEWHERE = [
    "einai poli kala",
    "poli kala",
    "kostizei xilies lires",
    "mou aresei poli",
    "i elpida pethainei teleutaia",
    "ola kala me to spiti",
    "eida ton giwrgo kai to video",
    "den kserw ti na kanw",
]


def table(lines):
    return "".join(f"{typed}\t{standard}\n" for typed, standard in lines.items())


def failures(model):
    return {x["typed"]: x for x in model.folder.manifest["adapted"]["failures"]}


@pytest.fixture(scope="module")
def corrected(adapt):
    return adapt("el", pairs=table(CORRECTED))


@pytest.mark.parametrize("typed", CORRECTED)
def test_a_corrected_line_converts_as_corrected(corrected, typed):
    assert corrected.convert(typed) == corrected.explain(typed).output == CORRECTED[typed]


@pytest.mark.parametrize("line", ELSEWHERE)
def test_the_same_words_are_unchanged_elsewhere(greek, corrected, line):
    assert corrected.convert(line) == greek.convert(line)


def test_what_the_base_did_not_know_holds_elsewhere(corrected):
    assert corrected.convert("xrnpl se olous sto ekpaz") == "Χρόνια πολλά σε όλους στο ΕΚΠΑΖ"
    assert corrected.convert("to kouzoulotrapezo mou") == "Το κουζουλοτράπεζό μου"


def test_corrections_survive_a_second_adaptation_unless_it_overrules_them(adapt):
    first = {"ine poli kala": "Είναι πόλη καλά", "thelo nero edo": "Θέλω nero εδώ", "zzz": "Ψωμί"}
    once = adapt(pairs=table(first))
    later = {"thelo nero edo": "Θέλω Νερό εδώ"}
    twice = adapt(once, corpus="Είναι πολύ καλά.\n" * 50, pairs=table(later))
    assert {x: once.convert(x) for x in first} == first
    assert {x: twice.convert(x) for x in first} == first | later
    assert not failures(twice)


def test_lines_that_share_a_phrase_each_keep_their_answer(adapt):
    lines = {
        "edo ine poli kala ola": "Εδώ είναι πόλη καλά όλα",
        "ti ine poli kala edo": "Τι είναι Πολύ καλά εδώ",
        "ine poli kala": "Είναι πολύ καλά",
    }
    model = adapt(pairs=table(lines))
    assert {x: model.convert(x) for x in lines} == lines


def test_a_long_line_is_fixed_in_several_phrases(adapt):
    typed, standard = "thelo nero kai psomi " * 12 + "edo", "Θέλω Νερό και Ψωμί " * 12 + "εδώ"
    assert adapt(pairs=f"{typed}\t{standard}\n").convert(typed) == standard


def test_a_correction_need_not_open_with_a_capital(adapt):
    model = adapt(pairs="thelo nero\tθέλω νερό\n")
    assert model.folder.manifest["adapted"]["phrases"] == len(failures(model)) == 0


def test_what_cannot_be_honoured_is_named(adapt):
    rows = "ine kala\tΕίναι, καλά\nine kala\tΕίναι καλά!\nthelo νερό\tΘέλω ψωμί\nnero\tΝΕΡΟ\n"
    model = adapt(pairs=rows)
    found = {typed: (x["line"], x["reason"].split()[:3]) for typed, x in failures(model).items()}
    assert found == {
        "ine kala": (1, ["another", "line", "corrects"]),
        "thelo νερό": (3, ["it", "changes", "what"]),
        "nero": (4, ["it", "would", "change"]),
    }
    assert model.convert("thelo nero") == "Θέλω νερό"


WORDS = {"thelo": "θέλω", "nero": "νερό", "poli": "πόλη", "Maria": "Μαρία", "EDO": "εδώ"}
WORDS |= {"qq": "και ψωμί", "mail": "mail", "5": "5", "😀": "😀", "a.gr": "a.gr", "s'": "σ'"}
MARKS = st.sampled_from([" ", " ", " ", ", ", ". ", "? ", "-", "  ", " (", '" '])
PIECES = st.tuples(st.sampled_from(sorted(WORDS)), st.sampled_from([str, str.title]), MARKS, MARKS)


@settings(max_examples=25)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=6), min_size=1, max_size=3))
def test_any_correction_is_honoured_or_named(adapt, lines):
    pairs = {"ine kala": "Είναι καλά"}
    for pieces in lines:
        typed = "".join(word + mark for word, _, mark, _ in pieces).strip()
        standard = "".join(case(WORDS[word]) + mark for word, case, _, mark in pieces).strip()
        pairs[f"kala {typed}"] = f"Καλά {standard}"
    model = adapt(pairs=table(pairs))
    for typed, standard in pairs.items():
        assert model.convert(typed).lower() == standard.lower() or typed in failures(model)


def test_corrections_hold_beside_a_word_list(corrected):
    listed = corrected.edited([("thx", "ευχαριστώ")])
    assert {x: listed.convert(x) for x in CORRECTED} == CORRECTED
    assert listed.convert("thx") == "Ευχαριστώ"
