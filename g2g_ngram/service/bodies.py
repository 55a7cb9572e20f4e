"""Stops reading a body that is too large or too slow, whether or not it states its length."""

import time
from contextlib import suppress

import anyio
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from g2g_ngram.service import limits


class BodyLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        stated = int(Headers(scope=scope).get("content-length", 0))
        received = brackets = 0
        deadline = time.monotonic() + limits.SECONDS_TO_SEND

        async def receive_within_limits() -> Message:
            nonlocal received, brackets
            _check_size(stated)
            try:
                with anyio.fail_after(deadline - time.monotonic()):
                    message = await receive()
            except TimeoutError:
                cause = f"a request must arrive within {limits.SECONDS_TO_SEND} s"
                raise HTTPException(408, cause, {"Connection": "close"}) from None
            chunk = message.get("body", b"")
            received += len(chunk)
            brackets += chunk.count(b"[") + chunk.count(b"{")
            _check_size(received, brackets)
            return message

        with suppress(ClientDisconnect):
            await self._app(scope, receive_within_limits, send)
        return None


def _check_size(size: int, brackets: int = 0) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise HTTPException(413, f"a request has at most {limits.MAX_REQUEST_BYTES:,} bytes")
    if brackets > limits.MAX_BRACKETS:
        raise HTTPException(413, f"a request has at most {limits.MAX_BRACKETS:,} opening brackets")
