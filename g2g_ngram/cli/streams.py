"""Where the commands that work as filters read from and write to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import click

from g2g_ngram.cli.options import INPUT_FILE, Decorated, encoding_option, utf8_text
from g2g_ngram.files.output import replacing_file, writes_into
from g2g_ngram.files.text import STANDARD_STREAM, TextFile

_files_argument = click.argument("files", nargs=-1, type=INPUT_FILE, metavar="[FILE]...")
_text_option = click.option(
    "-t", "--text", type=utf8_text, metavar="TEXT", help="Take this text instead of files."
)
_output_option = click.option(
    "-o",
    "--output",
    default=STANDARD_STREAM,
    metavar="OUT",
    help="The file to write, or a folder for one result a file. The default is standard output.",
)
corpus_format_option = click.option(
    "--input-format",
    type=click.Choice(["text", "whatsapp"]),
    help="By default, a file's first line tells a WhatsApp export. Its senders are the writers.",
)


def stream_options(command: Decorated) -> Decorated:
    """Adds the parameters `files`, `text`, `output` and `encoding`."""
    return _files_argument(_text_option(_output_option(encoding_option(command))))


def plan_outputs(files: Sequence[str], text: str | None, output: str) -> dict[str, list[str]]:
    """For each file to write, the files that go into it. `--text` stands in for standard input."""
    if files and text is not None:
        raise click.UsageError("give either files or --text, not both")
    sources = list(files) or [STANDARD_STREAM]
    if output == STANDARD_STREAM or not (output.endswith(("/", "\\")) or Path(output).is_dir()):
        target = output or STANDARD_STREAM
        for source in sources if text is None else ():
            if writes_into(target, source):
                raise click.UsageError(
                    f"{TextFile(source).name} is also where the output goes, so it would feed on "
                    "itself; redirect to another file, or replace it with -o"
                )
        return {target: sources}
    if STANDARD_STREAM in sources:
        raise click.UsageError(f"{output} is a folder; give -o the name of a file")
    plan: dict[str, list[str]] = {}
    for source in sources:
        target = str(Path(output, Path(source).name))
        if target in plan:
            raise click.UsageError(f"{plan[target][0]} and {source} would both go to {target}")
        plan[target] = [source]
    Path(output).mkdir(parents=True, exist_ok=True)
    return plan


def input_blocks(
    sources: Sequence[str],
    text: str | None,
    encoding: str | None,
    on_read: Callable[[int], None] | None,
) -> Iterator[str]:
    """Blocks of whole lines. One file's last line never runs into the next file's first."""
    if text is not None:
        yield text if text.endswith("\n") else text + "\n"
        return
    for number, source in enumerate(sources, 1):
        for block in TextFile(source, encoding, on_read):
            runs_on = number < len(sources) and not block.endswith(("\n", "\r"))
            yield block + "\n" if runs_on else block


def write_blocks(target: str, blocks: Iterable[str]) -> None:
    with replacing_file(target) as stream:
        for block in blocks:
            stream.write(block)
            if target == STANDARD_STREAM:
                stream.flush()  # Someone may be waiting for this line before sending the next.
