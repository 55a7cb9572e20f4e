"""`g2g studio`: a page for studying and mending a model."""

from typing import Any

import click

from g2g_ngram.cli.listening import listen, listening_options
from g2g_ngram.extras import needs_extra


@click.command("studio")
@listening_options(default_port=8765)
def command(**settings: Any) -> None:
    """Convert, question and edit a model in the browser."""
    with needs_extra("studio"):
        from g2g_ngram.studio.app import create_studio

    listen("studio", "studio", create_studio, **settings)
