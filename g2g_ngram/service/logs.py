"""All that the service logs. Nothing that a client wrote is in it, not even a path."""

import logging
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from g2g_ngram.service.faults import Fault
from g2g_ngram.service.refusals import refusal

log = logging.getLogger("g2g_ngram.service")


class Logs:
    """Logs each answer at level INFO, and keeps a fault from the server, which would quote it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 0

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except Exception as error:
            log.error("%s failed: %s", _route(scope), Fault.of(error))
            if not status:
                answer = refusal(500, "the server failed; its log says where")
                await answer(scope, receive, send_and_note)
        log.info("%s %d %.1f ms", _route(scope), status, 1000 * (time.perf_counter() - began))
        return None


def _route(scope: Scope) -> str:
    return getattr(scope.get("route"), "path", "") or "-"
