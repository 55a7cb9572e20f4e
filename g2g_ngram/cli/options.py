"""Options and argument types that several commands share."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import click

import g2g_ngram
from g2g_ngram.convert.options import CAPITALS, OptionKeywords, Options

if TYPE_CHECKING:
    from g2g_ngram import Model
    from g2g_ngram.integrations.rescoring import Rescorer

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

DEFAULT_RANK = "combined"
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
NBEST_SIZE = click.IntRange(1, 100)


def utf8_text(value: str) -> str:
    """The type of text on the command line: UTF-8, where the locale could not decode it."""
    try:
        return value.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        raise click.BadParameter("it is not UTF-8 text") from None


model_option = click.option(
    "--model",
    "model_path",
    metavar="DIR",
    help="A model made by `g2g train`. The default is el, the Greek one.",
)
words_option = click.option(
    "--words", type=INPUT_FILE, multiple=True, help="More words for the lexicon. Repeatable."
)
rules_option = click.option(
    "--rules", type=INPUT_FILE, multiple=True, help="More rules for the model. Repeatable."
)
_CONVERSION_OPTIONS = (
    click.option(
        "--capitals",
        type=click.Choice(list(CAPITALS)),
        help="Add capitals at sentence starts and on names (the default), on names, or nowhere.",
    ),
    click.option("--keep-punctuation", is_flag=True, help="Leave ? and apostrophes as typed."),
    click.option("--keep-abbreviations", is_flag=True, help="Do not spell chat abbreviations out."),
    click.option("--literal", is_flag=True, help="Both of these, with --capitals typed."),
    click.option(
        "--restore-accents", is_flag=True, help="Also accent standard text typed without accents."
    ),
    click.option(
        "--protect",
        type=utf8_text,
        multiple=True,
        metavar="REGEX",
        help="Copy what this regular expression matches. Repeatable.",
    ),
)
rank_option = click.option(
    "--rank",
    type=click.Choice([DEFAULT_RANK, "distance", "likelihood"]),
    default=DEFAULT_RANK,
    show_default=True,
    help="Rank by the whole score, by edit distance alone or by likelihood alone.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The encoding of input that is not UTF-8 or marked UTF-16."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def model_options(command: Decorated) -> Decorated:
    """Adds the parameters `model_path`, `words` and `rules`, which `load_model` takes."""
    return model_option(words_option(rules_option(command)))


def conversion_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameter `conversion`, an Options record."""

    @wraps(command)
    def with_record(**given: Any) -> None:
        asked = {x: given.pop(x) for x in OptionKeywords.__annotations__ if x in given}
        command(conversion=Options.of(**asked), **given)

    for option in reversed(_CONVERSION_OPTIONS):
        option(with_record)
    return with_record


def load_model(path: str | None, words: Sequence[str] = (), rules: Sequence[str] = ()) -> "Model":
    return g2g_ngram.load(path, words=words or None, rules=rules or None)


def rescore_options(command: Decorated) -> Decorated:
    """Adds the parameters `rescore` and `rescore_weight`, which `load_rescorer` takes."""
    name = click.option(
        "--rescore",
        metavar="MODEL",
        help="Rerank the best readings with a KenLM file or a Hugging Face language model.",
    )
    weight = click.option(
        "--rescore-weight", type=float, metavar="W", help="The weight of that model's opinion."
    )
    return name(weight(command))


def load_rescorer(model: "Model", name: str | None, weight: float | None) -> "Rescorer | None":
    if name is None:
        if weight is not None:
            raise click.UsageError("--rescore-weight needs --rescore")
        return None
    from g2g_ngram.integrations.rescoring import DEFAULT_WEIGHT, Rescorer

    # Otherwise transformers prints a bar and a table of weights at each start.
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    return Rescorer(model, name, weight=DEFAULT_WEIGHT if weight is None else weight)
