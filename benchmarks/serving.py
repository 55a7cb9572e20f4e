"""Starts `g2g serve` or `g2g studio` for a benchmark."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import httpx


class Service(NamedTuple):
    url: str
    pid: int


@contextmanager
def running_service(*arguments: str, command: str = "serve") -> Iterator[Service]:
    words = [sys.executable, "-m", "g2g_ngram", command, "--port", "0", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            [url] = [x for x in process.stdout.readline().split() if x.startswith("http")]
            httpx.get(url + "health", trust_env=False, timeout=60).raise_for_status()
            yield Service(url, process.pid)
        finally:
            process.terminate()
