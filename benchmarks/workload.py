"""The texts that the speed benchmarks convert, and how a whole process is timed."""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import g2g_ngram
from g2g_ngram.files.tables import read_pairs
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.synthesize import Typist

G2G = shutil.which("g2g", path=Path(sys.executable).parent) or "g2g"
GENRES = ("chat", "books", "formal")
REAL_PAIRS = ("train", "dev", "test", "gazzetta-accepted", "emails-capitals")

Benchmark = TypeVar("Benchmark")


class Run(NamedTuple):
    seconds: float
    megabytes: float


def running_text(data: Path, words: int) -> list[str]:
    """Distinct lines, from each genre in turn, typed in a style drawn for each line."""
    genres = []
    for genre in GENRES:
        files = sorted((data / "greek" / "corpus" / genre).iterdir())
        lines = sorted({line for path in files for line in read_lines(path)})
        random.Random(0).shuffle(lines)
        genres.append(lines)
    typist = Typist.of_model(g2g_ngram.load())
    typed: dict[str, None] = {}
    for start in range(0, max(map(len, genres)), 500):
        batch = [line for lines in genres for line in lines[start : start + 500]]
        random.Random(start).shuffle(batch)
        for line in typist.type("\n".join(batch)).split("\n"):
            if line not in typed:
                typed[line] = None
                words -= len(line.split())
            if words <= 0:
                return list(typed)
    raise SystemExit("the corpus has too few words")


def real_messages(data: Path) -> list[str]:
    folder = data / "greeklish"
    typed = [pair.typed for name in REAL_PAIRS for pair in read_pairs(folder / f"{name}.tsv")]
    return list(dict.fromkeys([*typed, *read_lines(folder / "unlabelled.txt")]))


def count_words(lines: Sequence[str]) -> int:
    return sum(len(line.split()) for line in lines)


def write_lines(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def run(*command: object) -> Run:
    """Runs a command with its output thrown away.

    A small launcher stands between, as a child's peak memory counts that of its parent.
    """
    launcher = (
        "import os, sys, time; start = time.perf_counter();"
        "quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)];"
        "child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet);"
        "_, status, usage = os.wait4(child, 0);"
        "print(status, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)"
    )
    words = [sys.executable, "-S", "-c", launcher, *map(str, command)]
    status, seconds, megabytes = subprocess.check_output(words, text=True).split()
    if int(status):
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return Run(float(seconds), float(megabytes))


def side_by_side(commands: Sequence[Sequence[object]], rounds: int) -> list[Run]:
    """Each command's median run. They take turns, so that a busy moment is shared."""
    runs = [[run(*command) for command in commands] for _ in range(rounds)]
    return [sorted(own)[rounds // 2] for own in zip(*runs, strict=True)]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|" + "---|" * len(names))


def run_sections(
    description: str,
    benchmark_of: Callable[[Path, Path], Benchmark],
    sections: Mapping[str, Callable[[Benchmark], Iterable[Sequence[object]]]],
) -> None:
    """A command that prints tables. The benchmark takes the data's folder and an empty one."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = benchmark_of(arguments.data, Path(scratch))
        for name in arguments.only:
            print(f"\n## {name}")
            rows = iter(sections[name](benchmark))
            print_header(*map(str, next(rows)))
            for row in rows:
                print_row(*row)
