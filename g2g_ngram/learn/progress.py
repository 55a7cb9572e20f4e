"""Progress bars for training, shown only if asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")


class Progress:
    def __init__(self, bars: "rich.progress.Progress | None" = None) -> None:
        self._bars = bars

    def track(self, items: Sequence[Item], description: str) -> Iterator[Item]:
        if self._bars is None:
            yield from items
            return
        task = self._bars.add_task(description, total=len(items))
        for item in items:
            yield item
            self._bars.advance(task)
        self._bars.remove_task(task)

    @contextmanager
    def step(self, description: str) -> Iterator[None]:
        """A step whose length is not known."""
        task = self._bars.add_task(description, total=None) if self._bars else None
        yield
        if self._bars and task is not None:
            self._bars.remove_task(task)


@contextmanager
def progress_bars(shown: bool) -> Iterator[Progress]:
    if not shown:
        yield Progress()
        return
    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TimeElapsedColumn

    columns = (*Bars.get_default_columns()[:2], TimeElapsedColumn())
    with Bars(*columns, console=Console(stderr=True), transient=True) as bars:
        yield Progress(bars)
