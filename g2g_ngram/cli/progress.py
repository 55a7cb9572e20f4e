"""A progress bar over the bytes of input files, shown only once the work proves long."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from g2g_ngram.cli.terminal import make_console
from g2g_ngram.files.text import STANDARD_STREAM

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0


@contextmanager
def reading_progress(paths: Sequence[str], output: str) -> Iterator[Callable[[int], None] | None]:
    """Gives the `on_read` callback of the file readers, or None where a bar would be in the way."""
    shares_terminal = (output == STANDARD_STREAM and sys.stdout.isatty()) or (
        STANDARD_STREAM in paths and sys.stdin.isatty()
    )
    if shares_terminal or not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    done = 0
    bar: Progress | None = None

    def advance(count: int) -> None:
        nonlocal bar, done
        done += count
        if bar is None and time.monotonic() - started >= QUIET_SECONDS:
            bar = _make_bar(paths)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()


def _make_bar(paths: Sequence[str]) -> "Progress":
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    bar = Progress(
        BarColumn(),
        DownloadColumn(),
        TimeRemainingColumn(),
        console=make_console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    files = [Path(path) for path in paths]
    sizes_known = all(file.is_file() for file in files)
    bar.add_task("", total=sum(file.stat().st_size for file in files) if sizes_known else None)
    return bar
