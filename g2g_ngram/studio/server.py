"""Runs the studio on a socket."""

import socket

import uvicorn

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import G2GError
from g2g_ngram.studio.app import create_app


class Studio:
    """Listens as soon as it is made, so that `url` is known and a busy port is a plain error."""

    def __init__(self, model: Model, host: str = "127.0.0.1", port: int = 0) -> None:
        is_ipv6 = ":" in host
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            cause = f"{error.strerror}; choose another --port or --host"
            raise G2GError(f"the studio cannot listen: {cause}") from None
        # asyncio sets this only on sockets of its own; without it an answer waits 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{host}]' if is_ipv6 else host}:{self._socket.getsockname()[1]}/"
        self._server = uvicorn.Server(uvicorn.Config(create_app(model, host), log_level="warning"))

    def serve(self) -> None:
        """Answers requests until `stop` is called or the process is interrupted."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
