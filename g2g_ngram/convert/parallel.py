"""Runs a conversion over blocks of text in threads, in order and in bounded memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

Block = TypeVar("Block")
Converted = TypeVar("Converted")


def map_in_order(
    convert: Callable[[Block], Converted], blocks: Iterable[Block], jobs: int
) -> Iterator[Converted]:
    """Yields each result as soon as it is ready, even while the next block has yet to arrive."""
    pending: SimpleQueue[Future[Converted] | None] = SimpleQueue()
    room = Semaphore(2 * jobs)
    abandoned = Event()

    def feed() -> None:
        try:
            for block in blocks:
                room.acquire()
                if abandoned.is_set():
                    return
                pending.put(pool.submit(convert, block))
        except BaseException as error:
            failure: Future[Converted] = Future()
            failure.set_exception(error)
            pending.put(failure)
        pending.put(None)

    pool = ThreadPoolExecutor(jobs)
    # A daemon, as it may wait for ever on a terminal that nobody types in.
    Thread(target=feed, daemon=True).start()
    try:
        while future := pending.get():
            yield future.result()
            room.release()
    finally:
        abandoned.set()
        room.release()
        pool.shutdown(wait=False, cancel_futures=True)
