"""`g2g train` and `g2g synthesize`."""

import pytest


@pytest.fixture(autouse=True)
def _files(save):
    save("letters.tsv", "d\tд\na\tа\nn\tн\ne\tе\n")
    save("text.txt", "да не\nне дан\n")


def test_training_ends_with_a_report(g2g):
    report = g2g("train", "--mapping", "letters.tsv", "--corpus", "text.txt", "-o", "m").stdout
    assert "3 used, 0 set aside" in report
    assert "all made from the mapping" in report
    assert g2g("convert", "--model", "m", "-t", "ne da").stdout == "Не да\n"


def test_synthesized_pairs_train_a_model_that_types_the_same(g2g):
    g2g("synthesize", "text.txt", "--mapping", "letters.tsv", "--format", "pairs", "-o", "p.tsv")
    g2g("train", "--pairs", "p.tsv", "-o", "m")
    assert g2g("synthesize", "--model", "m", stdin="Дан, не!\n").stdout == "Dan, ne!\n"


def test_a_mapping_and_a_model_do_not_go_together(refused):
    assert "one or the other" in refused("synthesize", "--mapping", "letters.tsv", "--model", "m")


def test_failed_training_leaves_no_folder(refused, tmp_path):
    assert "corpus or a lexicon" in refused("train", "--mapping", "letters.tsv", "-o", "m")
    assert not (tmp_path / "m").exists()


def test_adapting_reports_on_the_corrections_and_every_command_reads_the_result(g2g, save):
    g2g("train", "--mapping", "letters.tsv", "--corpus", "text.txt", "-o", "m")
    save("fixes.tsv", "da ne dan\tДа не Дан\nne на\tНе да\n")
    report = g2g("train", "--base", "m", "--pairs", "fixes.tsv", "-o", "m").stdout
    assert "Not honoured: 1\n  fixes, line 2: " in report
    assert g2g("convert", "--model", "m", "-t", "da ne dan").stdout == "Да не Дан\n"
    assert "pairs: fixes.tsv" in g2g("info", "--model", "m").stdout
    for command in (["rules"], ["explain", "da ne dan"], ["synthesize", "-t", "да"]):
        assert g2g(*command, "--model", "m").exit_code == 0
