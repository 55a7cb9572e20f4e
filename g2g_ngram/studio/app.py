"""The studio as an ASGI application: the service, and the page's files."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from g2g_ngram.convert.model import Model
from g2g_ngram.service.app import create_app


def create_studio(
    model: Model, *, allowed_hosts: Iterable[str] = (), allowed_origins: Iterable[str] = ()
) -> FastAPI:
    app = create_app(model, allowed_hosts=allowed_hosts, allowed_origins=allowed_origins)
    # Windows may call scripts plain text, and a browser then refuses them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app
