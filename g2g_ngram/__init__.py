"""Greeklish to Greek, and any other romanized script to its standard form."""

from importlib import import_module
from typing import TYPE_CHECKING

# `convert` cannot wait: importing the subpackage of that name would take its place.
from g2g_ngram.convert.model import Model, convert, load
from g2g_ngram.convert.options import Options
from g2g_ngram.errors import G2GError, InputError, ModelError

__version__ = "0.1.0"
__all__ = [
    "Candidate",
    "G2GError",
    "InputError",
    "ListedWord",
    "Model",
    "ModelError",
    "Options",
    "Reading",
    "Result",
    "Rule",
    "Spelling",
    "Step",
    "Token",
    "convert",
    "load",
    "train",
]

# Converting needs none of these, so each is imported when it is first used.
if TYPE_CHECKING:
    from g2g_ngram.convert.result import Candidate, Reading, Result, Spelling, Step, Token
    from g2g_ngram.learn.train import train
    from g2g_ngram.model.edits import ListedWord
    from g2g_ngram.model.rules import Rule
else:
    _HOMES = {
        **dict.fromkeys(
            ("Candidate", "Reading", "Result", "Spelling", "Step", "Token"), "convert.result"
        ),
        "train": "learn.train",
        "ListedWord": "model.edits",
        "Rule": "model.rules",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
