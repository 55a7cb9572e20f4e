"""Prints the speed of plain conversion beside ICU's letter table, in the same run.

    python benchmarks/speed.py DATA [--keep FILE]

Needs Linux and `uconv` (Debian's icu-devtools).
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workload import (
    G2G,
    count_words,
    print_header,
    print_row,
    real_messages,
    run,
    running_text,
    side_by_side,
    write_lines,
)

import g2g_ngram

ICU = ("uconv", "-f", "utf-8", "-t", "utf-8", "-x", "Latin-Greek/UNGEGN")
WORDS = 1_000_000
ROUNDS = 5
LINES_PER_CALL = 1000


def cold_seconds(lines: Sequence[str], threads: int = 1) -> float:
    """The median time to convert the lines in process, each time with an empty cache."""
    starts = range(0, len(lines), LINES_PER_CALL)
    blocks = ["\n".join(lines[start : start + LINES_PER_CALL]) for start in starts]
    times = []
    for _ in range(ROUNDS):
        model = g2g_ngram.load()
        with ThreadPoolExecutor(threads) as pool:
            start = time.perf_counter()
            list(pool.map(model.convert, blocks))
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def latencies(messages: Sequence[str]) -> str:
    """Of real messages cut to ten words, each seen once."""
    words = " ".join(messages).split()
    model = g2g_ngram.load()
    times = []
    for start in range(0, len(words) - 9, 10):
        message = " ".join(words[start : start + 10])
        before = time.perf_counter()
        model.convert(message)
        times.append(1e6 * (time.perf_counter() - before))
    percentiles = statistics.quantiles(times, n=100)
    return f"median {percentiles[49]:.0f} µs, 99th percentile {percentiles[98]:.0f} µs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="also write the million words to this file")
    options = parser.parse_args()
    longer = running_text(options.data, 10 * WORDS)
    lines = running_text(options.data, WORDS)
    distinct = list(dict.fromkeys(x for line in lines for x in line.lower().split() if x.isalnum()))
    messages = real_messages(options.data)
    print(f"{count_words(lines):,} words in {len(lines):,} lines; {len(distinct):,} distinct")

    with tempfile.TemporaryDirectory() as folder:
        text = write_lines(options.keep or Path(folder, "text.txt"), lines)
        long_text = write_lines(Path(folder, "long.txt"), longer)
        convert = (G2G, "convert", "--jobs")
        icu, one, two = side_by_side(
            [(*ICU, text), (*convert, 1, text), (*convert, 2, text)], ROUNDS
        )
        long_icu, long = run(*ICU, long_text), run(*convert, 1, long_text)
    numpy, short = side_by_side(
        [(sys.executable, "-c", "import numpy"), (G2G, "convert", "-t", "kalimera")], 4 * ROUNDS
    )

    print_header("Measure", "Result")
    print_row("ICU, 1M words", f"{WORDS / icu.seconds:,.0f} words/s")
    for name, ours, peer, words in (("1M", one, icu, WORDS), ("10M", long, long_icu, 10 * WORDS)):
        print_row(
            f"`g2g convert --jobs 1`, {name} words",
            f"{words / ours.seconds:,.0f} words/s, {peer.seconds / ours.seconds:.2f}x ICU, "
            f"peak {ours.megabytes:.0f} MB",
        )
    print_row("`--jobs 2`", f"{one.seconds / two.seconds:.2f}x one core")
    print_row("Two Python threads", f"{cold_seconds(lines) / cold_seconds(lines, 2):.2f}x one")
    for name, texts in (("Real messages, each once", messages), ("All-distinct words", distinct)):
        print_row(name, f"{count_words(texts) / cold_seconds(texts):,.0f} words/s")
    print_row("`model.convert`, 10 words", latencies(messages))
    print_row(
        "`g2g convert -t kalimera`",
        f"{1000 * short.seconds:.0f} ms, {short.seconds / numpy.seconds:.2f}x `import numpy`",
    )


if __name__ == "__main__":
    main()
