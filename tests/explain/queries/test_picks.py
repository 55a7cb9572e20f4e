import pytest

from g2g_ngram import Options
from g2g_ngram.explain.queries.picks import PickWriter, Spot


@pytest.mark.parametrize(
    ("spot", "text", "word"),
    [
        (("", "Eleni", ""), "Ελένη", "Ελένη"),
        (("", "kalimera", ""), "Καλημέρα", "καλημέρα"),
        (("", "KALIMERA", ""), "ΚΑΛΗΜΕΡΑ", "καλημέρα"),
        (("to ", "onoma", " mou"), "όνομά", "όνομα"),
        (("", "spiti", ""), "Οίκημα", "οίκημα"),
        (("to ", "spiti", ""), "Σπίτι", "Σπίτι"),
        (("", "Zavarou", ""), "Ζαβαρού", "Ζαβαρού"),
        (("", "Link", ""), "Link", "Link"),
        (("το ", "καλο", ""), "καλό", "καλό"),
    ],
)
def test_the_dictionary_form_lacks_only_what_the_place_gave(greek, spot, text, word):
    assert PickWriter(greek, Options()).dictionary_form(Spot(*spot), text) == word


@pytest.mark.parametrize(
    ("spot", "word", "text"),
    [
        (("ela. ", "fili", ""), "φυλή", "Φυλή"),
        (("ela ", "fili", ""), "φυλή", "φυλή"),
        (("to ", "onoma", " mou"), "όνομα", "όνομά"),
        (("", "SPITI", ""), "προϊόν", "ΠΡΟΪΟΝ"),
        (("", "to spiti", ""), "οίκημα", "Οίκημα"),
        (("", "link", ""), "link", "link"),
    ],
)
def test_a_place_writes_a_word_as_converting_would(greek, spot, word, text):
    assert PickWriter(greek, Options()).written(Spot(*spot), word) == text


def test_the_options_decide_the_capital(greek):
    assert (
        PickWriter(greek, Options.of(literal=True)).written(Spot("", "fili", ""), "φυλή") == "φυλή"
    )
