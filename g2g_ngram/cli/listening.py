"""What `g2g serve` and `g2g studio` share: their options, and running until they are stopped."""

import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.options import Decorated
from g2g_ngram.extras import needs_extra


def listening_options(default_port: int) -> Callable[[Decorated], Decorated]:
    """Adds the parameters that `listen` takes."""
    host = click.option(
        "--host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on. There is no login: whoever reaches it can use the model.",
    )
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=default_port,
        show_default=True,
        help="The port to listen on; 0 takes any free one.",
    )
    hosts = click.option(
        "--allow-host",
        "hosts",
        multiple=True,
        metavar="NAME",
        help="Also answer to this name, such as api.example.org or *.example.org. Repeatable.",
    )
    origins = click.option(
        "--allow-origin",
        "origins",
        multiple=True,
        metavar="URL",
        help="Let this site's pages call the API, such as https://example.org. Repeatable.",
    )
    return lambda command: options.model_options(host(port(hosts(origins(command)))))


def listen(
    name: str,
    extra: str,
    create_app: Callable[..., Any],
    *,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    host: str,
    port: int,
    hosts: Sequence[str],
    origins: Sequence[str],
    workers: int = 1,
    access_log: bool = False,
) -> None:
    with needs_extra(extra):
        from g2g_ngram.service.server import Server

    model = options.load_model(model_path, words, rules)
    make_app = partial(create_app, model, allowed_hosts=[host, *hosts], allowed_origins=origins)
    server = Server(make_app, host, port, workers=workers, access_log=access_log)
    # A signal is how a server is meant to end, so it is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        click.echo(f"The {name} is at {server.url} (Ctrl+C stops it)")
        server.serve()
