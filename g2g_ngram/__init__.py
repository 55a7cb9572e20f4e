"""Greeklish to Greek, and any other romanized script to its standard form."""

from g2g_ngram.convert.model import Model, convert, load
from g2g_ngram.errors import G2GError, InputError, ModelError

__all__ = ["G2GError", "InputError", "Model", "ModelError", "convert", "load"]
