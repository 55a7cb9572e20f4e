"""The speed of a CSV column, a pandas column and a Spark task, beside plain `g2g convert`.

Also the peak memory of converting files, on the file's first lines and on ten copies of them.
Each run is on one thread and starts with an empty cache. Needs Linux, Java and the extra `[spark]`.
"""

import argparse
import csv
import os
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from workload import G2G, Run, run

import g2g_ngram as g2g
from g2g_ngram.files.text import read_lines

SPARK_SETTINGS = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "ERROR",
}


def run_files(source: Path, folder: Path, lines: int | None, times: int) -> tuple[Run, Run]:
    """Converts copies of the file's first lines as text, and as a column."""
    text_path, csv_path = folder / "typed.txt", folder / "typed.csv"
    with (
        text_path.open("w", encoding="utf-8") as text,
        csv_path.open("w", encoding="utf-8", newline="") as table,
    ):
        rows = csv.writer(table)
        rows.writerow(["id", "text"])
        for _ in range(times):
            for number, line in enumerate(islice(read_lines(source), lines)):
                text.write(line + "\n")
                rows.writerow([number, line])
    return run_command(text_path), run_command(csv_path, "--column", "text")


def run_command(path: Path, *options: str) -> Run:
    output = path.with_stem("converted")
    return run(G2G, "convert", "--jobs", 1, path, "-o", output, *options)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_pandas(lines: list[str]) -> float:
    import pandas as pd

    column = pd.Series(lines)
    return seconds_of(lambda: pd.Series(g2g.load().convert_many(column)))


def run_spark(lines: list[str], folder: Path) -> tuple[float, float]:
    """The seconds of one task from Parquet to Parquet, and of the start-up that comes before it."""
    import pyarrow as pa
    import pyarrow.parquet as pq
    from pyspark.sql import SparkSession

    from g2g_ngram.integrations.spark import convert_column

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    pq.write_table(pa.table({"text": ["ela"]}), folder / "first.parquet")
    pq.write_table(pa.table({"text": lines}), folder / "whole.parquet")
    start = time.perf_counter()
    with SparkSession.builder.config(map=dict(SPARK_SETTINGS)).getOrCreate() as spark:

        def convert(name: str) -> None:
            frame = spark.read.parquet(str(folder / f"{name}.parquet"))
            frame.withColumn("text", convert_column("text")).write.parquet(str(folder / name))

        convert("first")
        start_up = time.perf_counter() - start
        return seconds_of(lambda: convert("whole")), start_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Greeklish, a message a line")
    parser.add_argument("--memory-lines", type=int, default=70_000, help="the lines that make 1x")
    arguments = parser.parse_args()
    source = arguments.file
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sized = [run_files(source, folder, arguments.memory_lines, times) for times in (1, 10)]
        plain, column = run_files(source, folder, None, 1)
        lines = list(read_lines(source))
        in_pandas = run_pandas(lines)
        in_spark, start_up = run_spark(lines, folder)
    words = sum(len(line.split()) for line in lines)
    print(f"{words:,} words in {len(lines):,} lines\n\n| Way | Words/s | Ratio |\n|---|---|---|")
    for name, seconds in {
        "`g2g convert`": plain.seconds,
        "A CSV column": column.seconds,
        "`convert_many` on a pandas column": in_pandas,
        f"A Spark task, after {start_up:.0f} s of start-up": in_spark,
    }.items():
        print(f"| {name} | {words / seconds:,.0f} | {plain.seconds / seconds:.2f} |")
    sample = min(arguments.memory_lines, len(lines))
    print(f"\n| Peak memory | {sample:,} lines | {10 * sample:,} lines |\n|---|---|---|")
    for name, small, large in zip(("Text", "CSV"), *sized, strict=True):
        print(f"| {name} | {small.megabytes:.0f} MB | {large.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
