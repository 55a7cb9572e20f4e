"""Compares adapting with training again from scratch, on two domains that the base lacks.

python benchmarks/adapting.py DATA WORK

It trains three Greek models into the folder WORK, and uses those that are there already. Each
domain gives 100,000 words to learn from, and other lines, typed by the mapping, to be scored on.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import jiwer
from held_out import RECIPE, error_rate

import g2g_ngram as g2g
from g2g_ngram.files.tables import Pair, read_pairs
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.data.held_out import lot
from g2g_ngram.learn.data.mapping import read_mappings
from g2g_ngram.learn.data.recipe import Recipe, read_recipe
from g2g_ngram.learn.made_pairs import typed_lines

# The starts of the names of each domain's files. The first of them gives the lines.
DOMAINS = {"sports": "news-enet-sports", "reviews": "reviews-skroutz"}
LEARNED_WORDS, SCORED_WORDS = 100_000, 60_000


def without_domains(recipe: Recipe) -> Recipe:
    starts = tuple(DOMAINS.values())
    sources = (
        replace(x, files=tuple(path for path in x.files if not path.name.startswith(starts)))
        for x in recipe.sources
    )
    return replace(recipe, sources=tuple(sources))


def taken(lines: Iterator[str], words: int) -> Iterator[str]:
    while words > 0:
        yield (line := next(lines))
        words -= len(line.split())


def split_domain(recipe: Recipe, start: str) -> tuple[list[str], list[str]]:
    path = next(x for x in recipe.files("corpus") if x.name == f"{start}.txt.xz")
    lines = iter(sorted(dict.fromkeys(read_lines(path)), key=lot))
    return list(taken(lines, LEARNED_WORDS)), list(taken(lines, SCORED_WORDS))


def trained(folder: Path, recipe: Recipe, corpus: Path | None = None) -> g2g.Model:
    return g2g.load(folder) if folder.exists() else g2g.train(folder, recipe=recipe, corpus=corpus)


def adapt(base: Path, corpus: Path, output: Path) -> tuple[float, float]:
    """The command's CPU seconds and its peak memory in MB."""
    options = ["--base", base, "--corpus", corpus, "-o", output]
    process = subprocess.Popen([sys.executable, "-m", "g2g_ngram", "train", *map(str, options)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("adapting failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def rates(model: g2g.Model, domain: Sequence[Pair], dev: Sequence[Pair]) -> tuple[float, float]:
    outputs = model.convert_many([x.typed for x in domain], literal=True)
    on_dev = jiwer.wer([x.standards[0] for x in dev], model.convert_many([x.typed for x in dev]))
    return error_rate([x.standards[0] for x in domain], outputs), 100 * on_dev


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that the recipe's paths start from")
    parser.add_argument("work", type=Path, help="a folder for the models")
    arguments = parser.parse_args()
    whole, work = read_recipe(RECIPE, arguments.data), arguments.work
    recipe, mapping = without_domains(whole), read_mappings(whole.files("mapping"))
    dev = read_pairs(arguments.data / "greeklish" / "dev.tsv")
    work.mkdir(parents=True, exist_ok=True)
    base = trained(work / "base", recipe)
    rows = []
    for name, start in DOMAINS.items():
        learned, scored = split_domain(whole, start)
        corpus = work / f"{name}.txt"
        corpus.write_text("\n".join(learned) + "\n", "utf-8")
        pairs = typed_lines(mapping, base.contents.alphabet, recipe.orthography, scored, seed=4)
        scratch = trained(work / f"{name}-scratch", recipe, corpus)
        seconds, megabytes = adapt(work / "base", corpus, work / f"{name}-adapted")
        models = base, scratch, g2g.load(work / f"{name}-adapted")
        own, on_dev = zip(*(rates(model, pairs, dev) for model in models), strict=True)
        share = (own[0] - own[2]) / (own[0] - own[1])
        cells = (" / ".join(f"{rate:.2f}" for rate in three) for three in (own, on_dev))
        rows.append([name, *cells, f"{share:.0%}", f"{seconds:.1f}", f"{megabytes:.0f}"])
    print("WER % is given as base / from scratch / adapted.\n")
    header = ["Domain", "WER %", "WER % on dev", "Share of the gain", "CPU s", "MB"]
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")


if __name__ == "__main__":
    main()
