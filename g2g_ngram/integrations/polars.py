"""Converting a Polars column, in eager and lazy queries. Extra: `[polars]`."""

from functools import partial
from typing import Unpack

from g2g_ngram import Model, load
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.extras import needs_extra
from g2g_ngram.integrations.columns import convert_values, texts_of

with needs_extra("polars"):
    import polars as pl


def convert_column(
    column: str | pl.Expr, model: Model | None = None, **options: Unpack[OptionKeywords]
) -> pl.Expr:
    """An expression for the column converted. Nulls stay null."""
    convert_many = partial(convert_values, model or load(), options=Options.of(**options))
    expression = pl.col(column) if isinstance(column, str) else column
    name = expression.meta.output_name(raise_if_undetermined=False)

    def convert(batch: pl.Series) -> pl.Series:
        texts = texts_of(batch.name or name, batch.to_list())
        return pl.Series(batch.name, convert_many(texts), pl.String)

    return expression.map_batches(convert, return_dtype=pl.String, is_elementwise=True)
