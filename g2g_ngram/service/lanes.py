"""Where a request is worked on, so that a slow one holds up no quicker kind.

Slight work is done at once, as handing it over would take longer. Long plain conversions go to
threads. All else goes to helper processes, where it holds another GIL and can be killed.
"""

import pickle
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import anyio
from anyio import to_process, to_thread
from starlette.exceptions import HTTPException

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import ModelError
from g2g_ngram.service import helpers, limits
from g2g_ngram.service.queries import Effort, Query

THREADS = 4
HELPERS = 4


class Lanes:
    def __init__(self, model: Model) -> None:
        self._model, self._pickled_model, self._key = model, pickle.dumps(model), uuid.uuid4().hex
        self._threads, self._helpers = anyio.Semaphore(THREADS), anyio.Semaphore(HELPERS)
        # In place of anyio's own limit, which is the number of cores.
        self._processes = anyio.CapacityLimiter(HELPERS)

    async def answer(self, answerer: helpers.Answerer, query: Query) -> str | bytes:
        match query.effort():
            case Effort.SLIGHT:
                return answerer(self._model, query)
            case Effort.KERNEL:
                async with _turn(self._threads):
                    return await to_thread.run_sync(answerer, self._model, query)
            case Effort.PYTHON:
                async with _turn(self._helpers):
                    return await self._from_helper(answerer, query)

    async def _from_helper(self, answerer: helpers.Answerer, query: Query) -> bytes:
        run = partial(to_process.run_sync, cancellable=True, limiter=self._processes)
        try:
            while True:
                with anyio.fail_after(limits.SECONDS_TO_WORK):
                    answer: bytes | None = await run(helpers.answer, self._key, answerer, query)
                if answer is not None:
                    return answer
                # Off the clock, since the operator's word lists may be of any length.
                await run(helpers.load, self._key, self._pickled_model)
        except TimeoutError:
            cause = f"this takes over {limits.SECONDS_TO_WORK} s; ask for less at a time"
            raise HTTPException(413, cause) from None
        except ModelError:
            cause = "the model on disk has changed; the server must be started again"
            raise HTTPException(503, cause) from None


@asynccontextmanager
async def _turn(lane: anyio.Semaphore) -> AsyncIterator[None]:
    try:
        with anyio.fail_after(limits.SECONDS_TO_WAIT):
            await lane.acquire()
    except TimeoutError:
        raise HTTPException(503, "the server is busy; try again", {"Retry-After": "1"}) from None
    try:
        yield
    finally:
        lane.release()
