"""What every request must pass before it is read, and the headers of every answer."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 4_000_000
ANSWER_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def refusal(status: int, cause: str) -> Response:
    return JSONResponse({"error": cause}, status)


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._names = {"localhost", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *ANSWER_HEADERS]
            await send(message)

        refused = self._refused(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)

    def _refused(self, headers: Headers) -> Response | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return refusal(403, "unknown Host; use the address that the studio printed")
        if "origin" in headers and headers["origin"].partition("://")[2] != host:
            return refusal(403, "pages of other sites may not use the studio")
        if "transfer-encoding" in headers:
            return refusal(411, "a request needs a Content-Length")
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return refusal(413, f"a request has at most {MAX_REQUEST_BYTES:,} bytes")
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
