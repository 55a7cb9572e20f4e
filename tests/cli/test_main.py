import os
import subprocess
import sys
from pathlib import Path

import pytest

from g2g_ngram.cli.main import COMMANDS

G2G = [sys.executable, "-m", "g2g_ngram"]


@pytest.fixture
def scoring(save):
    pairs, output = save("pairs.tsv", "nai\tναι\n"), save("theirs.txt", "ναι\n")
    return [*G2G, "evaluate", pairs, "--output", output]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(g2g, name):
    assert name in g2g("--help").stdout
    assert g2g(name, "--help").stdout.startswith("Usage:")


def test_a_file_name_cannot_steer_the_terminal(refused, save):
    assert "a\\x1b[2J.tsv: holds no pairs" in refused("evaluate", save("a\x1b[2J.tsv", ""))


def test_a_full_disk_is_one_line(scoring):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(scoring, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: No space left on device\n")


def test_a_closed_pipe_is_silent(scoring):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*scoring, "--json"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_leaving_while_a_thread_waits_for_input_is_silent():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*G2G, "convert", "--jobs", "2"], bufsize=0, **pipes) as running:
        running.stdout.close()
        running.stdin.write(b"kalimera\n")
        assert (running.stderr.read(), running.wait()) == (b"", 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("closed", ["<&-", "-t ela >&-"])
def test_a_closed_standard_stream_is_one_line(closed):
    command = ["sh", "-c", f'"$0" -m g2g_ngram convert {closed}', sys.executable]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: Bad file descriptor\n")


def test_starting_to_convert_imports_no_heavy_library():
    code = "import sys, g2g_ngram.cli.main, g2g_ngram.cli.convert; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "rich", "xopen", "jiwer", "pyarrow"}.intersection(modules)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "arguments",
    [
        "convert a.txt",
        "convert < a.txt",
        "convert b.txt a.txt -o /dev/stdout",
        "convert a.txt --column ela",
        "detect a.txt",
        "synthesize < a.txt",
    ],
)
def test_a_filter_does_not_feed_on_its_output(save, tmp_path, arguments):
    path, _ = save("a.txt", "ela\n"), save("b.txt", "re\n")
    # The limit on a file's size ends the loop if the guard fails.
    command = ["sh", "-c", f'ulimit -f 8; "$0" -m g2g_ngram {arguments} >> a.txt', sys.executable]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path)
    assert "is also where the output goes" in done.stderr
    assert (done.returncode, path.read_text()) == (2, "ela\n")


def test_output_may_be_added_to_a_file_that_is_not_read(save):
    path = save("a.txt", "ela\n")
    with path.open() as unread, path.open("a") as added:
        subprocess.run([*G2G, "convert", "-t", "nero"], stdin=unread, stdout=added, check=True)
    assert path.read_text("utf-8") == "ela\nΝερό\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "convert a.tsv --input-format text -o x.png",
        "convert a.tsv --column ela -o x.PDF",
        "convert -t ela -o x.parquet",
        "detect -t ela -o x.xlsx",
        "synthesize -t έλα -o x.tar.gz",
        "rules --matrix -o x.svg",
        "profile a.tsv -o x.docx",
        "explain ela --html x.png",
        "train --pairs a.tsv -o x.zip",
    ],
)
def test_no_result_gets_the_name_of_another_kind_of_file(refused, save, tmp_path, arguments):
    source = save("a.tsv", "ela\tέλα\n")
    assert "promises" in refused(*arguments.split())
    assert list(tmp_path.iterdir()) == [source]
