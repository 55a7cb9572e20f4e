"""What reranking with other language models gains and costs on the development pairs."""

import argparse
import random
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import g2g_ngram as g2g
from g2g_ngram.evaluate.metrics import score
from g2g_ngram.files.tables import Pair, read_pairs
from g2g_ngram.integrations.rescoring import DEFAULT_DEPTH, Rescorer, load_scorer

WEIGHTS = (0.05, 0.1, 0.2, 0.3, 0.5, 1)


def word_error_rate(outputs: Sequence[str], pairs: Sequence[Pair]) -> float:
    return score(outputs, [pair.standards for pair in pairs]).wer


def best_listed(model: g2g.Model, pair: Pair) -> str:
    texts = (reading.text for reading in model.nbest(pair.typed, DEFAULT_DEPTH, pruned=False))
    return min(texts, key=lambda text: word_error_rate([text], [pair]))


def rescored_row(model: g2g.Model, name: str, pairs: Sequence[Pair], words: int) -> str:
    remembered = cache(load_scorer(name))
    cells, seconds = [name], []
    for weight in WEIGHTS:
        rescorer = Rescorer(model, lambda texts: remembered(tuple(texts)), weight=weight)
        start = time.process_time()
        outputs = rescorer.convert_many(pair.typed for pair in pairs)
        seconds.append(time.process_time() - start)
        cells.append(f"{word_error_rate(outputs, pairs):.2f}")
    # Only the first weight's run calls the scorer.
    return f"| {' | '.join(cells)} | {words / seconds[0]:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("scorers", nargs="+", help="KenLM files or Hugging Face models")
    parser.add_argument("--lines", type=int, help="score a fixed random sample of this size")
    arguments = parser.parse_args()
    pairs = read_pairs(arguments.data / "greeklish/dev.tsv")
    pairs = random.Random(0).sample(pairs, min(arguments.lines or len(pairs), len(pairs)))
    words = sum(len(pair.typed.split()) for pair in pairs)
    model = g2g.load()
    plain = word_error_rate(model.convert_many(pair.typed for pair in pairs), pairs)
    oracle = word_error_rate([best_listed(model, pair) for pair in pairs], pairs)
    print(f"{len(pairs)} lines, {words:,} words. WER without rescoring: {plain:.2f};")
    print(f"with the best of each line's {DEFAULT_DEPTH} readings: {oracle:.2f}.\n")
    print(f"| WER at weight | {' | '.join(map(str, WEIGHTS))} | Words a CPU second |")
    print("|---" * (len(WEIGHTS) + 2) + "|")
    for name in arguments.scorers:
        print(rescored_row(model, name, pairs, words), flush=True)


if __name__ == "__main__":
    main()
