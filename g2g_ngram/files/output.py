"""Writing results so that a failure never leaves half of one in place of a good one."""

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

from g2g_ngram.errors import InputError
from g2g_ngram.files.names import refuse_misleading_name
from g2g_ngram.files.text import STANDARD_STREAM, StrPath, compression_of

# /dev/stdout may lead to a regular file, which belongs to the shell that opened it.
DESCRIPTOR_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")
MANIFEST = "manifest.json"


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
    with _blaming(given), ExitStack() as stack:
        stream: BinaryIO
        if _is_written_directly(given):
            stream = stack.enter_context(given.open("ab"))
        else:
            stream = stack.enter_context(_drafted_file(_writable_target(given)))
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
def replacing_folder(path: StrPath) -> Iterator[Path]:
    """An empty folder that takes the place of `path` only when whole.

    An existing folder must be empty or a model. The files that its manifest lists go, and
    whatever else it holds is the user's and is kept.
    """
    given = Path(path)
    with _blaming(given):
        target = replaceable_folder(given)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_beside(target)
        try:
            draft.mkdir()
            yield draft
            if target.exists():
                _copy_users_files(given, draft)
                _swap_folders(draft, target)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def replaceable_folder(path: StrPath) -> Path:
    """What `replacing_folder` would replace. Long work asks first, so as not to be in vain."""
    target = _writable_target(Path(path))
    if target.exists():
        _model_files(Path(path))
    else:
        refuse_misleading_name(path, "a folder")
    return target


def _model_files(folder: Path) -> set[str]:
    """The names that belong to the model in `folder`. Many other programs write a manifest too."""
    import json

    if not any(folder.iterdir()):
        return set()
    file = folder / MANIFEST
    try:
        manifest = json.loads(file.read_bytes()) if file.is_file() else None
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or "g2g_format" not in manifest:
        cause = f"this folder holds other files and no {MANIFEST} of a g2g model"
        raise InputError.at(folder, None, f"{cause}; name a new or empty one")
    listed = manifest.get("files")
    return {MANIFEST, *(listed if isinstance(listed, dict) else ())}


def _copy_users_files(folder: Path, draft: Path) -> None:
    replaced = _model_files(folder)
    for entry in folder.iterdir():
        is_folder = entry.is_dir() and not entry.is_symlink()
        if entry.name in replaced and not is_folder:
            continue
        kept = draft / entry.name
        if kept.exists():
            cause = "is no part of the old model, and the new one needs its name; move or rename it"
            raise InputError.at(entry, None, cause)
        if is_folder:
            shutil.copytree(entry, kept, symlinks=True)
        else:
            shutil.copy2(entry, kept, follow_symlinks=False)


@contextmanager
def _drafted_file(target: Path) -> Iterator[BinaryIO]:
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _swap_folders(draft: Path, target: Path) -> None:
    shutil.copymode(target, draft)
    old = _draft_beside(target)
    try:
        target.rename(old)
        draft.rename(target)
    finally:
        if not target.exists():
            old.rename(target)
        shutil.rmtree(old, ignore_errors=True)


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    # Renaming would get round the protection of a read-only file.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    return target


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".g2g-{os.urandom(6).hex()}.part")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Make system errors name the file that the user asked for, not its draft or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or ".g2g-" in str(error.filename)):
            error.filename = str(path)
        raise
