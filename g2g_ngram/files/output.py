"""Writing a file so that a failure never leaves half a result in place of a good one."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.text import STANDARD_STREAM, StrPath, compression_of

# /dev/stdout may lead to a regular file, which belongs to the shell that opened it.
DESCRIPTOR_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")


@contextmanager
def replacing_file(path: StrPath) -> Iterator[TextIO]:
    """Like `replacing_binary_file`, for UTF-8 text. Line ends are written as they are given."""
    refuse_misleading_name(path)
    with replacing_binary_file(path) as binary:
        text = io.TextIOWrapper(binary, encoding="utf-8", newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()


@contextmanager
def replacing_binary_file(path: StrPath) -> Iterator[BinaryIO]:
    """A file, compressed as its suffix says, that takes the place of `path` only when whole.

    "-" (standard output), devices and named pipes are written to directly.
    """
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    given = Path(path)
    with blaming(given), ExitStack() as stack:
        stream: BinaryIO
        if _is_written_directly(given):
            stream = stack.enter_context(given.open("ab"))
        else:
            stream = stack.enter_context(_replacing(writable_target(given)))
        if compression := compression_of(path):
            from xopen import xopen

            stream = stack.enter_context(xopen(stream, "wb", threads=0, format=compression))
        yield stream


def writes_into(target: StrPath, source: StrPath) -> bool:
    """Whether writing `target` changes `source` while it is being read, as `a >> a` does."""
    if target != STANDARD_STREAM and not _is_written_directly(Path(target)):
        return False
    try:
        written, read = (
            os.fstat(stream.fileno()) if path == STANDARD_STREAM else Path(path).stat()
            for path, stream in ((target, sys.stdout), (source, sys.stdin))
        )
    except OSError:  # A stream that is no file, or a fault that reading or writing will report.
        return False
    return stat.S_ISREG(written.st_mode) and os.path.samestat(written, read)


def _is_written_directly(path: Path) -> bool:
    return str(path.parent) in DESCRIPTOR_FOLDERS or (path.exists() and not path.is_file())


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    temporary = temporary_beside(target)
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    # Renaming would get round the protection of a read-only file.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    return target


def temporary_beside(target: Path) -> Path:
    return target.with_name(f".g2g-{os.urandom(6).hex()}.part")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Make system errors name the file that the user asked for, not a temporary one or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or ".g2g-" in str(error.filename)):
            error.filename = str(path)
        raise
