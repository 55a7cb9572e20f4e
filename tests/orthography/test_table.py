import re
from pathlib import Path

import pytest

from g2g_ngram import InputError
from g2g_ngram.orthography.table import KEYS, REPLACEMENT_KEYS, read_orthography

GREEK = read_orthography("test", "greek")
PLAIN = read_orthography("test", "plain")


@pytest.mark.parametrize(
    ("written", "prepared"),
    [
        ("\u00b5ε \u2206ύο", "με Δύο"),
        ("σ’αγαπώ", "σ' αγαπώ"),
        ("γι αυτό, σαυτό, απτο", "γι' αυτό, σ' αυτό, απ' το"),
        ("Που πας; Πως είσαι? Που λες.", "Πού πας; Πώς είσαι? Που λες."),
        ("Kαλά, To νερό, OK then", "Καλά, Το νερό, OK then"),
    ],
)
def test_a_corpus_is_evened_out(written, prepared):
    assert GREEK.prepare(written) == prepared
    assert PLAIN.prepare(written) == written


def test_a_word_of_two_syllables_needs_one_stress():
    words = ["νερό", "και", "ποιος", "κατ'", "νερο", "νέρό", "παρακατ'"]
    assert list(filter(GREEK.is_well_formed, words)) == ["νερό", "και", "ποιος", "κατ'"]
    assert all(map(PLAIN.is_well_formed, words))


def test_only_a_host_loses_its_second_stress():
    assert list(map(GREEK.without_second_stress, ["όνομά", "νέρό"])) == ["όνομα", "νέρό"]
    assert PLAIN.without_second_stress("όνομά") == "όνομά"


def test_a_table_alone_describes_a_language(train_on):
    orthography = {
        "replacements": [{"pattern": "a(?=[а-я])", "letters": {"a": "а"}}],
        "stressed": {"ѐ": "е", "ѝ": "и"},
        "syllable": "[аеиѐѝ]",
        "stress_from": 3,
        "leaning_words": ["ми"],
        "host_syllables": 2,
        "capitals": {"ѐ": "Е"},
        "capital_rules": [{"before": " ", "letter": "ѐ", "capital": "Э"}],
    }
    texts = {
        "mapping": "a\tа\ne\tе\ni\tи\nm\tм\nn\tн\n",
        "corpus": "мaма ѐнимѐ ми\nнѐми ѐниме\nмамама\n" * 3,
    }
    model = train_on(texts, orthography=orthography, marks={"е": "ѐ", "и": "ѝ"})
    assert {word for word, _ in model.contents.lexicon} == {"мама", "ѐниме", "ми", "нѐми"}
    typed = ["enime mi", "enime", "NEMI ENIME"]
    assert model.convert_many(typed, literal=True) == ["ѐнимѐ ми", "ѐниме", "НЕМИ ЭНИМЕ"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("greak", "no orthography 'greak'; there are greek, plain"),
        (3, "must be a table"),
        ({"sylable": "a"}, "'sylable' is no setting"),
        ({"leaning_words": "me"}, "leaning_words must be a list of texts"),
        ({"syllable": "[a"}, "syllable: '[a' is no regular expression"),
        ({"syllable": "a*"}, "matches empty text"),
        ({"stress_from": 2, "syllable": "a"}, "stress_from needs stressed too"),
        ({"stress_from": -1, "syllable": "a", "stressed": {"á": "a"}}, "cannot be below 0"),
        ({"capitals": {"ß": "SS"}}, "unlike 'ß' = 'SS'"),
        ({"replacements": [["a", "b"]]}, "replacement 1: must be a table"),
        ({"replacements": [{"pattern": "a"}]}, "either `by` or `letters`"),
        ({"replacements": [{"pattern": "a", "by": r"\1"}]}, "does not suit the pattern"),
        ({"capital_rules": [{"letter": "a"}]}, "capital rule 1: needs `letter` and `capital`"),
    ],
)
def test_mistakes_are_named(given, message):
    with pytest.raises(InputError, match=f"^recipe.toml.*{re.escape(message)}"):
        read_orthography("recipe.toml", given)


def test_every_key_is_documented():
    page = (Path(__file__).parents[2] / "docs/training.md").read_text("utf-8")
    assert {*KEYS, *REPLACEMENT_KEYS} <= set(re.findall(r"`(\w+)`", page))
