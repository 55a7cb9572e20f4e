"""Converting a column of a Hugging Face data set. Extra: `[datasets]`."""

from typing import Any

from g2g_ngram import Model, load
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("datasets"):
    from datasets import DatasetDict, Features, Value


def convert_dataset(
    dataset: Any,
    column: str,
    model: Model | None = None,
    *,
    into: str | None = None,
    literal: bool = False,
    **map_options: Any,
) -> Any:
    """Converts `column` of a Dataset, DatasetDict or IterableDataset, in place or `into` a new one.

    `map_options`, such as `num_proc`, go to the data set's `map`.
    """
    model = model or load()
    split = next(iter(dataset.values())) if isinstance(dataset, DatasetDict) else dataset
    if into and getattr(split, "features", None) and "remove_columns" not in map_options:
        # With no stated type, a first batch of missing values would make a column of nulls.
        map_options.setdefault("features", Features({**split.features, into: Value("string")}))
    # `map` caches by its arguments' pickles, and a model's stays the same when it is retrained.
    arguments = {"model": model, "version": model.folder.manifest}
    arguments |= {"name": into or column, "literal": literal}
    return dataset.map(
        _converted, input_columns=column, batched=True, fn_kwargs=arguments, **map_options
    )


def _converted(
    texts: list[str | None], model: Model, version: object, name: str, literal: bool
) -> dict[str, list[str | None]]:
    return {name: model.convert_many(texts, literal=literal)}
