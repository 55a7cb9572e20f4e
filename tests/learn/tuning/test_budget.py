import random

import pytest

import g2g_ngram as g2g


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    draw = random.Random(0)
    words = ["".join(draw.choices("αβγδεικλμο", k=8)) for _ in range(40_000)]
    lines = [" ".join(["καλο", *draw.choices(words, k=9)]) for _ in range(8_000)]
    letters = zip("abgdeiklmo", "αβγδεικλμο", strict=True)
    (folder / "corpus.txt").write_text("\n".join(lines), "utf-8")
    (folder / "mapping.tsv").write_text("\n".join(map("\t".join, letters)), "utf-8")
    return {"corpus": folder / "corpus.txt", "mapping": folder / "mapping.tsv"}


def size_of(folder):
    return sum(file.stat().st_size for file in folder.iterdir())


def test_a_model_is_pruned_to_its_budget_and_keeps_its_common_words(files, tmp_path):
    g2g.train(tmp_path / "whole", **files)
    g2g.train(tmp_path / "small", size=900_000, **files)
    assert size_of(tmp_path / "small") <= 900_000 < size_of(tmp_path / "whole")
    assert g2g.load(tmp_path / "small").candidates("kalo")[0].source == "lexicon"


def test_an_impossible_budget_is_refused(files, tmp_path):
    with pytest.raises(g2g.InputError, match="fits in 1,000 bytes"):
        g2g.train(tmp_path / "none", size=1000, **files)
    assert not (tmp_path / "none").exists()
