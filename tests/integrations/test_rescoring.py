import math

import pytest

from g2g_ngram import InputError
from g2g_ngram.integrations.rescoring import Rescorer, load_scorer

LINE = " pou einai i fili mou, giafto ir8a? "


def favouring(wanted):
    return lambda texts: [100.0 * (text == wanted) - 7 for text in texts]


def test_no_weight_changes_nothing(model, texts):
    rescorer = Rescorer(model, lambda texts: [len(text) for text in texts], weight=0)
    texts += [LINE, " ", "\n\n"]
    assert rescorer.convert_many(texts) == model.convert_many(texts)
    assert rescorer.analyse(LINE) == model.analyse(LINE)


def test_any_reading_can_win_and_the_trace_says_why(model):
    readings = Rescorer(model, favouring(None)).nbest(LINE, 10)
    assert len(readings) > 2
    for reading in readings[1:]:
        rescorer = Rescorer(model, favouring(reading.text), weight=0.5)
        [best] = rescorer.nbest(LINE, 1)
        assert (best.text, best.score) == (reading.text, pytest.approx(reading.score + 50))
        result = rescorer.explain(LINE)
        assert result.output == reading.text
        assert "".join(token.output for token in result.tokens).replace(" ", "") == "".join(
            reading.text.split()
        )
        gain = best.score - model.nbest(LINE, 1)[0].score
        before = {token.start: token.candidates[0].score for token in model.explain(LINE).tokens}
        for token in result.tokens:
            winner = token.candidates[0]
            assert (winner.text, winner.parts["rescore"]) == (token.output, 50)
            assert winner.score - before[token.start] == pytest.approx(gain, abs=0.01)
            assert winner.score == max(candidate.score for candidate in token.candidates)


@pytest.mark.parametrize("weight", [-1, math.nan, math.inf])
def test_a_senseless_weight_is_refused(model, weight):
    with pytest.raises(InputError, match="weight"):
        Rescorer(model, favouring(None), weight=weight)


def test_a_missing_file_is_not_looked_for_on_the_hub():
    with pytest.raises(InputError, match="no such file"):
        load_scorer("missing.arpa")


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("to aftokinito tou filou", "Το αυτοκίνητό του φίλου"),
        ("to mathima tis", "Το μάθημα της"),
        ("ok?", "ok?"),
    ],
)
def test_a_reading_that_differs_in_a_second_accent_or_a_question_mark_can_win(model, line, wanted):
    result = Rescorer(model, favouring(wanted)).explain(line)
    assert result.output == wanted != model.convert(line)
    assert "".join(token.output for token in result.tokens) == wanted.replace(" ", "")
