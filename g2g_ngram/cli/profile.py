"""`g2g profile`: how a corpus, or each writer in it, spells."""

from collections.abc import Iterator, Sequence
from functools import partial

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.reports import chosen_format, report_options, write_report
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.profiles import profile
from g2g_ngram.explain.views.profile_exports import export_profiles
from g2g_ngram.explain.views.profiles import profile_report
from g2g_ngram.files.formats.table import FORMATS, named_format
from g2g_ngram.files.small_tables.dialect import column_name
from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.tables import read_records
from g2g_ngram.files.text import read_lines


@click.command("profile")
@click.argument("files", nargs=-1, required=True, type=options.INPUT_FILE, metavar="FILE...")
@options.model_options
@options.encoding_option
@click.option("--column", metavar="NAME", help="The column of a CSV or TSV file with the text.")
@click.option("--writer", metavar="NAME", help="The column that names each text's writer.")
@report_options
@click.option("--html", metavar="FILE", help="The same as --format html -o FILE.")
@click.option("--full", is_flag=True, help="Print each writer's spellings too.")
def command(
    files: Sequence[str],
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    encoding: str | None,
    column: str | None,
    writer: str | None,
    output_format: str | None,
    output: str,
    html: str | None,
    full: bool,
) -> None:
    """Show how a corpus, or each writer in it, spells.

    Gives each letter's spellings, the style mix, consistency and the share of foreign words.
    Without --writer, several files are compared as if each were a writer.
    """
    if writer and not column:
        raise click.UsageError("--writer needs --column, which names the column with the text")
    refuse_misleading_name(html or output)  # Before the long work, not after it.
    model = options.load_model(model_path, words, rules)
    texts = (
        (name if writer else file, text) if writer or len(files) > 1 else text
        for file in files
        for name, text in _read(file, column, writer, encoding)
    )
    profiles = profile(model, texts)
    write_report(
        profile_report(profiles),
        "html" if html else chosen_format(output_format, output),
        html or output,
        export=partial(export_profiles, profiles),
        unfold=full,
    )


def _read(
    file: str, column: str | None, writer: str | None, encoding: str | None
) -> Iterator[tuple[str, str]]:
    named = named_format(file)
    if named and named.has_columns and named.name not in ("csv", "tsv"):
        raise InputError.at(file, None, "a profile is made from plain text, CSV or TSV")
    if column:
        names = [column_name(name) for name in (column, writer) if name]
        for _, row in read_records(file, names, encoding=encoding):
            yield row[names[-1]] if writer else "", row[names[0]]
    elif named is FORMATS["csv"]:
        raise InputError.at(file, None, "is a table; name the column of its text with --column")
    else:
        yield from (("", line) for line in read_lines(file, encoding))
