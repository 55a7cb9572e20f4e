"""The web application: the API and the page behind the guard, with errors as one line."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import G2GError
from g2g_ngram.studio.api import api_routes
from g2g_ngram.studio.guard import Guard, refusal


def create_app(model: Model, host: str = "127.0.0.1") -> FastAPI:
    """An ASGI application that answers to `host`, to localhost and to bare addresses."""
    # FastAPI's own pages of documentation load their scripts from a CDN.
    app = FastAPI(title="g2g studio", docs_url=None, redoc_url=None)
    app.add_middleware(Guard, host=host)
    app.include_router(api_routes(model))
    # Windows may call scripts plain text, and a browser then refuses them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))

    @app.exception_handler(G2GError)
    def unusable(_: Request, error: G2GError) -> Response:
        return refusal(400, str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:])) or "the JSON body"
        return refusal(400, f"{place}: {first['msg']}")

    @app.exception_handler(HTTPException)
    def unanswered(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail)

    return app
