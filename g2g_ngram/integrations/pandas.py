"""Converting a pandas column. Extra: `[pandas]`."""

from functools import partial

from g2g_ngram import Model, load
from g2g_ngram.integrations.columns import keeps_order, require_text
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("pandas"):
    import pandas as pd


def convert_series(
    series: pd.Series, model: Model | None = None, *, literal: bool = False, jobs: int = 1
) -> pd.Series:
    """The column converted, with its index, name, type and missing values."""
    convert_many = partial((model or load()).convert_many, literal=literal, jobs=jobs)
    require_text(series.name, series.dropna().tolist())
    texts, dtype = convert_many(series.tolist()), series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        # The old categories would turn every converted text into a missing value.
        categories = convert_many(dtype.categories)
        distinct = pd.Index(categories, dtype=dtype.categories.dtype).unique()
        dtype = pd.CategoricalDtype(distinct, dtype.ordered and keeps_order(categories))
    return pd.Series(texts, index=series.index, name=series.name, dtype=dtype)
