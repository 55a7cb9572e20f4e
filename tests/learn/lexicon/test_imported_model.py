import math
import re

import pytest

import g2g_ngram as g2g
from g2g_ngram.learn.data.arpa_file import read_arpa
from g2g_ngram.model.arpa import arpa_lines

MAPPING = "t\tτ\no\tο\ni\tι\ni\tη\nf\tφ\nl\tλ\nm\tμ\na\tα\n"
WORDS = {"<unk>": 0.01, "<s>": 1, "</s>": 0.29, "το": 0.2, "μια": 0.2, "φιλι": 0.1, "φιλη": 0.2}
NGRAMS = {"<s> το": 0.4, "το φιλι": 0.8, "μια φιλη": 0.7, "φιλι </s>": 0.9}


def arpa_text(probabilities):
    orders = sorted({ngram.count(" ") + 1 for ngram in probabilities})
    header, body = "\\data\\\n", ""
    for order in orders:
        level = {k: v for k, v in probabilities.items() if k.count(" ") + 1 == order}
        header += f"ngram {order}={len(level)}\n"
        body += f"\n\\{order}-grams:\n"
        body += "".join(f"{math.log10(p):.6f}\t{ngram}\t0\n" for ngram, p in level.items())
    return f"{header}{body}\n\\end\\\n"


@pytest.fixture
def trained(tmp_path):
    def trained(text, **settings):
        (tmp_path / "mapping.tsv").write_bytes(MAPPING.encode())
        (tmp_path / "lm.arpa").write_bytes(text.encode())
        files = {"mapping": [tmp_path / "mapping.tsv"], "arpa": [tmp_path / "lm.arpa"]}
        return g2g.train(tmp_path / "model", **files, **settings)

    return trained


def exported(model):
    return "".join(arpa_lines(model.contents.arrays, model.contents.vocabulary))


def stored(model):
    rows = [line.split("\t") for line in exported(model).splitlines() if "\t" in line]
    return {row[1]: 10 ** float(row[0]) for row in rows}


def test_the_file_gives_the_words_and_their_contexts(trained):
    model = trained(arpa_text(WORDS | NGRAMS))
    assert model.convert("to fili\nmia fili", literal=True) == "το φιλι\nμια φιλη"
    found = stored(model)
    assert {ngram: found[ngram] for ngram in NGRAMS} == pytest.approx(NGRAMS, rel=0.01)
    assert all(found[marker] > 0.004 for marker in ("<foreign>", "<pause>", "<number>", "<unk>"))


def test_cases_are_merged_and_marks_become_markers(trained):
    words = WORDS | {"το": 0.15, "Το": 0.05, ",": 0.1, ".": 0.1, "«": 0.1, "12": 0.1, "ok": 0.1}
    ngrams = {"<s> το": 0.1, "<s> Το": 0.3, "το φιλι": 0.8, "Το φιλι": 0.4, "« το": 0.5}
    ngrams |= {"μια ,": 0.1, "μια .": 0.2, "μια 12": 0.3, "μια ok": 0.05, ". </s>": 0.9}
    bigrams = {k: v for k, v in stored(trained(arpa_text(words | ngrams))).items() if " " in k}
    expected = {"<s> το": 0.4, "το φιλι": 0.7, "μια <pause>": 0.1, "μια </s>": 0.2}
    expected |= {"μια <number>": 0.3, "μια <foreign>": 0.05}
    assert bigrams == pytest.approx(expected, rel=0.01)


def test_a_name_keeps_its_capital_and_a_word_that_opens_sentences_does_not(trained):
    words = WORDS | {"Λολα": 0.02, "λολα": 0.001, "Τομ": 0.01, "ΟΤΑ": 0.01, "Μαλλι": 0.05}
    words |= {"Φοτα": 0.03, "φοτα": 0.01, "«": 0.01}
    ngrams = {"μια Λολα": 0.1, "μια λολα": 0.01, "<s> Μαλλι": 0.1, "« Μαλλι": 0.5}
    ngrams |= {"<s> Φοτα": 0.2, "το φοτα": 0.05}
    model = trained(arpa_text(words | NGRAMS | ngrams))
    assert model.convert("mia lola tom ota malli fota") == "Μια Λολα Τομ ΟΤΑ μαλλι φοτα"


def test_a_file_in_capitals_makes_no_acronyms(trained):
    shouted = {x if "<" in x else x.upper(): p for x, p in WORDS.items()}
    assert trained(arpa_text(shouted)).convert("to mia") == "Το μια"


def test_contexts_and_suffixes_that_pruning_took_are_filled_in(trained):
    found = stored(trained(arpa_text(WORDS | NGRAMS | {"φιλη το μια": 0.6})))
    assert found["φιλη το μια"] == pytest.approx(0.6, rel=0.01)
    assert found["φιλη το"] == pytest.approx(found["το"], rel=0.02)
    backoff = (1 - NGRAMS["το φιλι"]) / (1 - found["φιλι"])
    assert found["το μια"] == pytest.approx(backoff * found["μια"], rel=0.02)


def test_the_recipe_limits_ngrams_and_words(trained):
    model = trained(arpa_text(WORDS | NGRAMS), ngrams=2, vocabulary=3)
    assert sum(" " in ngram for ngram in stored(model)) == 2
    assert "φιλι" not in model.contents.vocabulary
    assert model.knows("φιλι")


def test_our_own_export_comes_back(trained):
    first = trained(arpa_text(WORDS | NGRAMS))
    text, before = exported(first), stored(first)
    assert stored(trained(text)) == pytest.approx(before, rel=0.05)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", ": is not ARPA text"),
        ("\\end\\", "", ": ends before \\end\\"),
        ("ngram 1=7\n", "", "line 2: should give the number of words"),
        ("2=4", "2=5", "line 20: comes after 4 of the 5 2-grams"),
        ("2=4", "2=3", "line 18: should be \\end\\"),
        ("2=4", "2=4000000000", "over 30,000,000 n-grams"),
        ("-2.000000", "nan", "line 6: should be a log probability"),
        ("\tμια\t", "\tτο\t", "line 10: lists 'το' a second time"),
        ("μια φιλη", "μια αλλη", "line 17: 'αλλη' is not among the 1-grams"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, old, new, message):
    path = tmp_path / "lm.arpa"
    path.write_bytes(arpa_text(WORDS | NGRAMS).replace(old, new).encode())
    with pytest.raises(g2g.InputError, match=re.escape(message)):
        read_arpa(path)
