"""Converting a Polars column, in eager and lazy queries. Extra: `[polars]`."""

from g2g_ngram import Model, load
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("polars"):
    import polars as pl


def convert_column(
    column: str | pl.Expr, model: Model | None = None, *, literal: bool = False
) -> pl.Expr:
    """An expression for the column converted. Nulls stay null."""
    convert_many = (model or load()).convert_many

    def convert(batch: pl.Series) -> pl.Series:
        return pl.Series(batch.name, convert_many(batch.to_list(), literal=literal), pl.String)

    texts = (pl.col(column) if isinstance(column, str) else column).cast(pl.String)
    return texts.map_batches(convert, return_dtype=pl.String, is_elementwise=True)
