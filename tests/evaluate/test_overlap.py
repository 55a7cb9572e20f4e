from itertools import zip_longest

import jiwer
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.evaluate.metrics import score, split_words

PARTS = [*"αβ1.,-?'\t\xa0", " ", " ", "α β ", "1 α ", "&amp;", "&lt;", "-\n"]
TEXT = st.lists(st.sampled_from(PARTS), max_size=9).map("".join)


@st.composite
def lines(draw):
    """An output and its references, which may share their start and end."""
    start, end = draw(TEXT), draw(TEXT)
    output, *references = (start + x + end for x in draw(st.lists(TEXT, min_size=2, max_size=4)))
    return output, references


@given(st.lists(lines(), min_size=1, max_size=4))
def test_bleu_and_chrf_are_sacrebleus(rows):
    outputs, references = map(list, zip(*rows, strict=True))
    scores, columns = score(outputs, references), list(zip_longest(*references))
    assert scores.bleu == pytest.approx(sacrebleu.corpus_bleu(outputs, columns, force=True).score)
    assert scores.chrf == pytest.approx(sacrebleu.corpus_chrf(outputs, columns).score)


@given(TEXT)
def test_words_are_jiwers(text):
    assert split_words(text) == jiwer.wer_default(text)[0]
