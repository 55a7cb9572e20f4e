"""The steps of a trace, which Python prices, against the parts that the kernels added up."""

import pytest

from g2g_ngram.explain import align_words
from g2g_ngram.model.rules import Rule

GREEK_LINES = [
    "den to kseri kanis, 8a to vreis?",
    "kalimrea kalimeyra kalimra kalimeta kalim6ra kalimçra",
    "elaaaa nerooo neroo xaxaxa 'ela'",
    "thelonero giafto s'agapo 2fores 3o kali mera kalime ra",
    "tpt ston Mproutzolifiki proion taizo kori4aki efxaristw",
]
GREEK_RULES = [
    Rule("4", "τσ", probability=0.5),
    Rule("i", "ει", probability=0.3),
    Rule("e", "ε", "ν", "ρ", probability=0.2),
    Rule("s", "σ", after="$", probability=0.6),
    Rule("x", "χ", "^"),
    Rule("h", "", probability=0.1),
]
SOUNDS = {"k": "क", "m": "म", "t": "त", "r": "र", "n": "न"}
SIGNS = {"a": "", "aa": "ा", "i": "ि", "u": "ु"}
SMALL_LINES = ["kamaati nurimaatu kaki", "kamaatii kamati mukamaati qaki tanuuu", "kama ati"]
SMALL_RULES = [Rule("q", "क", probability=0.5), Rule("m", "म", after="ा", probability=0.2)]
ROUNDING = 0.005  # for each step: the kernels' costs are whole numbers


@pytest.fixture(scope="module")
def small(train_on):
    syllables = [(c + v, SOUNDS[c] + SIGNS[v]) for c in SOUNDS for v in SIGNS]
    pairs = "\n".join(f"{a}{b}\t{x}{y}" for a, x in syllables for b, y in syllables)
    model = train_on({"pairs": pairs, "lexicon": "कमाति\t1000"})
    assert model.folder.manifest["weights"]["sequence"]
    return model


def fired_windows(model, line):
    """The windows that the line's winners use, each changed as a user might."""
    steps = [step for token in model.explain(line).tokens for step in token.candidates[0].rules]
    return [
        Rule(
            *map("".join, zip(*x.window, strict=True)), x.before, x.after, units=x.window
        )._replace(probability=0.8 * x.probability)
        for x in steps[::2]
        if x.window
    ]


@pytest.fixture(params=["as trained", "rules for units", "changed windows"])
def edit(request):
    def edited(model, rules, line):
        if request.param == "as trained":
            return model
        return model.edited(
            rules=rules if request.param == "rules for units" else fired_windows(model, line)
        )

    return edited


def assert_steps_add_up(model, line):
    weights = model.folder.manifest["weights"]
    candidates = [x for token in model.explain(line).tokens for x in token.candidates]
    assert any(step.window for x in candidates for step in x.rules)
    for candidate in candidates:
        steps, place = candidate.rules, (line[candidate.start : candidate.end], candidate.text)
        for part, shares in (
            ("rules", [step.score for step in steps]),
            ("sequence", [step.sequence for step in steps]),
        ):
            own = candidate.parts.get(part, 0) / (weights[part] or 1)
            assert sum(shares) == pytest.approx(own, abs=2 * ROUNDING * len(steps)), (part, place)
        assert all(step.probability for step in steps if step.score), place


@pytest.mark.parametrize("line", GREEK_LINES)
def test_the_shipped_model(greek, edit, line):
    assert_steps_add_up(edit(greek, GREEK_RULES, line), line)


@pytest.mark.parametrize("line", SMALL_LINES)
def test_a_model_from_pairs_alone(small, edit, line):
    assert_steps_add_up(edit(small, SMALL_RULES, line), line)


def test_an_alignment_is_priced_as_the_trace_is(small, edit):
    model = edit(small, SMALL_RULES, "kamaati")
    winner = model.candidates("kamaati")[0]
    assert align_words(model, "kamaati", winner.text).steps == list(winner.rules)
