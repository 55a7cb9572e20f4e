import json
import math

import pytest
from click.testing import CliRunner

from g2g_ngram import InputError
from g2g_ngram.cli.main import cli
from g2g_ngram.integrations.rescoring import load_scorer

pytest.importorskip("kenlm")

ARPA = """\\data\\
ngram 1=6
ngram 2=1

\\1-grams:
-9\t<unk>\t0
-99\t<s>\t0
-1\t</s>
-1\tτο\t0
-2\tφύλλο\t0
-1\t,\t0

\\2-grams:
-0.5\tτο φύλλο

\\end\\
"""


@pytest.fixture
def arpa(tmp_path):
    path = tmp_path / "μοντέλο.arpa"
    path.write_bytes(ARPA.encode())
    return path


def test_text_is_put_as_the_model_knows_it(arpa):
    scores = load_scorer(arpa)(["το φύλλο", "«Το ΦΎΛΛΟ»!", "το φύλλο,", "το φύλο"])
    assert [score / math.log(10) for score in scores] == pytest.approx([-2.5, -2.5, -3.5, -11])


def test_every_output_of_convert_is_rescored(arpa):
    def convert(*options, text="to filo\n"):
        options = ["convert", "--rescore", str(arpa), "--rescore-weight", "5", *options]
        return CliRunner().invoke(cli, options, text, catch_exceptions=False).stdout

    assert convert() == "Το φύλλο\n"
    assert convert("--rescore-weight", "0") != convert()
    assert convert("--nbest", "2").startswith("Το φύλλο\t")
    assert json.loads(convert("--format", "jsonl"))["tokens"][1]["output"] == "φύλλο"
    assert convert("--column", "a", text="a,b\nto filo,007\n") == "a,b\nΤο φύλλο,007\n"


def test_explain_shows_the_part(arpa):
    options = ["explain", "to filo", "--rescore", str(arpa), "--rescore-weight", "5"]
    assert "rescore" in CliRunner().invoke(cli, options).stdout.lower()
    line = json.loads(CliRunner().invoke(cli, [*options, "--json"]).stdout)
    assert line["output"] == "Το φύλλο"
    assert line["tokens"][1]["candidates"][0]["parts"]["rescore"] > 0


@pytest.mark.parametrize("content", [b"", b"\xff\x00 no model", ARPA[:70].encode()])
def test_another_file_is_refused(arpa, content):
    arpa.write_bytes(content)
    with pytest.raises(InputError, match="not a whole KenLM model"):
        load_scorer(arpa)
