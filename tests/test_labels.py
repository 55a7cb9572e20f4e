import pytest

from g2g_ngram.labels import kind_label, ngram_label


@pytest.mark.parametrize(
    ("operations", "label"),
    [
        (["rule", "word end"], "in the lexicon"),
        (["number", "rule"], "a number and an ending"),
        (["rule", "split", "rule"], "several words"),
        (["swap", "rule", "swap"], "in the lexicon (swap)"),
    ],
)
def test_a_candidates_kind_tells_how_it_was_built(operations, label):
    steps = [{"operation": operation} for operation in operations]
    assert kind_label({"reason": "", "source": "lexicon", "rules": steps}) == label


def test_an_ngram_has_none_of_the_models_own_signs():
    assert ngram_label(["<s>", "<Name-ος>", "‿μου"], 0) == "[start] [name in -ος] μου [enclitic]"
    assert ngram_label(["<-ώ>"], 2) == "[rare word in -ώ] (new after the word before)"
