"""The service as an ASGI application."""

from collections.abc import Iterable

from g2g_ngram import __version__
from g2g_ngram.checks import wrong_type
from g2g_ngram.convert.model import Model, load
from g2g_ngram.extras import needs_extra

with needs_extra("serve"):
    from fastapi import FastAPI

    from g2g_ngram.service.about import fingerprint
    from g2g_ngram.service.access import Access, checked_hosts, checked_origins
    from g2g_ngram.service.api import add_routes
    from g2g_ngram.service.bodies import BodyLimits
    from g2g_ngram.service.lanes import Lanes
    from g2g_ngram.service.logs import Logs
    from g2g_ngram.service.refusals import add_refusals


def create_app(
    model: Model | None = None,
    *,
    allowed_hosts: Iterable[str] = (),
    allowed_origins: Iterable[str] = (),
) -> FastAPI:
    """The API over `model`, by default the Greek one.

    It answers to localhost, to bare addresses and to `allowed_hosts`. Of the pages in a browser,
    only its own and those of `allowed_origins` may call it.
    """
    if not isinstance(model, Model | None):
        raise wrong_type("model", "a Model", model, "open it with g2g_ngram.load")
    app = FastAPI(
        title="g2g",
        summary="Converts Greeklish to Greek, or any romanized script to its standard form.",
        version=__version__,
        # Relative, so that it holds under whatever path a proxy gives the service.
        servers=[{"url": "."}],
        redirect_slashes=False,
        # FastAPI's own pages of documentation load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        # These would record query strings and the messages of errors.
        telemetry={"tracing": False, "logs": False},
    )
    model = model or load()
    add_routes(app, Lanes(model), fingerprint(model))
    add_refusals(app)
    # From the inside out.
    app.add_middleware(BodyLimits)
    app.add_middleware(Logs)
    app.add_middleware(Access, checked_hosts(allowed_hosts), checked_origins(allowed_origins))
    return app
