"""Converting a Spark column, an Arrow batch at a time. Extra: `[spark]`."""

import atexit
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Unpack

from g2g_ngram import Model, load
from g2g_ngram.convert.model import SHIPPED
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.extras import needs_extra
from g2g_ngram.integrations.columns import convert_values, texts_of
from g2g_ngram.integrations.model_copy import copy_model
from g2g_ngram.model.edits import Edits
from g2g_ngram.model.folder import Folder

with needs_extra("spark"):
    import pyarrow as pa
    from pyspark import SparkContext, SparkFiles
    from pyspark.sql import Column, SparkSession
    from pyspark.sql.functions import arrow_udf  # type: ignore[attr-defined]


def convert_column(
    column: str | Column, model: Model | None = None, **options: Unpack[OptionKeywords]
) -> Column:
    """The column converted. Nulls stay null.

    Workers need this package installed. Any model but the one in it is sent to them.
    """
    asked = Options.of(**options)
    archive, edits = None, model.contents.edits if model else Edits()
    if model and model.folder.path != SHIPPED:
        archive = _send(SparkSession.active().sparkContext, model.folder)

    name = column if isinstance(column, str) else str(column).removeprefix("Column<'")[:-2]

    def g2g(batch: pa.Array) -> pa.Array:
        texts = texts_of(name, batch.to_pylist())
        outputs = convert_values(_on_worker(archive, edits), texts, asked)
        return pa.array(outputs, pa.string())

    converted: Column = arrow_udf(g2g, "string")(column)
    return converted


def _send(context: SparkContext, folder: Folder) -> str:
    """Gives the name that the workers will find the folder under, which follows its content."""
    name = f"g2g-{folder.fingerprint()}"
    if not any(sent.endswith(f"/{name}.zip") for sent in context.listArchives):
        # Workers fetch the archive when they first need it, so it has to outlast this call.
        scratch = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        copy_model(folder, copy := Path(scratch, name))
        context.addArchive(shutil.make_archive(str(copy), "zip", copy))
    return f"{name}.zip"


@lru_cache(maxsize=8)
def _on_worker(archive: str | None, edits: Edits) -> Model:
    model = load(SparkFiles.get(archive) if archive else None)
    return model.edited(edits.words, edits.rules) if edits.words or edits.rules else model
