"""Draws error rate against speed, for ICU's letter table and for each model given.

python benchmarks/chart.py DATA OUT.svg [LABEL=MODEL_FOLDER ...]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
from accuracy import PUBLISHED, SYSTEMS
from speed import ICU, WORDS
from workload import G2G, print_header, print_row, running_text, side_by_side, write_lines

from g2g_ngram.evaluate.metrics import score
from g2g_ngram.files.tables import read_pairs

TEST_SET = "gazzetta-accepted"
DRAWN = ("All Greek to Me", "ByT5-TV", "GPT-4, 6-shot")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("chart", type=Path)
    parser.add_argument("models", nargs="*")
    options = parser.parse_args()
    commands = {"ICU letter table": ICU, "g2g-ngram": (G2G, "convert", "--jobs", "1")}
    for label, _, model in (given.partition("=") for given in options.models):
        commands[label] = (G2G, "convert", "--jobs", "1", "--model", model)
    pairs = read_pairs(options.data / "greeklish" / f"{TEST_SET}.tsv")
    typed = "\n".join(pair.typed for pair in pairs)
    with tempfile.TemporaryDirectory() as folder:
        text = write_lines(Path(folder, "text.txt"), running_text(options.data, WORDS))
        runs = side_by_side([(*command, text) for command in commands.values()], 3)

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": ""}
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    print_header("System", "WER %", "Words/s", "Peak MB")
    for place, ((label, command), run) in enumerate(zip(commands.items(), runs, strict=True)):
        outputs = subprocess.check_output(command, input=typed, encoding="utf-8").splitlines()
        rate, speed = score(outputs, [pair.standards for pair in pairs]).wer, WORDS / run.seconds
        print_row(label, f"{rate:.1f}", f"{speed:,.0f}", f"{run.megabytes:.0f}")
        axes.scatter(speed / 1e6, rate, label=label, marker="soD^v"[place % 5], zorder=3)
    for system, published in zip(SYSTEMS, PUBLISHED[TEST_SET], strict=True):
        if system in DRAWN:
            rate = float(published.split("/")[1])
            axes.axhline(rate, color="grey", linewidth=0.7, linestyle="--")
            axes.annotate(f" {system} (published; speed not measured)", (0, rate + 0.8), fontsize=8)
    axes.set(xlabel="Million words a second, one core", ylabel=f"WER % on {TEST_SET}")
    axes.set(xlim=(0, None), ylim=(0, None))
    axes.legend(loc="upper left")
    figure.savefig(options.chart, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
