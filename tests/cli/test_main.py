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
