"""The exported word model, read by KenLM, must score as the kernel does."""

import math
import random

import pytest
from click.testing import CliRunner

from g2g_ngram.cli.main import cli
from g2g_ngram.core.tables.ngrams import symbol_scores

kenlm = pytest.importorskip("kenlm")

WORDS = [first + second for first in "αβγδ" for second in "αβγδε"]


def random_sentences(count, seed):
    chance = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return [chance.choices(WORDS, weights, k=chance.randint(1, 8)) for _ in range(count)]


@pytest.mark.parametrize(("order", "most"), [(1, 0), (2, 9999), (3, 9999), (3, 150), (5, 900)])
def test_kenlm_gives_the_same_sentence_scores(train_on, tmp_path, order, most):
    corpus = random_sentences(400, 0)
    texts = {"mapping": "a\tα\n", "corpus": "\n".join(map(" ".join, corpus))}
    model, path = train_on(texts, order=order, ngrams=most), str(tmp_path / "words.arpa")
    result = CliRunner().invoke(cli, ["info", "--model", model.folder.path, "--arpa", path])
    assert result.exit_code == 0
    theirs = kenlm.Model(path)
    assert theirs.order == max(order, 2)
    arrays = [model.contents.arrays[f"words-{part}"] for part in ("entries", "links")]
    ids = {word: number for number, word in enumerate(model.contents.vocabulary)}
    for words in [*corpus[:100], *random_sentences(200, 1), [], ["αα", "άγνωστη", "αβ"]]:
        ours = sum(symbol_scores(*arrays, [ids.get(word, ids["<unk>"]) for word in words]))
        assert theirs.score(" ".join(words)) * math.log(10) == pytest.approx(ours, abs=1e-3)
