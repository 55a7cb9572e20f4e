"""`g2g studio`: a page for studying and mending a model."""

from collections.abc import Sequence

import click

from g2g_ngram.cli import options
from g2g_ngram.extras import needs_extra


@click.command("studio")
@options.model_options
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. There is no login: whoever reaches it can use the model.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
def command(
    model_path: str | None, words: Sequence[str], rules: Sequence[str], host: str, port: int
) -> None:
    """Convert, question and edit a model in the browser."""
    with needs_extra("studio"):
        from g2g_ngram.studio.server import Studio

    studio = Studio(options.load_model(model_path, words, rules), host, port)
    click.echo(f"The studio is at {studio.url} (Ctrl+C stops it)")
    studio.serve()
