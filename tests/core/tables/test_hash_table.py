"""The kernels' hash table against a dict, through the two places where Python can see it."""

from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.tables.hash_table import build_table
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.characters import compile_script
from g2g_ngram.model.edits import ListedWord

COMPOUNDS = st.from_regex(r"[abc]{1,3},[abc]{1,3}", fullmatch=True)


@given(st.sets(COMPOUNDS), st.sets(COMPOUNDS))
def test_a_key_is_found_only_if_it_was_stored(stored, others):
    script = ScriptTables(**compile_script(Alphabet(RESERVED, "", ""), "?", stored))
    assert {word for word in stored | others if len(word_spans(script, word)) == 1} == stored


@pytest.mark.parametrize("size", [1, 2, 127, 128, 129, 5000])
def test_each_key_keeps_its_value(tiny, size):
    spellings = {f"key{number}": f"value{number}" for number in range(size)}
    model = tiny.edited(ListedWord(word, typed) for typed, word in spellings.items())
    assert model.convert_many(spellings, literal=True) == list(spellings.values())


def test_keys_that_repeat_are_refused():
    with pytest.raises(ValueError, match="repeat"):
        build_table(array("Q", [7] * 200), array("I", range(200)))


def test_arrays_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="1 items where 2 belong"):
        build_table(array("Q", [1, 2]), array("I", [1]))
