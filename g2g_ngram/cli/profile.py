"""`g2g profile`: how a corpus, or each writer in it, spells."""

import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import get_args

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.garbage import collector_paused
from g2g_ngram.cli.reports import chosen_format, report_options, write_report
from g2g_ngram.cli.streams import corpus_format_option
from g2g_ngram.cli.terminal import printable
from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.explain.queries.profiles import known_letter, profile
from g2g_ngram.explain.queries.variation import Compared
from g2g_ngram.explain.views.figure_files import FIGURE_FORMATS, figure_format, save_figure
from g2g_ngram.explain.views.profile_exports import export_profiles
from g2g_ngram.explain.views.profile_figure import profile_figure
from g2g_ngram.explain.views.profiles import profile_report
from g2g_ngram.files.corpora import InputFormat, Message, read_messages
from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.text import STANDARD_STREAM, format_suffix

BREAKDOWNS = {"before": ("^_", "V_", "C_"), "after": ("_V", "_C", "_$")}
MOST_WARNINGS = 5


@click.command("profile")
@click.argument("files", nargs=-1, required=True, type=options.INPUT_FILE, metavar="FILE...")
@options.model_options
@options.encoding_option
@corpus_format_option
@click.option("--column", metavar="NAME", help="The column of a table with the text.")
@click.option("--reference", metavar="NAME", help="The column with the same text in standard form.")
@click.option("--writer", metavar="NAME", help="The column that names each text's writer.")
@click.option("--group", metavar="NAME", help="A column to compare by, such as region or age.")
@click.option(
    "--pairs/--no-pairs",
    default=None,
    help="Whether the files are typed TAB standard. By default their letters tell.",
)
@click.option(
    "--letter",
    "letters",
    type=options.utf8_text,
    multiple=True,
    help="Count only this standard letter or digraph. Repeatable.",
)
@click.option(
    "--context",
    "contexts",
    type=options.utf8_text,
    multiple=True,
    metavar="PATTERN",
    help="Count only in this context, such as _V, C_ or ^_. Repeatable.",
)
@click.option(
    "--by-context",
    type=click.Choice(list(BREAKDOWNS)),
    help="Count apart by what stands on this side: a vowel, a consonant or the word's edge.",
)
@click.option(
    "--compare",
    type=click.Choice(get_args(Compared)),
    help="The default is the first there is of groups, writers, files and contexts.",
)
@report_options
@click.option("--html", metavar="FILE", help="The same as --format html -o FILE.")
@click.option(
    "--figure",
    "figures",
    multiple=True,
    metavar="FILE",
    help="Also draw a figure: .svg, .png or .pdf. Repeatable.",
)
@click.option("--full", is_flag=True, help="Print each writer's spellings too.")
@collector_paused()
def command(
    files: Sequence[str],
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    encoding: str | None,
    input_format: InputFormat | None,
    column: str | None,
    reference: str | None,
    writer: str | None,
    group: str | None,
    pairs: bool | None,
    letters: Sequence[str],
    contexts: Sequence[str],
    by_context: str | None,
    compare: Compared | None,
    output_format: str | None,
    output: str,
    html: str | None,
    figures: Sequence[str],
    full: bool,
) -> None:
    """Show how a corpus, or each writer in it, spells.

    Gives each letter's spellings with intervals, the style mix, consistency and the share of
    foreign words, and tests whether writers, files, groups or contexts differ. Pairs are counted
    against their reference, and other text against the model's reading.
    """
    if format_suffix(output) in FIGURE_FORMATS and not output_format:
        figures, output = [*figures, output], STANDARD_STREAM
    # Before the long work, not after it.
    refuse_misleading_name(html or output)
    for path in figures:
        figure_format(path)
    _check_comparison(compare, files, group)
    model = options.load_model(model_path, words, rules)
    read = partial(
        read_messages,
        standard_letters=model.contents.alphabet.standard,
        column=column,
        reference=reference,
        writer=writer,
        group=group,
        pairs=pairs,
        encoding=encoding,
        input_format=input_format,
    )
    messages = (message for file in files for message in read(file))
    first = list(islice(messages, 1))
    has_writers = bool(writer) or any(message.writer is not None for message in first)
    compared = _compared(compare, files, has_writers, group)
    profiles = profile(
        model,
        _with_names_checked(chain(first, messages)),
        letters=letters,
        contexts=[*contexts, *BREAKDOWNS.get(by_context or "", ())],
        compare=compared,
    )
    # First, since a reader such as `head` may end the command by closing the pipe.
    drawn = [known_letter(model, letter) for letter in letters]
    for letter, counted in zip(letters, drawn, strict=True):
        if Digraphs(model.contents.rulebook).has_telling_marks(
            unicodedata.normalize("NFC", letter.lower())
        ):
            _warn(f"--letter {letter} counts {counted}; `g2g concordance` can search with the mark")
    for path in figures:
        if missing := save_figure(profile_figure(profiles, drawn), path):
            advice = "install one, such as Noto Sans for that script"
            _warn(f"{path}: no installed font has {missing!r}; {advice}")
    write_report(
        profile_report(profiles),
        "html" if html else chosen_format(output_format, output),
        html or output,
        export=partial(export_profiles, profiles),
        unfold=full,
    )
    corpus = profiles[0]
    if corpus.reference_lines and 2 * corpus.unaligned_words > corpus.words:
        _warn("most words cannot be aligned with their reference; is it the same text?")
    if has_writers and len(files) > 1 and not compared:
        note = "the files were pooled; to compare them, grouped by writer, add --compare files"
        click.echo(f"Note: {note}", err=True)


def _warn(text: str) -> None:
    click.echo(f"Warning: {printable(text)}", err=True)


def _with_names_checked(messages: Iterable[Message]) -> Iterator[Message]:
    """One person under two names would count as two observations, and several under none as one."""
    places: dict[tuple[str, str], str] = {}
    for message in messages:
        for kind, name in (("writer", message.writer), ("group", message.group)):
            if name is not None and (kind, name) not in places:
                places[kind, name] = f"{message.file}, line {message.line}"
        yield message
    first: dict[tuple[str, str], str] = {}
    doubts = []
    for (kind, name), place in places.items():
        plain = unicodedata.normalize("NFKC", name).casefold().strip(string.punctuation)
        if not name:
            doubts.append(f"{place}: the {kind} is empty, and all such rows count as one {kind}")
        elif (other := first.setdefault((kind, plain or name), name)) != name:
            doubts.append(f"{place}: {name!r} and {other!r} count as two {kind}s; are they one?")
    for doubt in doubts[:MOST_WARNINGS]:
        _warn(doubt)
    if len(doubts) > MOST_WARNINGS:
        _warn(f"and {len(doubts) - MOST_WARNINGS:,} more such names")


def _check_comparison(asked: Compared | None, files: Sequence[str], group: str | None) -> None:
    if asked == "groups" and not group:
        raise click.UsageError("--compare groups needs --group, which names their column")
    if asked == "files" and len(set(files)) < 2:
        raise click.UsageError("--compare files needs at least two files")
    if group and asked not in (None, "groups"):
        raise click.UsageError(f"--group compares groups, so it does not go with --compare {asked}")


def _compared(
    asked: Compared | None, files: Sequence[str], has_writers: bool, group: str | None
) -> Compared | None:
    if asked == "writers" and not has_writers:
        raise click.UsageError("--compare writers needs --writer, which names their column")
    if group:
        return "groups"
    return asked or ("files" if len(files) > 1 and not has_writers else None)
