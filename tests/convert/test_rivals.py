"""The candidates and readings that converting prunes."""

import pytest

from g2g_ngram.convert.ranking import best_sequences
from g2g_ngram.convert.result import Reading
from g2g_ngram.convert.rivals import merged_readings


@pytest.mark.parametrize(
    ("line", "typed", "rivals"),
    [
        ("den to kseri kanis", "kanis", {"κανείς", "κάνεις"}),
        ("einai poli kalos", "poli", {"πολύ", "πολλή", "πολλοί", "πόλη"}),
        ("ti ora klini to magazi", "klini", {"κλείνει", "κλίνει", "κλίνη"}),
        ("i lisi einai apli", "lisi", {"λύση", "λύσει"}),
        ("mia kali mera", "kali", {"καλή", "καλεί", "καλημέρα"}),
    ],
)
def test_the_words_that_are_typed_alike_are_shown(greek, line, typed, rivals):
    [token] = [token for token in greek.explain(line).tokens if token.typed == typed]
    assert rivals <= {candidate.text for candidate in token.candidates}


def test_pruned_candidates_only_add_to_the_trace_of_converting(greek, messages):
    for line in messages[:100]:
        full, bare = greek.explain(line), greek.explain(line, pruned=False)
        assert full.output == greek.convert(line)
        for token, own in zip(full.tokens, bare.tokens, strict=True):
            assert tuple(x for x in token.candidates if not x.pruned) == own.candidates
            assert token.candidates[0] == own.candidates[0]
            assert len({(x.text, x.end) for x in token.candidates}) == len(token.candidates)
            assert not any(x.probability for x in token.candidates if x.pruned)


def test_a_rival_that_is_spelt_alike_fits_the_style_alike(greek):
    words = {x.text: x.parts for x in greek.explain("den to kseri kanis").tokens[-1].candidates}
    for part in ("rules", "style"):
        assert words["κάνεις"].get(part, 0) == pytest.approx(words["κανείς"].get(part, 0), abs=1e-4)


def test_the_first_reading_is_that_of_converting(greek, messages):
    for line in [*messages[:100], ". ".join(messages[:100])]:
        first, *others = greek.nbest(line, 5)
        assert first == greek.nbest(line, 1)[0] == Reading(greek.convert(line), first.score)
        assert [x.score for x in others] == sorted((x.score for x in others), reverse=True)
        assert len({x.text for x in (first, *others)}) == 1 + len(others)


def test_a_reading_is_marked_if_converting_does_not_keep_it(greek):
    line = "den to kseri kanis"
    kept = {x.text for x in greek.nbest(line, 100, pruned=False)}
    readings = greek.nbest(line, 5)
    assert "Δεν το ξέρει κάνεις" in [x.text for x in readings]
    assert [x.pruned for x in readings] == [x.text not in kept for x in readings]


def test_a_better_reading_that_was_pruned_comes_second():
    merged = merged_readings([Reading("a", -5)], [Reading("b", -3), Reading("a", -4)], 2)
    assert merged == [Reading("a", -5), Reading("b", -4, pruned=True)]
    joined = best_sequences([merged, [Reading("c", -1)]], 2)
    assert joined == [Reading("ac", -6), Reading("bc", -5, pruned=True)]


def test_the_question_mark_is_no_rival_of_itself(greek):
    assert len(greek.explain("ti kaneis?").tokens[-1].candidates) == 1
