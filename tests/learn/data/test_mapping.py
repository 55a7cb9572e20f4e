import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.mapping import read_mappings
from g2g_ngram.learn.synthesize import Typist

HEADER = "typed\tstandard\tweight\tbefore\tafter\n"
LETTERS = "k\tक\nm\tम\nl\tल\ni\tि\nn\tं\n"


@pytest.fixture
def typist_of(tmp_path):
    def make(rows):
        (tmp_path / "mapping.tsv").write_text(HEADER + LETTERS + rows, "utf-8")
        return Typist.of_mapping(read_mappings([tmp_path / "mapping.tsv"]))

    return make


def typings(typist, word):
    return set(typist.type(f"{word}\n" * 200).split())


def test_a_row_with_a_context_applies_only_there(typist_of):
    typist = typist_of("a\t\t1\tC\tC\n")
    assert typings(typist, "मिल") == {"mil"}
    assert typings(typist, "कल") == {"kal", "kl"}


def test_a_context_may_reweight_or_forbid_a_spelling(typist_of):
    typist = typist_of("m\tं\t1\t\tम\nn\tं\t0\t\tम\n")
    assert typings(typist, "कंम") == {"kmm"}
    assert typings(typist, "कंल") == {"knl"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("a\t\t1\t[velar]", "no standard letter"), ("a\t\t1\t\tCC", "after 1"), ("a\t\t1\t$", "end")],
)
def test_a_bad_context_names_its_line(typist_of, row, cause):
    with pytest.raises(InputError, match=f"mapping.tsv, line 7: .*{cause}"):
        typist_of(row)


def test_contexts_decide_between_words_in_a_trained_model(train_on):
    rows = "k\tк\no\tо\nt\tт\nt\tд\t0.01\nd\tд\nt\tд\t20\t\t$\n"
    words = "код\t3\nкот\t1\nдок\t3\nток\t1\nод\t1\nкокод\t1\nтод\t1\nдо\t1\nдоко\t1"
    model = train_on({"mapping": HEADER + rows, "lexicon": words}, fitted_weights=True)
    assert model.convert("kot tok", literal=True) == "код ток"
