"""From pairs to rules: words within lines, letters within words, and windows over them."""

import random
from itertools import product

import numpy as np

from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.rules.alignment import Costs, align, align_without
from g2g_ngram.model.alphabet import RESERVED, Alphabet

WORDS = "thema θεμα|math μαθ|theta θετα|meta μετα|tema τεμα|athe αθε|tam ταμ|eth εθ"


def rows(text):
    return "\n".join(pair.replace(" ", "\t") for pair in text.split("|"))


def test_a_digraph_is_found_with_no_mapping(train_on):
    units = train_on({"pairs": rows(WORDS)}).contents.rulebook.units
    assert set(units) - {("'", "'")} == set(zip(["th", *"emat"], "θεματ", strict=True))


def test_a_line_with_unequal_sides_is_paired_word_by_word(train_on):
    line = "thema xxxx meta tam athe math eth\tθεμα μετα ταμ αθε μαθ εθ"
    summary = train_on({"pairs": f"{rows(WORDS)}\n{line}"}).folder.manifest["rules"]
    assert summary["word_pairs"] == 8 + 6


def test_a_mappings_weights_become_probabilities():
    weights = {("i", "η"): (3,), ("h", "η"): (1,), ("b", "μπ"): (0.25,), ("e", ""): (0.25,)}
    found = Mapping((), weights).probabilities(Alphabet(RESERVED, "", ""))
    assert found == {("i", "η"): [0.75], ("h", "η"): [0.25], ("b", "μπ"): [0.25], ("e", ""): [0.2]}


def test_dropping_units_gives_the_paths_of_aligning_anew():
    chance = random.Random(0)
    units = list(product([b"a", b"b", b"ab", b"ba"], [b"x", b"y"]))
    costs = Costs(units, np.array([chance.random() for _ in units]))
    pairs = [
        (bytes(chance.choices(b"ab", k=4)), bytes(chance.choices(b"xy", k=3))) for _ in range(99)
    ]
    before = align(pairs, costs)
    fewer, paths = align_without(pairs, costs, before, np.arange(len(units)) % 3 > 0)
    anew = align(pairs, fewer)
    assert 0 < np.count_nonzero(anew.lengths) < np.count_nonzero(before.lengths)
    assert [x.tolist() for x in paths] == [x.tolist() for x in anew]
