"""Prints the time of each feature as a multiple of plain conversion's, on the same text.

    python benchmarks/features.py DATA

The small input is one real message. The large one is running text. Needs the extra `[studio]`.
"""

import argparse
import csv
import http.client
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from workload import (
    G2G,
    count_words,
    print_header,
    print_row,
    real_messages,
    running_text,
    side_by_side,
    write_lines,
)

import g2g_ngram

LARGE_WORDS = 200_000
MESSAGES = 500
STARTUP_TRIES = 200


def commands(lines: Sequence[str], folder: Path) -> dict[str, tuple[object, ...]]:
    greek = g2g_ngram.load().convert_many(lines)
    text, standard = write_lines(folder / "typed.txt", lines), write_lines(folder / "el.txt", greek)
    rows = ["\t".join(" ".join(x.split()) for x in pair) for pair in zip(lines, greek, strict=True)]
    pairs = write_lines(folder / "pairs.tsv", rows)
    words = write_lines(folder / "words.txt", ["Ξανθόπουλος", "gg\tκαλό παιχνίδι"])
    rules = write_lines(folder / "rules.tsv", ["typed\tstandard\tprobability", "6\tσ\t0.01"])
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("id", "text"), *enumerate(lines)])
    return {
        "convert": ("convert", text),
        "convert --words": ("convert", text, "--words", words),
        "convert --rules": ("convert", text, "--rules", rules),
        "convert --column": ("convert", folder / "table.csv", "--column", "text"),
        "convert --format jsonl": ("convert", text, "--format", "jsonl"),
        "convert --nbest 5": ("convert", text, "--nbest", 5),
        "convert --rank distance": ("convert", text, "--rank", "distance"),
        "convert --rank likelihood": ("convert", text, "--rank", "likelihood"),
        "detect": ("detect", text),
        "synthesize": ("synthesize", standard),
        "evaluate": ("evaluate", pairs),
        "profile": ("profile", text),
    }


def command_ratios(lines: Sequence[str], rounds: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        named = commands(lines, Path(folder))
        one_core = [x + ("--jobs", 1) * (x[0] == "convert") for x in named.values()]
        runs = side_by_side([(G2G, *words) for words in one_core], rounds)
    return {name: run.seconds / runs[0].seconds for name, run in zip(named, runs, strict=True)}


@contextmanager
def studio() -> Iterator[Callable[[str], object]]:
    """Starts the server on loopback, and gives a function that converts through it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    server = subprocess.Popen([G2G, "studio", "--port", str(port)], stdout=quiet, stderr=quiet)
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def post(text: str) -> object:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/api/convert", json.dumps({"text": text}).encode(), headers)
        response = connection.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise SystemExit(f"the studio answered {response.status}")
        return response.read()

    try:
        for _ in range(STARTUP_TRIES):
            try:
                connection.connect()
                break
            except ConnectionRefusedError:
                time.sleep(0.05)
        yield post
    finally:
        server.terminate()
        server.wait()


def print_calls(messages: Sequence[str]) -> None:
    """Each call has a model of its own, and sees each message once after one to warm it up."""

    def microseconds(call: Callable[[str], object]) -> float:
        call("gt kalimera")
        start = time.perf_counter()
        for message in messages:
            call(message)
        return 1e6 * (time.perf_counter() - start) / len(messages)

    words = count_words(messages) / len(messages)
    print_header(f"One call, {words:.0f} words on average", "µs", "x `convert`")
    names = ("convert", "convert_jsonl", "analyse", "nbest", "explain")
    times = {f"`model.{x}`": microseconds(getattr(g2g_ngram.load(), x)) for x in names}
    with studio() as post:
        times["`POST /api/convert`"] = microseconds(post)
    for name, taken in times.items():
        print_row(name, f"{taken:,.0f}", f"{taken / times['`model.convert`']:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    messages = real_messages(data)
    small, large = (
        command_ratios(messages[:1], 3),
        command_ratios(running_text(data, LARGE_WORDS), 1),
    )
    print_header("Command, x plain `convert`", "One message", f"{LARGE_WORDS:,} words")
    for name in list(small)[1:]:
        print_row(f"`{name}`", f"{small[name]:.1f}", f"{large[name]:.1f}")
    print_calls(messages[:: len(messages) // MESSAGES])


if __name__ == "__main__":
    main()
