"""Converting a Spark column, an Arrow batch at a time. Extra: `[spark]`."""

import atexit
import hashlib
import shutil
import tempfile
from functools import cache, lru_cache
from pathlib import Path

from g2g_ngram import Model, load
from g2g_ngram.convert.model import SHIPPED
from g2g_ngram.integrations.extras import needs_extra
from g2g_ngram.model.edits import Edits

with needs_extra("spark"):
    import pyarrow as pa
    from pyspark import SparkContext, SparkFiles
    from pyspark.sql import Column, SparkSession
    from pyspark.sql.functions import arrow_udf, col  # type: ignore[attr-defined]


def convert_column(
    column: str | Column, model: Model | None = None, *, literal: bool = False
) -> Column:
    """The column converted. Nulls stay null.

    Workers need this package installed. Any model but the one in it is sent to them.
    """
    archive, edits = None, model.contents.edits if model else Edits()
    if model and model.folder.path != SHIPPED:
        context = SparkSession.active().sparkContext
        archive = _send(context, model.folder.path, repr(model.folder.manifest))

    def g2g(texts: pa.Array) -> pa.Array:
        outputs = _on_worker(archive, edits).convert_many(texts.to_pylist(), literal=literal)
        return pa.array(outputs, pa.string())

    texts = (col(column) if isinstance(column, str) else column).cast("string")
    converted: Column = arrow_udf(g2g, "string")(texts)
    return converted


@cache
def _send(context: SparkContext, folder: str, manifest: str) -> str:
    """Gives the name that the workers will find the folder under, which follows its content."""
    # Workers fetch the archive when they first need it, so it has to outlast this call.
    scratch = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    name = f"g2g-{hashlib.sha256(f'{folder}{manifest}'.encode()).hexdigest()[:16]}"
    archive = Path(shutil.make_archive(str(Path(scratch, name)), "zip", folder))
    context.addArchive(str(archive))
    return archive.name


@lru_cache(maxsize=8)
def _on_worker(archive: str | None, edits: Edits) -> Model:
    model = load(SparkFiles.get(archive) if archive else None)
    return model.edited(edits.words, edits.rules) if edits.words or edits.rules else model
