"""What runs in a helper: a process that a worker starts for slow requests, and can kill."""

import pickle
import signal
from collections.abc import Callable
from typing import Any

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import G2GError
from g2g_ngram.service.faults import Fault

Answerer = Callable[[Model, Any], str]

# The applications of one process share its helpers.
_models: dict[str, Model] = {}


def load(key: str, pickled_model: bytes) -> None:
    # Ctrl+C reaches every process, and the worker still wants the answers that it waits for.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _models[key] = pickle.loads(pickled_model)


def answer(key: str, answerer: Answerer, query: object) -> bytes | None:
    """None if this helper has yet to `load` the model."""
    if key not in _models:
        return None
    try:
        return answerer(_models[key], query).encode()
    except G2GError:
        raise
    except Exception as error:
        # The traceback would not survive the way to the worker.
        raise Fault.of(error) from None
