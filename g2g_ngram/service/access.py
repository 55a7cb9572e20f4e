"""Which hosts and origins are answered, and the headers that tell a browser what it may do."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from g2g_ngram.checks import check_many
from g2g_ngram.errors import InputError
from g2g_ngram.service.refusals import refusal

ANY = "*"
HOST = re.compile(r"\*|(\*\.)?[\w.-]+", re.ASCII)
ORIGIN = re.compile(r"\*|[a-z][a-z\d+.-]*://([\w.-]+|\[[\da-f:]+\])(:\d+)?", re.ASCII)
# A browser leaves these out of the Origin header.
DEFAULT_PORT = re.compile(r"^(?:(http://.*):80|(https://.*):443)$")
HOSTS_REMEMBERED = 64
ANSWER_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def checked_hosts(hosts: Iterable[str]) -> list[str]:
    check_many("allowed_hosts", "names", hosts)
    names = [host.lower() for host in hosts]
    for name in names:
        if not (HOST.fullmatch(name) or _is_address(name)):
            fix = "give a name in ASCII with no scheme or port, as api.example.org or *.example.org"
            raise InputError(f"{name!r} is no host; {fix}")
    return names


def checked_origins(origins: Iterable[str]) -> list[str]:
    check_many("allowed_origins", "origins", origins)
    written = [DEFAULT_PORT.sub(r"\1\2", x.lower().removesuffix("/")) for x in origins]
    for origin in written:
        if not ORIGIN.fullmatch(origin):
            fix = "give a scheme and a host in ASCII with no path, as https://shop.example.org"
            raise InputError(f"{origin!r} is no origin; {fix}")
    return written


class Access:
    def __init__(self, app: ASGIApp, hosts: list[str], origins: list[str]) -> None:
        self._app = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=("GET", "POST"),
            allow_headers=(ANY,),
            allow_private_network=True,
            expose_headers=("Retry-After", "Model-Fingerprint"),
        )
        self._hosts = ["localhost", *hosts]
        self._is_ours = lru_cache(HOSTS_REMEMBERED)(self._is_allowed_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *ANSWER_HEADERS]
            await send(message)

        refused = self._refused(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)

    def _refused(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            return refusal(403, "unknown Host; use the server's address, or see --allow-host")
        is_own = origin is None or origin.partition("://")[2] == host
        if not (is_own or self._app.is_allowed_origin(origin or "")):
            return refusal(403, "pages of this Origin may not use the server; see --allow-origin")
        return None

    def _is_allowed_host(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return _is_address(name) or any(fnmatchcase(name, allowed) for allowed in self._hosts)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
