import jiwer
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from g2g_ngram.errors import InputError
from g2g_ngram.evaluate.metrics import score
from g2g_ngram.evaluate.ranking import accuracy_at, distances

TEXT = st.text("αάΑb ,;’\t", max_size=14)
REFERENCE = TEXT.map(lambda text: text + "ω")
LINES = st.lists(st.tuples(TEXT, st.lists(REFERENCE, min_size=1, max_size=3)), min_size=1)
BARE = jiwer.Compose([jiwer.ToLowerCase(), jiwer.RemovePunctuation(), jiwer.wer_default])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(LINES)
def test_error_rates_equal_jiwers_pooled_figures(lines):
    scores = score([output for output, _ in lines], [wanted for _, wanted in lines])
    outputs = [output for output, wanted in lines for _ in wanted]
    references = [reference for _, wanted in lines for reference in wanted]
    assert scores.cer == pytest.approx(100 * jiwer.cer(references, outputs))
    assert scores.wer == pytest.approx(100 * jiwer.wer(references, outputs))
    assert scores.words_only_wer == pytest.approx(100 * jiwer.wer(references, outputs, BARE, BARE))


def test_interval_is_seeded_and_as_wide_as_theory_says():
    edits = score(["a"] * 300 + ["b"] * 100, [["a"]] * 400).word_edits
    low, high = edits.interval()
    assert (low, high) == edits.interval()
    # 25% of 400 has a standard error of 2.17 points.
    assert (low, high) == pytest.approx((25 - 1.96 * 2.17, 25 + 1.96 * 2.17), abs=0.6)


def test_bleu_and_chrf_allow_uneven_numbers_of_references():
    outputs = ["το πλοίο φεύγει στις οκτώ", "θα έρθω αύριο το πρωί"]
    first = ["το πλοίο φεύγει στις εννιά", "θα έρθω αύριο το βράδυ"]
    scores = score(outputs, [[reference] for reference in first])
    assert scores.bleu == pytest.approx(sacrebleu.corpus_bleu(outputs, [first]).score)
    assert scores.chrf == pytest.approx(sacrebleu.corpus_chrf(outputs, [first]).score)
    assert score(outputs, [[first[0], outputs[0]], [first[1]]]).bleu > scores.bleu


@pytest.mark.parametrize("outputs, references", [([], []), (["a"], []), (["a"], ["a"])])
def test_mismatched_arguments_are_refused(outputs, references):
    with pytest.raises(InputError):
        score(outputs, references)


def test_ranked_lists():
    ranked = [["cat", "act", "cart"], ["dig", "dog"]]
    references = [["cat"], ["dog"]]
    assert accuracy_at(1, ranked, references) == 50
    assert accuracy_at(2, ranked, references) == 100
    assert distances(ranked, references) == pytest.approx((0, (2 / 3 + 1 / 2) / 2, 1))
