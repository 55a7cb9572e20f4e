import json

import pytest


@pytest.fixture
def pairs(save):
    return save("pairs.tsv", "kalo taxidi\tΚαλό ταξίδι\nkalinixta\tΚαληνύχτα\tΚαληνύχτα!\n")


def test_scores_another_systems_output(g2g, save, pairs):
    output = save("theirs.txt", "καλό ταξίδι\r\nΚαληνύχτα\r\n\r\n")
    report = json.loads(g2g("evaluate", pairs, "--output", output, "--json").stdout)
    assert (report["lines"], report["references"]) == (2, 3)
    assert (report["wer"], report["words_only_wer"]) == (50, 0)
    assert report["accuracy_at"] == {"1": 50}
    assert report["calibration_error"] is None
    assert "WER % 50.00" in " ".join(g2g("evaluate", pairs, "--output", output).stdout.split())


def test_scores_ranked_readings(g2g, refused, save, pairs):
    output = save("theirs.txt", "καλό ταξίδι\tΚαλό ταξίδι\nΚαληνύχτα\n")
    report = json.loads(g2g("evaluate", pairs, "--output", output, "--nbest", 2, "--json").stdout)
    assert report["accuracy_at"] == {"1": 50, "2": 100}
    assert report["distance"] == {"minimum": 0, "mean": 0.25, "maximum": 0.5}
    assert "line 1: holds a TAB" in refused("evaluate", pairs, "--output", output)


def test_an_output_of_another_length_is_refused(refused, save, pairs):
    message = refused("evaluate", pairs, "--output", save("theirs.txt", "ένα\n"))
    assert "has 1 lines, but needs one for each of the 2 pairs" in message


def test_an_empty_set_is_refused(refused, save):
    assert "holds no pairs" in refused("evaluate", save("pairs.tsv", "\n"))


def test_columns_are_found_by_their_names(g2g, save):
    pairs = save("pairs.csv", "id,greeklish,greek\n1,thelo nero,Θέλω νερό\n")
    report = json.loads(g2g("evaluate", pairs, "--json").stdout)
    assert (report["lines"], report["references"], report["wer"]) == (1, 1, 0)


def test_pairs_in_a_script_that_the_model_does_not_write_are_refused(g2g, refused, save):
    swapped = save("swapped.tsv", "typed\tstandard\nνερό\tnero\n")
    assert "in Latin letters, but the model writes Greek" in refused("evaluate", swapped)
    scoring = "evaluate", save("pairs.tsv", "voda\tвода\n"), "--output", save("out.txt", "вода\n")
    assert g2g(*scoring).exit_code == 0
    assert "needs its own model" in refused(*scoring, "--errors")
