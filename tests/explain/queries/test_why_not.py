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
        ("poli", "όλα", "no rule", "No rule allows p → ∅"),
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
    ("line", "wanted", "remedy", "output"),
    [
        ("zoi", "ζωή", "ζωή", "Ζωή"),
        ("zoi", "ψυχή", "zoi\tψυχή", "Ψυχή"),
        ("zoi kai zoi", "ζωή", "ζωή", "Ζωή και ζωή"),
        # The other uses of a common word are left as they are.
        ("thelo nero", "nero", "thelo nero\tθέλω nero", "Θέλω nero"),
        ("poli kala", "πόλη", "poli kala\tπόλη καλά", "Πόλη καλά"),
        ("poli kala", "ΠΟΛΗ", "poli kala\tπόλη καλά", "Πόλη καλά"),
        ("POLI KALA", "νερό", "POLI KALA\tΝΕΡΟ ΚΑΛΑ", "ΝΕΡΟ ΚΑΛΑ"),
    ],
)
def test_the_remedy_works(tiny, tmp_path, line, wanted, remedy, output):
    answer = why_not(tiny, line, wanted, at=None if wanted == "nero" else 0)
    assert (answer.remedy, answer.caution) == (remedy, "")
    (tmp_path / "words").write_bytes(remedy.encode())
    assert g2g_ngram.load(tiny.folder.path, words=tmp_path / "words").convert(line) == output


def test_a_remedy_for_a_common_word_alone_comes_with_a_caution(tiny):
    answer = why_not(tiny, "poli", "νερό")
    assert answer.remedy == "poli\tνερό"
    assert "may change every poli" in answer.caution


@pytest.mark.parametrize(
    ("line", "wanted", "verdict", "says"),
    [
        ("poli kalo", "ΠΟΛΥ", "case", "where it is typed in capitals"),
        ("POLI KALO", "πολύ", "case", "all capitals, as typed"),
        ("o daskalos mou", "δάσκαλός", "chosen", ""),
        ("o daskalos mou", "δάσκαλος", "second accent", "μου was read as an enclitic"),
        ("o daskalos irthe", "δάσκαλός", "second accent", "ήρθε was not read as one"),
        ("o daskalos", "δάσκαλός", "second accent", "no word follows it"),
        ("s'agapo", "αγαπώ", "chosen", "Σ' αγαπώ"),
        ("thelo nero", "«νερό».", "chosen", ""),
        ("ti kaneis?", "?", "copied", "unless you ask to keep punctuation"),
        ("καλο einai", "καλό", "copied", "in standard letters already"),
        ("elaaaa", "έλα", "no rule", "typed repeatedly"),
    ],
)
def test_what_the_writing_of_a_word_does_is_no_fault_of_the_lexicon(
    greek, line, wanted, verdict, says
):
    answer = why_not(greek, line, wanted)
    assert answer.verdict == verdict
    assert says in answer.message


def test_capitals_are_not_put_on_a_known_word_for_good(greek):
    assert why_not(greek, "poli kalo", "ΠΟΛΥ").remedy == ""


def test_two_tokens_can_be_asked_for_as_one_word(greek):
    answer = why_not(greek, "mia kali mera", "καλημέρα")
    assert (answer.typed, answer.remedy) == ("kali mera", "kali mera\tκαλημέρα")
    assert answer.verdict in ("pruned", "outranked")
    assert answer.margin is not None


def test_of_several_words_the_wrong_one_is_explained(tiny):
    assert why_not(tiny, "thelo nero", "θέλω νερώ").message == "νερώ is not in the lexicon."


def test_an_abbreviation_that_was_kept_is_named(greek):
    assert "keep abbreviations" in why_not(greek, "tpt", "τίποτα", literal=True).message


@pytest.mark.parametrize(
    ("line", "wanted", "at"), [("", "α", None), ("a", " ", None), ("a", "α", 5)]
)
def test_nothing_to_ask_about(tiny, line, wanted, at):
    with pytest.raises(InputError):
        why_not(tiny, line, wanted, at=at)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("exo 2 paidia", "δύο"),
        ("stin poli", "ό,τι"),
        ("ela edo", "hello"),
        ("s'agapo poli", "ψωμί"),
        ("to spiti", "τηλέφωνο"),
        ("ti kaneis re file", "σπίτι"),
    ],
)
def test_an_unrelated_word_is_not_put_to_any_token(greek, line, wanted):
    answer = why_not(greek, line, wanted)
    assert (answer.verdict, answer.typed, answer.remedy) == ("no close word", "", "")
    assert "--at" in answer.message


@pytest.mark.parametrize(
    ("line", "wanted", "at", "typed"),
    [
        ("exo 2 paidia", "δύο", 4, "2"),
        ("ela!", "hello", None, "ela"),
        ("den exo tpt", "τίποτα", None, "tpt"),
        ("pame thsk avrio", "Θεσσαλονίκη", None, "thsk"),
        ("se fxarsto poli", "ευχαριστώ", None, "fxarsto"),
        ("ela helo", "hello", None, "helo"),
    ],
)
def test_a_distant_word_is_found_where_it_can_be(greek, line, wanted, at, typed):
    assert why_not(greek, line, wanted, at=at).typed == typed


@pytest.mark.parametrize(
    ("line", "wanted", "remedy"),
    [
        ("ta leme meta", "μέτα", "leme meta\tλέμε μέτα"),
        ("meta ta leme", "μέτα", "meta ta\tμέτα τα"),
        ("ta leme meta", "Μέτα", "leme meta\tλέμε Μέτα"),
        ("ela re Niki", "νύκη", "re Niki\tρε νύκη"),
    ],
)
def test_a_remedy_keeps_the_case_that_is_asked_for(greek, line, wanted, remedy):
    assert why_not(greek, line, wanted).remedy == remedy
