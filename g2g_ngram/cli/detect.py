"""`g2g detect`: which lines and tokens are romanized, standard or foreign."""

import json
from collections.abc import Mapping, Sequence

import click

from g2g_ngram.cli import options
from g2g_ngram.cli.progress import reading_progress
from g2g_ngram.cli.streams import input_blocks, plan_outputs, stream_options, write_blocks
from g2g_ngram.cli.terminal import printable
from g2g_ngram.convert.result import Language, Result
from g2g_ngram.files.suffixes import refuse_binary
from g2g_ngram.files.text import STANDARD_STREAM, split_lines

Names = Mapping[Language, str]


@click.command("detect")
@stream_options
@options.model_options
@click.option("--tokens", is_flag=True, help="Label each token as well as each line.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    help="jsonl always gives the tokens, with their offsets.",
)
def command(
    files: Sequence[str],
    text: str | None,
    output: str,
    encoding: str | None,
    model_path: str | None,
    words: Sequence[str],
    rules: Sequence[str],
    tokens: bool,
    output_format: str,
) -> None:
    """Tell the language of each line and token.

    Writes each line after its label and a TAB. The judgement is the one that `convert` acts on.
    """
    for file in files:
        refuse_binary(file)
    plan = plan_outputs(files, text, output)
    model = options.load_model(model_path, words, rules)
    view = _as_json if output_format == "jsonl" else _as_tokens if tokens else _as_line
    names = model.language_names

    def label(block: str) -> str:
        return "".join(view(model.detect(line), names) + "\n" for line in split_lines(block))

    with reading_progress(files or [STANDARD_STREAM], output) as on_read:
        for target, sources in plan.items():
            write_blocks(target, map(label, input_blocks(sources, text, encoding, on_read)))


def _as_line(result: Result, names: Names) -> str:
    return f"{names[result.language]}\t{printable(result.typed)}"


def _as_tokens(result: Result, names: Names) -> str:
    labelled = " ".join(f"{token.typed}/{names[token.language]}" for token in result.tokens)
    return f"{names[result.language]}\t{printable(labelled)}"


def _as_json(result: Result, names: Names) -> str:
    tokens = [
        {"start": token.start, "end": token.end, "typed": token.typed, "language": token.language}
        for token in result.tokens
    ]
    line = {"language": result.language, "label": names[result.language], "tokens": tokens}
    return json.dumps(line, ensure_ascii=False)
