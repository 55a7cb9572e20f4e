"""Prints what one worker of `g2g serve` answers under wrk, on loopback.

    python benchmarks/service_load.py DATA

Needs Linux, wrk and the extra `[test]`. It takes about a minute.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from serving import running_service
from workload import count_words, print_header, print_row, real_messages, running_text, write_lines

import g2g_ngram

SECONDS = 4
WORDS = 500_000
BATCH_SIZES = (100, 1000)


class Load(NamedTuple):
    per_second: float
    median_ms: float
    p99_ms: float
    failed: float
    first_pass_seconds: float
    second_pass_seconds: float


def under_load(bodies: Sequence[object], connections: int) -> Load:
    """Posts the bodies to a new server, whose cache is empty."""
    with tempfile.TemporaryDirectory() as folder, running_service() as service:
        lines = [json.dumps(body, ensure_ascii=False) for body in bodies]
        command = ["wrk", "-t1", f"-c{connections}", f"-d{SECONDS}s"]
        command += ["-s", str(Path(__file__).with_suffix(".lua")), service.url + "api/convert"]
        command += ["--", str(write_lines(Path(folder, "bodies"), lines))]
        report = subprocess.check_output(command, text=True)
    return Load(*map(float, report.splitlines()[-1].split()))


def print_single_messages(messages: Sequence[str]) -> None:
    print(f"{len(messages):,} messages of {count_words(messages) / len(messages):.0f} words")
    print_header("Body", "Connections", "Requests a second", "Median ms", "99% ms", "Failed")
    for field, connections in (("texts", 1), ("texts", 32), ("text", 32)):
        bodies = [{field: [text] if field == "texts" else text} for text in messages]
        load = under_load(bodies, connections)
        times = f"{load.median_ms:.1f}", f"{load.p99_ms:.1f}"
        print_row(f"`{field}`", connections, f"{load.per_second:,.0f}", *times, int(load.failed))


def print_batches(lines: Sequence[str]) -> None:
    """Over one connection, so that the service has one thread at work, as `convert` has."""
    print_header("Texts a request", "Pass", "Words a second", "Of plain speed", "Failed")
    for size in BATCH_SIZES:
        batches = [lines[start : start + size] for start in range(0, len(lines), size)]
        load = under_load([{"texts": batch} for batch in batches], connections=1)
        model, text = g2g_ngram.load(), "\n".join(lines)
        passes = {"First": load.first_pass_seconds, "Second": load.second_pass_seconds}
        for name, seconds in passes.items():
            start = time.perf_counter()
            model.convert(text)
            share = (time.perf_counter() - start) / seconds
            speed = f"{count_words(lines) / seconds:,.0f}"
            print_row(f"{size:,}", name, speed, f"{share:.0%}", int(load.failed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print_single_messages(real_messages(data))
    print_batches(running_text(data, WORDS))


if __name__ == "__main__":
    main()
