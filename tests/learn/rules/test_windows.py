"""Which windows become rules, and what is recorded of them."""

from itertools import product

import pytest

import g2g_ngram as g2g
from g2g_ngram.learn.synthesize import Typist
from g2g_ngram.model.rules import END, Observed

LETTERS = dict(zip("mtkpl", "μτκπλ", strict=True))
STEMS = [(a + b, x + y) for (a, x), (b, y) in product(LETTERS.items(), repeat=2)]
# η is typed h at a word's end, and i inside it.
ENDS = "\n".join(f"{typed}h\t{standard}η" for typed, standard in STEMS)
INSIDES = "\n".join(f"{a}i{b}\t{x}η{y}" for (a, b), (x, y) in STEMS)
PAIRS = f"{ENDS}\n{INSIDES}"


@pytest.fixture(scope="module")
def model(train_on):
    return train_on({"pairs": PAIRS})


def test_a_window_learns_where_a_spelling_is_used(model):
    own = model.contents.rulebook.fired("h", "η", b"")
    at_end = model.contents.windows.stored((("h", "η"), END))
    assert own.probability == pytest.approx(0.5, abs=0.05)
    assert at_end.probability > 0.8
    assert (at_end.times, at_end.words) == (25, 25)


def test_a_window_spans_units(model):
    rule = model.contents.windows.stored((("t", "τ"), ("h", "η")))
    assert (rule.typed, rule.standard, rule.words) == ("th", "τη", 5)
    assert all("th " in example for example in rule.examples)


@pytest.mark.parametrize(("words", "is_rule"), [(1, False), (2, False), (3, True)])
def test_support_is_counted_in_different_words(train_on, words, is_rule):
    rare = "".join(f"{typed}hh\t{standard}ηη\n" for typed, standard in STEMS[:words]) * 40
    windows = train_on({"pairs": rare + PAIRS}).contents.windows
    assert bool(windows.stored((("h", "η"), ("h", "η")))) == is_rule


def test_a_slip_of_the_labels_is_no_rule(train_on):
    many = "\n".join(f"{a}{b}m\t{x}{y}μ" for (a, x), (b, y) in product(STEMS, LETTERS.items()))
    units = train_on({"pairs": "ktk\tκτμ\n" * 15 + "plk\tπλμ\n" + many}).contents.rulebook.units
    assert ("m", "μ") in units
    assert ("k", "μ") not in units


def test_each_source_is_counted_apart(tmp_path):
    for name, text in {"ends": ENDS, "insides": INSIDES}.items():
        (tmp_path / f"{name}.tsv").write_text(text, "utf-8")
    model = g2g.train(tmp_path / "model", pairs=sorted(tmp_path.glob("*.tsv")))
    assert model.contents.rulebook.fired("h", "η", b"").observed == (
        Observed("ends", 25, 25, 25),
        Observed("insides", 0, 25, 0),
    )


def test_the_recipe_bounds_the_length(train_on):
    windows = train_on({"pairs": PAIRS}, window=1, sequence_order=0).contents.windows
    assert {len(rule.chain) for rule in windows} == {2}


def test_synthesized_text_heeds_the_windows(model):
    at_end = Typist.of_model(model).type("μκη\n" * 400)
    inside = Typist.of_model(model).type("μηκ\n" * 400)
    assert at_end.count("h") > 320 > 120 > inside.count("h")


def test_stretches_of_a_word_are_one_word(train_on):
    stretched = "".join(f"mk{'h' * size}\tμκ{'η' * size}\n" for size in range(2, 7))
    assert not train_on({"pairs": stretched + PAIRS}).contents.windows.stored((("h", "η"),) * 2)
