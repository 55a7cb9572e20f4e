"""Which words of a corpus enter the lexicon, and in which case."""

import tomllib

import pytest


@pytest.fixture(scope="module")
def lexicon_of(train_on, data_folder):
    recipe = tomllib.loads((data_folder / "tiny/recipe.toml").read_text("utf-8"))
    settings = {name: recipe[name] for name in ("orthography", "marks", "finals")}
    mapping = (data_folder / "tiny/mapping.tsv").read_text("utf-8")

    def run(corpus, least_count=1, **texts):
        texts |= {"mapping": mapping, "corpus": corpus}
        return dict(train_on(texts, least_count=least_count, **settings).contents.lexicon)

    return run


def test_a_word_without_its_accent_counts_toward_the_proper_one(lexicon_of):
    assert lexicon_of("το νερό, το νερο, το ΝΕΡΟ, το ψωμι") == {"το": 4, "νερό": 3}


def test_a_capital_counts_only_inside_a_sentence(lexicon_of):
    assert lexicon_of("Έλα Μαρία. Έλα Μαρία. Έλα Μαρία, έλα.") == {"έλα": 4, "Μαρία": 3}


def test_a_word_seen_only_in_capitals_is_an_acronym(lexicon_of):
    assert lexicon_of("η ΔΕΗ\n" * 6) == {"η": 6, "ΔΕΗ": 6}


def test_a_second_accent_makes_no_new_word(lexicon_of):
    assert lexicon_of("το όνομά μου, το όνομα")["όνομα"] == 2


def test_foreign_and_mixed_words_and_numbers_stay_out(lexicon_of):
    assert lexicon_of("το email, το καλόs, το 12") == {"το": 3}


def test_a_rare_word_needs_a_list_to_vouch_for_it(lexicon_of):
    found = lexicon_of("το νερό, το ψωμί", least_count=2, lexicon="ψωμί\nτυρί\n")
    assert found == {"το": 2, "ψωμί": 1, "τυρί": 0}
