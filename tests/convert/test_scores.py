"""A trace against the scores that the search itself added up.

A `Candidate`'s score is by definition the sum of its parts, so those two cannot disagree.
"""

import pytest

from g2g_ngram import Model
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.schema.options import PLAIN
from g2g_ngram.schema.parts import NEIGHBOURS, PART_NAMES

# Each ends its sentence, so that nothing is scored after its last token.
LINES = [
    "pou einai to onoma mou, 8a to vreis?",
    "kalimrea, kalimeyra, kalimra, kalimeta, kalim6ra, kalimçra.",
    "elaaaa, nerooo, neroo, xaxaxa.",
    "thelonero giafto, s'agapo 2fores.",
    "kali mera, kalime ra.",
    "den thelo tpt, pes to ston Narkali kai ston Mproutzolifiki.",
    "steile ena email please, to new Xqwrtz ok.",
    "des to kalo.gr kai to nero.txt, ela/fere x) <3.",
    "to 'ksera, pernó, i KAPTA, ksanagkouglaro.",
    "to onomamou.",
    "me lene Christina.",
    "oi anemodarmenes vounokorfes.",
]
ROUNDING = 2e-3  # the kernels add in single precision


def with_every_part(model):
    weights = {name: model.folder.manifest["weights"].get(name) or 0.25 for name in PART_NAMES}
    folder = model.folder._replace(manifest=model.folder.manifest | {"weights": weights})
    return Model(folder).edited([ListedWord("Ναρκαλή")])


@pytest.fixture(scope="module")
def models(greek, train_on, data_folder):
    """The Greek model, and a small one that weighs every part and has what the Greek one lacks."""
    texts = {
        "mapping": (data_folder / "tiny" / "mapping.tsv").read_text("utf-8"),
        "corpus": (data_folder / "tiny" / "corpus.txt").read_text("utf-8"),
        # An irregular spelling, which becomes a rule for the whole word.
        "pairs": "nero\tνερό\n" + "kalimra\tκαλημέρα\n" * 3,
    }
    weighed = [with_every_part(greek), with_every_part(train_on(texts, clitics=["μου"]))]
    return [greek, *weighed, *(model.widened() for model in weighed)]


def searched(model, line):
    """Each token of the trace, with the kernel's record of its candidates."""
    [records] = model._engine.segments(line, PLAIN, lambda segment: segment.tokens(True))
    tokens = model.explain(line, pruned=False).tokens
    return [(token, record.candidates) for token, record in zip(tokens, records, strict=True)]


def own_score(candidate):
    return sum(value for name, value in candidate.parts.items() if name != NEIGHBOURS)


def test_the_lines_make_every_part_occur(models):
    tokens = [token for model in models for line in LINES for token in model.explain(line).tokens]
    found = {name for token in tokens for x in token.candidates for name in x.parts}
    assert found == {*PART_NAMES, NEIGHBOURS}


@pytest.mark.parametrize("line", LINES)
def test_each_candidates_parts_make_the_score_that_the_search_gave_it(models, line):
    for model in models:
        for token, (winner, *others) in searched(model, line):
            chosen, *losers = token.candidates
            assert own_score(chosen) == pytest.approx(winner.score, abs=ROUNDING)
            for loser in losers:
                alike = [x for x in others if (x.text, x.end) == (loser.text, loser.end)]
                traced = max(alike, key=lambda x: x.line_score)
                assert own_score(loser) == pytest.approx(traced.score, abs=ROUNDING)
                lag = winner.line_score - traced.line_score
                assert chosen.score - loser.score == pytest.approx(lag, abs=ROUNDING)


@pytest.mark.parametrize("line", LINES)
def test_the_chosen_candidates_make_the_score_of_the_line(models, line):
    for model in models:
        total = sum(token.candidates[0].score for token in model.explain(line).tokens)
        assert total == pytest.approx(model.nbest(line, 1)[0].score, abs=ROUNDING)
