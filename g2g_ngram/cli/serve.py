"""`g2g serve`: the HTTP API."""

from typing import Any

import click

from g2g_ngram.cli.listening import listen, listening_options


@click.command("serve")
@listening_options(default_port=8000)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    show_default=True,
    help="How many processes answer requests. More than one a core gains nothing.",
)
@click.option("--access-log", is_flag=True, help="Log each answer's route, status and time.")
def command(**settings: Any) -> None:
    """Convert over HTTP. /openapi.json describes the API."""
    from g2g_ngram.service.app import create_app

    listen("service", "serve", create_app, **settings)
