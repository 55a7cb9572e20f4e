"""`g2g evaluate`: score a model, or any other system's output, against references."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.garbage import collector_paused
from g2g_ngram.cli.terminal import make_console, printable
from g2g_ngram.convert.options import Options
from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import check_pairs_suit, read_pairs
from g2g_ngram.files.text import read_lines

if TYPE_CHECKING:
    from rich.table import Table

    from g2g_ngram.convert.ranking import Rank
    from g2g_ngram.convert.result import Outline

RATE_LABELS = {"cer": "CER %", "wer": "WER %", "words_only_wer": "Words-only WER %"}
NOTHING = "∅"


@click.command("evaluate")
@click.argument("pairs_path", metavar="PAIRS", type=options.INPUT_FILE)
@click.option(
    "--output",
    "output_path",
    type=options.INPUT_FILE,
    help="Score this file, with one line for each pair, instead of the model's output.",
)
@options.model_options
@options.conversion_options
@click.option(
    "--nbest",
    type=options.NBEST_SIZE,
    default=1,
    metavar="K",
    help="Measure accuracy and distance over the K best readings (in --output, TAB-separated).",
)
@options.rank_option
@click.option("--errors", is_flag=True, help="Sort the errors by kind, and show the commonest.")
@click.option(
    "--confusions",
    type=click.IntRange(0),
    default=8,
    show_default=True,
    metavar="N",
    help="How many confusions --errors shows for each kind.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For the intervals.")
@options.encoding_option
@options.json_option
@collector_paused()
def command(
    pairs_path: str,
    output_path: str | None,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    conversion: Options,
    nbest: int,
    rank: "Rank",
    errors: bool,
    confusions: int,
    seed: int,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Score conversion against references.

    Each row of PAIRS holds typed text, a TAB, and one or more references separated by TABs.
    """
    # Imported here so that `g2g --help` stays quick.
    from g2g_ngram.evaluate.judge import calibration_error
    from g2g_ngram.evaluate.report import list_errors, measure

    default_rank = rank == options.DEFAULT_RANK
    if output_path and (conversion != Options() or not default_rank):
        raise click.UsageError(
            "options such as --literal and --rank steer the model, so they cannot go with --output"
        )
    pairs = read_pairs(pairs_path, encoding=encoding)
    if not pairs:
        raise InputError.at(pairs_path, None, "holds no pairs")
    typed = [_one_line(pair.typed) for pair in pairs]
    references = [[_one_line(text) for text in pair.standards] for pair in pairs]
    if errors or not output_path:
        model = options.load_model(model_path, words, rules)
        check_pairs_suit(pairs_path, pairs, model.contents.alphabet.standard)
    calibration = None
    if output_path:
        ranked = _read_outputs(output_path, encoding, len(pairs), nbest)
    else:
        outputs: list[str] = []
        if default_rank:
            outlines = _noting_outputs(model.outlines(typed, options=conversion), outputs)
            calibration = calibration_error(outlines, references)
        if default_rank and nbest == 1:
            ranked = [[output] for output in outputs]
        else:
            lists = (model.nbest(line, nbest, options=conversion, rank=rank) for line in typed)
            ranked = [[reading.text for reading in readings] for readings in lists]
    report = measure(ranked, references, k=nbest, seed=seed)
    report["calibration_error"] = calibration
    if errors:
        firsts = [readings[0] for readings in ranked]
        report["errors"] = list_errors(firsts, references, model, most=confusions)
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False, indent=2))
        return
    console = make_console()
    console.print(_figures_table(report))
    if errors:
        console.print()
        console.print(_errors_table(report["errors"]))


def _noting_outputs(outlines: "Iterator[Outline]", outputs: list[str]) -> "Iterator[Outline]":
    """So that only one line's tokens are held at a time."""
    for outline in outlines:
        outputs.append(outline.output)
        yield outline


def _one_line(text: str) -> str:
    """A spreadsheet's cell may hold line breaks, but a pair is one message."""
    return text.replace("\n", " ")


def _read_outputs(path: str, encoding: str | None, expected: int, k: int) -> list[list[str]]:
    lines = [unicodedata.normalize("NFC", line) for line in read_lines(path, encoding)]
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    if len(lines) != expected:
        cause = f"has {len(lines)} lines, but needs one for each of the {expected} pairs"
        raise InputError.at(path, None, cause)
    for number, line in enumerate(lines, 1):
        if k == 1 and "\t" in line.strip():
            cause = "holds a TAB; give the output alone, or --nbest if these are ranked readings"
            raise InputError.at(path, number, cause)
    return [line.strip().split("\t") for line in lines]


def _figures(report: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    yield "Lines", str(report["lines"])
    yield "References", str(report["references"])
    for name, label in RATE_LABELS.items():
        yield label, f"{report[name]:.2f}", "{:.2f} to {:.2f}".format(*report["intervals"][name])
    yield "BLEU", f"{report['bleu']:.2f}"
    yield "chrF", f"{report['chrf']:.2f}"
    for k, accuracy in report["accuracy_at"].items():
        yield f"Accuracy at {k} %", f"{accuracy:.2f}"
    for name, distance in report["distance"].items():
        if name == "mean" or len(report["accuracy_at"]) > 1:
            yield f"Edit distance, {name}", f"{distance:.2f}"
    if report["calibration_error"] is not None:
        yield "Calibration error", f"{report['calibration_error']:.3f}"


def _figures_table(report: dict[str, Any]) -> "Table":
    from rich.table import Column, Table

    table = Table("Measure", Column("Value", justify="right"), "95% interval", box=None)
    for row in _figures(report):
        table.add_row(*row)
    return table


def _errors_table(kinds: list[dict[str, Any]]) -> "Table":
    from rich.table import Column, Table

    table = Table(
        Column("Kind", no_wrap=True),
        Column("Errors", justify="right"),
        Column("Share", justify="right"),
        Column("Commonest (output → reference)", overflow="fold"),
        box=None,
    )
    total = max(sum(kind["count"] for kind in kinds), 1)
    for kind in kinds:
        commonest = "\n".join(
            printable(f"{c['count']} × {c['output'] or NOTHING} → {c['reference'] or NOTHING}")
            for c in kind["confusions"]
        )
        table.add_row(kind["kind"], str(kind["count"]), f"{kind['count'] / total:.0%}", commonest)
    return table
