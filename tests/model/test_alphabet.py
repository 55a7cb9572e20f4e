from hypothesis import given
from hypothesis import strategies as st


def test_folding_drops_case_accents_and_final_forms(tiny):
    assert tiny.fold("Μαΐου ΦΙΛΟΣ φίλος σ’") == "μαιου φιλοσ φιλοσ σ'"


@given(st.text("αβγάςabc' "))
def test_codes_lead_back_to_their_letters(tiny, text):
    alphabet = tiny.contents.alphabet
    assert alphabet.decode(alphabet.encode(text)) == text


def test_a_letter_without_a_code_is_named(tiny):
    alphabet = tiny.contents.alphabet
    assert (alphabet.lacks("νερό"), alphabet.lacks("νεжό")) == ("", "ж")


def test_marks_count_from_the_end_of_a_word(tiny):
    assert tiny.contents.alphabet.marks_of(["νερό", "πόλη", "μαΐου", "μπ"]) == [1, 4, 3 * 16, 0]
