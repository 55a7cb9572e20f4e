import pytest

import g2g_ngram
from g2g_ngram import InputError
from g2g_ngram.explain import why_not
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.rules import Rule


@pytest.mark.parametrize(
    ("line", "wanted", "verdict", "says"),
    [
        ("thelo nero", "νερό", "chosen", "is what nero became"),
        ("thelo nero", "θέλω", "case", "it is written Θέλω"),
        ("poli kala", "πόλη", "outranked", "outranked by Πολύ"),
        ("thelo nero", "νερώ", "not in lexicon", "νερώ is not in the lexicon."),
        ("thelo nero", "νέρο", "not in lexicon", "which has νερό"),
        ("i poli", "όλα", "no rule", "No rule allows p → ∅"),
        ("123", "όλα", "copied", "copied"),
    ],
)
def test_verdicts(tiny, line, wanted, verdict, says):
    answer = why_not(tiny, line, wanted)
    assert answer.verdict == verdict
    assert says in answer.message


def test_the_margin_and_its_parts_are_the_lag_of_the_best_line_with_the_word(tiny):
    answer = why_not(tiny, "poli kala", "πόλη")
    lines = tiny.nbest("poli kala", 20)
    lag = lines[0].score - next(x.score for x in lines if x.text.startswith("Πόλη"))
    assert answer.margin == pytest.approx(lag, abs=1e-3)
    assert sum(answer.parts.values()) == pytest.approx(-lag, abs=1e-3)
    assert next(iter(answer.parts.values())) == min(answer.parts.values()) < 0


def test_a_pruned_word_is_scored_by_a_wider_search(tiny):
    model = tiny.edited(rules=[Rule("i", "η", probability=1e-7)])
    answer = why_not(model, "poli kala", "πόλη")
    assert (answer.verdict, next(iter(answer.parts))) == ("pruned", "rules")
    assert answer.margin > 10


def test_the_users_own_edits_are_named(tiny):
    fixed = tiny.edited([ListedWord("πολύ", "poli", "list, line 4")])
    assert why_not(fixed, "i poli", "πόλη").message == "poli is always πολύ, by list, line 4."
    forbidden = tiny.edited(rules=[Rule("i", "η", origin="table, line 2")])
    assert why_not(forbidden, "poli", "πόλη").message == "i → η is forbidden by table, line 2."


def test_the_token_meant_is_the_one_that_lost(tiny):
    line = "i poli ine poli kali"
    assert why_not(tiny, line, "πόλη").start == 11
    assert why_not(tiny, line, "πολύ").start == 2
    assert why_not(tiny, line, "πόλη", at=3).verdict == "chosen"
    assert why_not(tiny, line, "kali").typed == "kali"


@pytest.mark.parametrize(
    ("wanted", "remedy"), [("ζωή", "ζωή"), ("ψυχή", "zoi\tψυχή"), ("nero", "nero")]
)
def test_the_remedy_works(tiny, tmp_path, wanted, remedy):
    line = "thelo nero" if wanted == "nero" else "zoi"
    assert why_not(tiny, line, wanted).remedy == remedy
    (tmp_path / "words").write_bytes(remedy.encode())
    model = g2g_ngram.load(tiny.folder.path, words=tmp_path / "words")
    assert model.convert(line).lower().endswith(wanted)


@pytest.mark.parametrize(
    ("line", "wanted", "at"), [("", "α", None), ("a", " ", None), ("a", "α", 5)]
)
def test_nothing_to_ask_about(tiny, line, wanted, at):
    with pytest.raises(InputError):
        why_not(tiny, line, wanted, at=at)
