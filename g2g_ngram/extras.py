"""Optional dependencies: one that is missing names the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from g2g_ngram.errors import G2GError


class MissingExtraError(G2GError, ImportError):
    """A feature needs a library that a plain install leaves out."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional library: `with needs_extra("parquet"): import pyarrow`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, which is not installed; "
            f'in a clone of g2g-ngram, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
