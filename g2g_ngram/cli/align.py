"""`g2g align`: dynamic time warping of one pair of words."""

from collections.abc import Sequence

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.reports import html_option, write_report
from g2g_ngram.explain.queries.alignment import align_words
from g2g_ngram.explain.views.alignment import alignment_report
from g2g_ngram.explain.views.serialize import as_json as json_line


@click.command("align")
@click.argument("typed", type=options.utf8_text)
@click.argument("standard", type=options.utf8_text)
@options.model_option
@options.rules_option
@options.json_option
@html_option
def command(
    typed: str,
    standard: str,
    model_path: str | None,
    rules: Sequence[str],
    as_json: bool,
    html: str | None,
) -> None:
    """Align a typed word with a standard one.

    Shows the grid of dynamic time warping, the cheapest path, and the windows that fire on it.
    """
    alignment = align_words(options.load_model(model_path, rules=rules), typed, standard)
    if html:
        write_report(alignment_report(alignment), "html", html)
    if as_json:
        click.echo(json_line(alignment), nl=False)
    elif not html:
        write_report(alignment_report(alignment), "text")
