"""The commands against the model that ships: each must give what the Python API gives."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import g2g_ngram

G2G = [sys.executable, "-m", "g2g_ngram"]
LINE = "kalimera, ti kaneis?"


@pytest.fixture(scope="module")
def model():
    return g2g_ngram.load()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_filter_keeps_line_ends(g2g, model, jobs):
    text = f"{LINE}\r\n\nela edo"
    assert g2g("convert", "--jobs", jobs, stdin=text).stdout_bytes == model.convert(text).encode()


def test_literal(g2g, model):
    expected = model.convert(LINE, literal=True)
    assert g2g("convert", "-t", LINE, "--literal").stdout == expected + "\n"


def test_jsonl_and_nbest(g2g, model):
    readings = [reading.text for reading in model.nbest(LINE, 3)]
    assert g2g("convert", "-t", LINE, "--nbest", 3).stdout == "\t".join(readings) + "\n"
    assert g2g("convert", "-t", LINE, "--format", "jsonl").stdout == model.convert_jsonl(LINE)
    line = json.loads(g2g("convert", "-t", LINE, "--nbest", 3, "--format", "jsonl").stdout)
    assert [reading["text"] for reading in line["nbest"]] == readings


def test_many_files_are_joined_or_go_to_a_folder(g2g, save, model):
    files = save("a.txt", LINE), save("b.txt", "ela\n")
    g2g("convert", *files, "-o", "all.txt.gz")
    joined = gzip.decompress(Path("all.txt.gz").read_bytes()).decode()
    assert joined == model.convert(f"{LINE}\nela\n")
    cue = "1\n00:00:01,000 --> 00:00:02,000\n"
    g2g("convert", *files, save("c.srt", cue + LINE), "-o", "out/")
    assert Path("out/a.txt").read_bytes().decode() == model.convert(LINE)
    assert Path("out/c.srt").read_bytes().decode() == cue + model.convert(LINE)


def test_a_column_in_its_own_file(g2g, save, model):
    path = save("a.csv", f"id;text\r\n007;{LINE}\r\n")
    g2g("convert", path, "--column", "text", "--into", "greek", "-o", path)
    assert path.read_bytes().decode() == f'id;text;greek\r\n007;{LINE};"{model.convert(LINE)}"\r\n'


def test_half_an_emoji_in_json_survives(g2g, save):
    path = save("a.jsonl", '{"text": "ela \\ud83d"}\n')
    assert json.loads(g2g("convert", path, "--column", "text").stdout)["text"].endswith(" \ud83d")


def test_detect(g2g):
    assert g2g("detect", "-t", LINE).stdout == f"Greeklish\t{LINE}\n"
    assert g2g("detect", "-t", "kalimera", "--tokens").stdout == "Greeklish\tkalimera/Greeklish\n"
    line = json.loads(g2g("detect", "-t", "kalimera", "--format", "jsonl").stdout)
    assert line["tokens"] == [{"start": 0, "end": 8, "typed": "kalimera", "language": "typed"}]


def test_evaluate_with_errors(g2g, save, model):
    pairs = save("pairs.tsv", f"{LINE}\t{model.convert(LINE)} \x1b\n")
    report = json.loads(g2g("evaluate", pairs, "--errors", "--nbest", 3, "--json").stdout)
    assert report["wer"] == 25
    assert 0 <= report["calibration_error"] <= 1
    assert report["errors"][0]["kind"] == "punctuation"
    assert "∅ → \\x1b" in g2g("evaluate", pairs, "--errors").stdout


def test_a_locale_without_greek(model):
    plain = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    output = subprocess.check_output([*G2G, "convert", "-t", "ela εδώ"], env=plain)
    assert output.decode() == model.convert("ela εδώ\n")


def test_each_line_from_a_pipe_is_answered_at_once(model):
    with subprocess.Popen([*G2G, "convert"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdin.write(b"ela\n")
        run.stdin.flush()
        assert run.stdout.readline().decode() == model.convert("ela\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_the_old_result(save, number):
    old = save("result.txt", "old")
    with subprocess.Popen(
        [*G2G, "convert", "-o", old],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and len(list(old.parent.iterdir())) == 1:
            time.sleep(0.01)
        run.send_signal(number)
        assert (run.wait(), run.stderr.read()) == (128 + number, b"")
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]
