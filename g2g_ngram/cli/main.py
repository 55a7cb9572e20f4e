"""The `g2g` group: finds subcommands, and turns every expected failure into one line."""

import errno
import gc
import importlib
import io
import os
import signal
import sys
from typing import Any, NoReturn

import click

from g2g_ngram import __version__
from g2g_ngram.cli.terminal import printable
from g2g_ngram.errors import G2GError

# Each is a module of this package that exposes `command`, imported only when it is needed.
COMMANDS = (
    "align",
    "concordance",
    "convert",
    "detect",
    "evaluate",
    "explain",
    "info",
    "profile",
    "rules",
    "serve",
    "studio",
    "synthesize",
    "train",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"g2g_ngram.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            _fail(error.format_message(), error.exit_code)
        except G2GError as error:
            _fail(str(error))
        except MemoryError:
            _fail("out of memory")
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # The reader has seen enough; click leaves quietly.
            place = f"{error.filename}: " if error.filename else ""
            _fail(f"{place}{error.strerror or error}")
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        return result


def _fail(message: str, exit_code: int = 1) -> NoReturn:
    click.echo(f"Error: {printable(message)}", err=True)
    raise click.exceptions.Exit(exit_code)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="g2g")
def cli() -> None:
    """Convert Greeklish to Greek, or any romanized script with a model of your own."""


def main() -> None:
    # The modules live to the end. Searching them for garbage, above all at exit, would take a
    # sixth of a short run.
    gc.freeze()
    # Python has None for a stream that was closed at the start. Using one opened the wrong way
    # round fails as a closed one should, with an OSError.
    for name, mode, flags in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, _unwind)
    try:
        cli(prog_name="g2g")
    except SystemExit as leaving:
        if leaving.code and not sys.stdout.closed:
            _drop_unwritable_output()
        raise


def _unwind(number: int, _frame: object) -> NoReturn:
    """Leave by an exception, so that half-written files are removed."""
    raise SystemExit(128 + number)


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again as it exits, and reports the full disk a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
