"""Errors that are the program's own. Their messages may quote a request, so none is kept."""

import traceback


class Fault(Exception):
    """Says of another error only its type and the lines of code that led to it."""

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        if isinstance(error, cls):
            return error
        frames = "".join(traceback.format_tb(error.__traceback__))
        return cls(f"{type(error).__name__} in\n{frames.rstrip()}")
