import pytest

import g2g_ngram as g2g


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("'Oxi, den thelo", "'Οχι, δεν θέλω"),  # the apostrophe is the capital's accent
        ("eipe 'Oxi twra' kai efige", "Είπε 'Όχι τώρα' και έφυγε"),  # here it is a quote
        ("ap'to spiti", "Απ' το σπίτι"),
        ("efxa risto poli", "Ευχαριστώ πολύ"),
        ("\x1b[31mkalimera\x1b[0m", "\x1b[31mΚαλημέρα\x1b[0m"),
        ("to café tou Müller", "Το café του Müller"),
        ("I have no idea what you mean, do you?", "I have no idea what you mean, do you?"),
    ],
)
def test_default(typed, wanted):
    assert g2g.convert(typed) == wanted


def test_literal_adds_no_space_after_a_typed_apostrophe():
    assert g2g.convert("ap'to spiti", literal=True) == "απ'το σπίτι"


def test_a_number_before_a_word_is_never_dropped():
    assert g2g.convert("enas 16xronos").split()[1].startswith("16")
