"""Where a request is worked on, so that a slow one holds up no quicker kind.

Slight work is done at once, as handing it over would take longer. Long plain conversions go to
threads. All else goes to helper processes, where it holds another GIL and can be killed.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from anyio.to_thread import run_sync
from starlette.exceptions import HTTPException

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError, ModelError
from g2g_ngram.service import limits
from g2g_ngram.service.helpers import Answerer, Helper
from g2g_ngram.service.queries import Effort, Query

THREADS = 4
HELPERS = 4


class Lanes:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._threads, self._helpers = anyio.Semaphore(THREADS), anyio.Semaphore(HELPERS)
        self._idle: list[Helper] = []

    async def answer(self, answerer: Answerer, query: Query) -> str | bytes:
        match query.effort():
            case Effort.SLIGHT:
                return answerer(self._model, query)
            case Effort.KERNEL:
                async with _turn(self._threads):
                    return await run_sync(answerer, self._model, query)
            case Effort.PYTHON:
                async with _turn(self._helpers):
                    return await self._from_helper(answerer, query)

    async def _from_helper(self, answerer: Answerer, query: Query) -> bytes:
        self._idle = [helper for helper in self._idle if helper.is_alive()]
        # The last to have worked is the likeliest to have the request's edits compiled.
        helper = self._idle.pop() if self._idle else await self._new_helper()
        try:
            with anyio.fail_after(limits.SECONDS_TO_WORK):
                return await run_sync(helper.answer, answerer, query, abandon_on_cancel=True)
        except InputError:
            raise
        except TimeoutError:
            helper.kill()
            cause = f"this takes over {limits.SECONDS_TO_WORK} s; ask for less at a time"
            raise HTTPException(413, cause) from None
        except BaseException:
            # It may be at work still, and its answer would go to the next request.
            helper.kill()
            raise
        finally:
            self._idle.append(helper)

    async def _new_helper(self) -> Helper:
        """Takes no part of a request's time, as the operator's word lists may be of any length."""
        helper = Helper()
        try:
            await run_sync(helper.load, self._model)
        except ModelError:
            cause = "the model on disk has changed; the server must be started again"
            raise HTTPException(503, cause) from None
        return helper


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
