"""`g2g explain`: why each word came out as it did."""

from collections.abc import Sequence

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.reports import html_option, write_report
from g2g_ngram.convert.options import Options
from g2g_ngram.display.blocks import Section
from g2g_ngram.display.trace import SHOWN_CANDIDATES, trace_report
from g2g_ngram.explain.queries.why_not import why_not
from g2g_ngram.explain.views.serialize import as_json as json_line
from g2g_ngram.explain.views.why_not import why_not_report
from g2g_ngram.files.text import split_lines


@click.command("explain")
@click.argument("text", type=options.utf8_text)
@options.model_options
@options.conversion_options
@options.rescore_options
@options.json_option
@html_option
@click.option(
    "--why-not",
    "wanted",
    type=options.utf8_text,
    metavar="WORD",
    help="Say where this word lost, and how to get it.",
)
@click.option(
    "--at",
    type=click.IntRange(0),
    metavar="OFFSET",
    help="With --why-not: a character of the token meant, from 0. The default is the likeliest.",
)
@click.option(
    "--candidates",
    type=options.NBEST_SIZE,
    default=SHOWN_CANDIDATES,
    show_default=True,
    help="How many to compare for each token. JSON has them all.",
)
@click.option("--full", is_flag=True, help="Print the rules of the words that lost too.")
@click.option(
    "--pruned/--no-pruned", default=True, help="Also show the rivals that converting prunes."
)
@click.option("--wide", is_flag=True, help="Trace a far wider search than converting makes.")
def command(
    text: str,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    conversion: Options,
    rescore: str | None,
    rescore_weight: float | None,
    as_json: bool,
    html: str | None,
    wanted: str | None,
    at: int | None,
    candidates: int,
    full: bool,
    pruned: bool,
    wide: bool,
) -> None:
    """Show each word's candidates, rules and scores.

    A score is a weighted log probability, and its parts add up to it. The highest wins.
    """
    if at is not None and wanted is None:
        raise click.UsageError("--at goes with --why-not")
    if rescore and wanted is not None:
        raise click.UsageError("--why-not asks about the model alone; leave out --rescore")
    model = options.load_model(model_path, words, rules)
    if wide:
        model = model.widened()
    explain = (options.load_rescorer(model, rescore, rescore_weight) or model).explain
    results = [
        explain(line, pruned=pruned, options=conversion) for line in split_lines(text) or [""]
    ]
    reports = [trace_report(result, candidates=candidates, folded=bool(html)) for result in results]
    report = Section(reports[0].title, [block for line in reports for block in line.blocks])
    more = {}
    if wanted is not None:
        more["why_not"] = answer = why_not(model, text, wanted, at=at, options=conversion)
        asked = why_not_report(answer)
        line_first = sorted([asked, *report.blocks], key=lambda x: isinstance(x, Section))
        report = report._replace(blocks=line_first) if html else asked
    if html:
        write_report(report, "html", html)
    if as_json:
        click.echo("".join(json_line(result.as_dict() | more) for result in results), nl=False)
    elif not html:
        write_report(report, "text", unfold=full)
