"""Replacing a model's folder only once the new one is whole, keeping the user's own files."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from g2g_ngram.errors import InputError
from g2g_ngram.files.output import blaming, temporary_beside, writable_target
from g2g_ngram.files.suffixes import refuse_misleading_name
from g2g_ngram.files.text import StrPath

MANIFEST = "manifest.json"


@contextmanager
def replacing_folder(path: StrPath) -> Iterator[Path]:
    """An empty folder that takes the place of `path` only when whole.

    An existing folder must be empty or a model. The files that its manifest lists go, and
    whatever else it holds is the user's and is kept.
    """
    given = Path(path)
    with blaming(given):
        target = replaceable_folder(given)
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = temporary_beside(target)
        try:
            temporary.mkdir()
            yield temporary
            if target.exists():
                _copy_users_files(given, temporary)
                _swap_folders(temporary, target)
            else:
                temporary.rename(target)
        finally:
            shutil.rmtree(temporary, ignore_errors=True)


def replaceable_folder(path: StrPath) -> Path:
    """What `replacing_folder` would replace. Long work asks first, so as not to be in vain."""
    target = writable_target(Path(path))
    if target.exists():
        _model_files(Path(path))
    else:
        refuse_misleading_name(path, "a folder")
    return target


def _model_files(folder: Path) -> set[str]:
    """The names that belong to the model in `folder`. Many other programs write a manifest too."""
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


def _copy_users_files(folder: Path, temporary: Path) -> None:
    replaced = _model_files(folder)
    for entry in folder.iterdir():
        is_folder = entry.is_dir() and not entry.is_symlink()
        if entry.name in replaced and not is_folder:
            continue
        kept = temporary / entry.name
        if kept.exists():
            cause = "is no part of the old model, and the new one needs its name; move or rename it"
            raise InputError.at(entry, None, cause)
        if is_folder:
            shutil.copytree(entry, kept, symlinks=True)
        else:
            shutil.copy2(entry, kept, follow_symlinks=False)


def _swap_folders(temporary: Path, target: Path) -> None:
    shutil.copymode(target, temporary)
    old = temporary_beside(target)
    try:
        target.rename(old)
        temporary.rename(target)
    finally:
        if not target.exists():
            old.rename(target)
        shutil.rmtree(old, ignore_errors=True)
