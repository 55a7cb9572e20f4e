"""Runs an application on a socket, in one process or several."""

import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from g2g_ngram.errors import G2GError
from g2g_ngram.service import limits
from g2g_ngram.service.logs import log

# Longer than a proxy keeps an idle connection, lest it send a request as we close.
KEEP_ALIVE_SECONDS = 75


class Server:
    """Listens as soon as it is made, so that `url` is known and a busy port is a plain error.

    Each worker calls `make_app`, which must be picklable if there are several.
    """

    def __init__(
        self,
        make_app: Callable[[], ASGIApp],
        host: str = "127.0.0.1",
        port: int = 0,
        *,
        workers: int = 1,
        access_log: bool = False,
    ) -> None:
        self._config = uvicorn.Config(
            make_app,
            factory=True,
            workers=workers,
            # httptools is faster, but reads headers of any length.
            http="h11",
            ws="none",
            proxy_headers=False,
            server_header=False,
            # Its lines hold paths and query strings.
            access_log=False,
            log_config=_log_config(access_log),
            log_level="warning",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=limits.SECONDS_TO_WAIT + limits.SECONDS_TO_WORK,
        )
        self._server = uvicorn.Server(self._config)
        # Bad settings are one plain error here, and not a traceback from each worker.
        make_app()
        is_ipv6 = ":" in host
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            cause = f"{error.strerror}; choose another --port or --host"
            raise G2GError(f"cannot listen: {cause}") from None
        # asyncio sets this only on sockets of its own; without it an answer waits 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{host}]' if is_ipv6 else host}:{self._socket.getsockname()[1]}/"

    def serve(self) -> None:
        """Answers until the process is interrupted, and then finishes the requests in hand."""
        if self._config.workers > 1:
            Multiprocess(self._config, sockets=[self._socket]).run()
        else:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Ends the `serve` of a single worker, from another thread."""
        self._server.should_exit = True


def _log_config(access_log: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "loggers": {
            "uvicorn": {"handlers": ["stderr"]},
            log.name: {"handlers": ["stderr"], "level": "INFO" if access_log else "WARNING"},
        },
    }
