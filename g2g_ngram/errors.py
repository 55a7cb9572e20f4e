"""The errors that a user can mend. Each message names the place, the cause and the fix."""

from os import PathLike


class G2GError(Exception):
    """Anything that the command line reports in one line, without a traceback."""


class InputError(G2GError, ValueError):
    """A file or an argument that cannot be used."""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int | None, cause: str) -> "InputError":
        return cls(f"{path}: {cause}" if line is None else f"{path}, line {line}: {cause}")


class ModelError(G2GError):
    """A model folder that is missing, damaged or of a newer format."""
