"""Converting a pandas column. Extra: `[pandas]`."""

from functools import partial
from typing import Unpack

from g2g_ngram import Model, load
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.columns import keeps_order
from g2g_ngram.integrations.columns import convert_values, require_text

with needs_extra("pandas"):
    import pandas as pd


def convert_series(
    series: pd.Series,
    model: Model | None = None,
    *,
    jobs: int = 1,
    **options: Unpack[OptionKeywords],
) -> pd.Series:
    """The column converted, with its index, name, type and missing values."""
    convert_many = partial(
        convert_values, model or load(), options=Options.of(**options), jobs=jobs
    )
    require_text(series.name, series.dropna().tolist())
    texts, dtype = convert_many(series.tolist()), series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        # The old categories would turn every converted text into a missing value.
        categories = convert_many(dtype.categories.tolist())
        distinct = pd.Index(categories, dtype=dtype.categories.dtype).unique()
        dtype = pd.CategoricalDtype(distinct, dtype.ordered and keeps_order(categories))
    return pd.Series(texts, index=series.index, name=series.name, dtype=dtype)
