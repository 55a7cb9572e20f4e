"""Converting a column of a Hugging Face data set. Extra: `[datasets]`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from g2g_ngram import InputError, Model, load
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.columns import missing_column
from g2g_ngram.integrations.columns import convert_values, require_text, texts_of

with needs_extra("datasets"):
    import pyarrow as pa
    from datasets import Dataset, Features, IterableDataset, Value

TABLE_FORMATS = ("arrow", "pandas", "polars")


class _Job(NamedTuple):
    column: str
    name: str  # of the result
    model: Model
    options: Options
    # `map` caches by its arguments' pickles, and that of the shipped model names no version.
    version: str
    removed: Sequence[str] = ()

    def check(self, names: Sequence[str]) -> None:
        if self.column not in names:
            raise missing_column("the data set", self.column, names)


def convert_dataset(
    dataset: Any,
    column: str,
    model: Model | None = None,
    *,
    into: str | None = None,
    **keywords: Any,
) -> Any:
    """Converts `column` of a data set, a stream or a dict of splits, in place or `into` a new one.

    Keywords that are no options of converting, such as `num_proc`, go to the data set's `map`.
    """
    model = model or load()
    asked = {x: keywords.pop(x) for x in OptionKeywords.__annotations__ if x in keywords}
    job = _Job(column, into or column, model, Options.of(**asked), model.folder.fingerprint())
    if not isinstance(dataset, dict):
        return _converted_split(dataset, job, keywords)
    files = keywords.pop("cache_file_names", None) or {}
    splits = type(dataset)()
    for name, split in dataset.items():
        own = {"cache_file_name": files[name]} if name in files else {}
        try:
            splits[name] = _converted_split(split, job, keywords | own)
        except InputError as error:
            raise InputError(f"in the split {name!r}, {error}") from None
    return splits


def _converted_split(split: Any, job: _Job, map_options: dict[str, Any]) -> Any:
    options = dict(map_options, batched=True)
    removed: Any = options.pop("remove_columns", None) or []
    removed = [x for x in ([removed] if isinstance(removed, str) else removed) if x != job.name]
    if split.features is not None:
        job.check(list(split.features))
        large = split.features[job.column] == Value("large_string")
        features = {name: kind for name, kind in split.features.items() if name not in removed}
        # With no stated type, a first batch of missing values would make a column of nulls.
        features[job.name] = Value("large_string" if large else "string")
        options.setdefault("features", Features(features))
    convert = _converted_stream if isinstance(split, IterableDataset) else _converted_stored
    return convert(split, job._replace(removed=removed), options)


def _converted_stored(split: Dataset, job: _Job, options: dict[str, Any]) -> Dataset:
    if len(split):
        result = split.with_format("arrow").map(_converted_table, fn_kwargs={"job": job}, **options)
    else:  # `map` would not add the column
        empty = options["features"].arrow_schema.empty_table()
        result = Dataset(empty, split=split.split)
    old = split.format
    hidden = set(split.column_names) - set(old["columns"])
    shown = [name for name in result.column_names if name not in hidden] if hidden else None
    return result.with_format(old["type"], shown, old["output_all_columns"], **old["format_kwargs"])


def _converted_stream(split: IterableDataset, job: _Job, options: dict[str, Any]) -> Any:
    form = split._formatting and split._formatting.format_type  # there is no public way to tell
    # Rows with no features may have no Arrow type.
    as_tables = split.features is not None or form in TABLE_FORMATS
    result = split.with_format("arrow" if as_tables else None).map(
        _converted_table if as_tables else _converted_rows,
        fn_kwargs={"job": job},
        remove_columns=None if as_tables else job.removed,
        **options,
    )
    return result.with_format(form)


def _converted_table(table: pa.Table, job: _Job) -> pa.Table:
    """As Arrow, the other columns are not decoded and encoded again, which can change them."""
    job.check(table.column_names)
    texts = texts_of(job.column, table[job.column].to_pylist())
    large = table[job.column].type == pa.large_string()
    outputs = convert_values(job.model, texts, job.options)
    columns = dict(zip(table.column_names, table.columns, strict=True))
    columns[job.name] = pa.array(outputs, pa.large_string() if large else pa.string())
    return pa.table({name: values for name, values in columns.items() if name not in job.removed})


def _converted_rows(batch: dict[str, list[Any]], job: _Job) -> dict[str, list[Any]]:
    job.check(list(batch))
    require_text(job.column, batch[job.column])
    return {job.name: convert_values(job.model, batch[job.column], job.options)}
