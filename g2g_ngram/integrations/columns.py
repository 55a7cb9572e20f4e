"""What every integration asks of a column before and after converting it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import Options
from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import convert_cells, not_text


def require_text(name: object, values: Sequence[object]) -> None:
    """Refuses a column, or a batch of one, that has values but no string among them."""
    if any(isinstance(value, str) for value in values):
        return
    for value in values:
        if value is not None and not (isinstance(value, float) and value != value):
            raise InputError(not_text(name, type(value).__name__))


def texts_of(name: object, values: Sequence[object]) -> list[str | None]:
    """The values of a column that has one type, with None for each missing one."""
    require_text(name, values)
    return [value if isinstance(value, str) else None for value in values]


def convert_values(model: Model, values: list[Any], options: Options, jobs: int = 1) -> list[Any]:
    return convert_cells(partial(model.convert_many, options=options, jobs=jobs), values)
