"""Converting a pandas column. Extra: `[pandas]`."""

from g2g_ngram import Model, load
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("pandas"):
    import pandas as pd


def convert_series(
    series: pd.Series, model: Model | None = None, *, literal: bool = False, jobs: int = 1
) -> pd.Series:
    """The column converted, with its index, name, type and missing values."""
    texts = (model or load()).convert_many(series.tolist(), literal=literal, jobs=jobs)
    # The old categories would turn every converted text into a missing value.
    dtype = "category" if isinstance(series.dtype, pd.CategoricalDtype) else series.dtype
    return pd.Series(texts, index=series.index, name=series.name, dtype=dtype)
