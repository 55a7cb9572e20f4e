"""Times the models of scripts in which a letter has dozens of readings, and how training grows.

Each figure is the CPU time of a whole process on one core. `sentences` needs ICU's `uconv`.
Works on Linux and macOS.
"""

import os
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from workload import run_sections

from g2g_ngram.files.tables import read_pairs
from g2g_ngram.files.text import read_lines

RECIPES = Path(__file__).parent.parent / "data"
LANGUAGES = ("bengali", "tamil")
G2G = sys.executable, "-m", "g2g_ngram"
RUNS = 3
GROWTH = 10
CORPUS_WORDS = 500_000

Row = Sequence[object]


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# A child's peak memory counts its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabyte = 2**20 if sys.platform == "darwin" else 2**10
print(used.ru_utime + used.ru_stime, used.ru_maxrss / megabyte)
"""


def usage(*command: object) -> Usage:
    printed = subprocess.check_output(
        [sys.executable, "-c", MEASURE, *map(str, command)],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    return Usage(*map(float, printed.split()))


def best_seconds(*command: object) -> float:
    return min(usage(*command).seconds for _ in range(RUNS))


class Benchmark:
    """Each section yields a table, with its header first."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.other, self.scratch = data, data / "other", scratch
        self.model = scratch / "model"

    def saved(self, name: str, lines: Iterable[str]) -> Path:
        (self.scratch / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return self.scratch / name

    def pair_lines(self, language: str) -> list[str]:
        pairs = read_pairs(self.other / language / "train.tsv.xz")
        return [f"{pair.typed}\t{pair.standards[0]}" for pair in pairs]

    def train(self, *arguments: object) -> Usage:
        return usage(*G2G, "train", *arguments, "-o", self.model)

    def converting(self, text: Path) -> float:
        return best_seconds(*G2G, "convert", "--literal", "--jobs", 1, "--model", self.model, text)

    def sentences(self) -> Iterator[Row]:
        yield "Test sentences", "Words", "ICU, words/s", "g2g, words/s", "g2g / ICU"
        for language in LANGUAGES:
            pairs = read_pairs(self.other / language / "test_sentences.tsv.xz")
            text = self.saved("sentences.txt", (pair.typed for pair in pairs))
            words = sum(len(pair.typed.split()) for pair in pairs)
            self.train(RECIPES / language / "recipe.toml", "--data", self.data)
            icu = best_seconds("uconv", "-f", "utf8", "-t", "utf8", "-x", f"Latin-{language}", text)
            ours = self.converting(text)
            speeds = (f"{words / seconds:,.0f}" for seconds in (icu, ours))
            yield language, f"{words:,}", *speeds, f"{icu / ours:.2f}"

    def words(self) -> Iterator[Row]:
        yield "Pairs alone", "Training, s", "Distinct test words", "Words/s"
        for language in LANGUAGES:
            words = dict.fromkeys(x.typed for x in read_pairs(self.other / language / "test.tsv"))
            trained = self.train("--pairs", self.saved("pairs.tsv", self.pair_lines(language)))
            speed = len(words) / self.converting(self.saved("words.txt", words))
            yield language, f"{trained.seconds:.1f}", f"{len(words):,}", f"{speed:,.0f}"

    def growth(self) -> Iterator[Row]:
        """Real data at both sizes, as repeated data would bring no new words or windows."""
        yield "Trained on", "Size", "Seconds", "Peak memory, MB"
        pairs = self.pair_lines("bengali")
        random.Random(0).shuffle(pairs)
        for size in (len(pairs) // GROWTH, len(pairs)):
            used = self.train("--pairs", self.saved("pairs.tsv", pairs[:size]))
            yield "Bengali pairs", f"{size:,}", f"{used.seconds:.1f}", f"{used.megabytes:.0f}"
        for size in (CORPUS_WORDS, GROWTH * CORPUS_WORDS):
            corpus = self.saved("corpus.txt", self.greek_lines(size))
            used = self.train("--pairs", self.data / "greeklish/train.tsv", "--corpus", corpus)
            yield "Greek corpus words", f"{size:,}", f"{used.seconds:.1f}", f"{used.megabytes:.0f}"

    def greek_lines(self, words: int) -> Iterator[str]:
        for path in sorted((self.data / "greek/corpus/formal").iterdir()):
            for line in read_lines(path):
                words -= len(line.split())
                if words < 0:
                    return
                yield line


SECTIONS = {"sentences": Benchmark.sentences, "words": Benchmark.words, "growth": Benchmark.growth}


if __name__ == "__main__":
    run_sections(__doc__, Benchmark, SECTIONS)
