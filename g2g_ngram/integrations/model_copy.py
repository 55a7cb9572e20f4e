"""Copying a model, for a library that takes it elsewhere."""

from pathlib import Path

from g2g_ngram.model.folder import Folder, write_folder


def copy_model(folder: Folder, target: Path) -> None:
    """Copies only the model's own files, and raises ModelError if they changed after loading."""
    files = {name: folder.verified(name) for name in folder.manifest["files"]}
    write_folder(target, folder.manifest, files)
