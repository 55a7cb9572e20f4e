"""Copying a model, for a library that takes it elsewhere."""

from pathlib import Path

from g2g_ngram.model.folder import Folder, write_folder


def copy_model(folder: Folder, target: Path) -> None:
    """Copies only the model's own files, as they were when it was loaded."""
    files = {name: content[:] for name, content in folder.files.items()}
    write_folder(target, folder.manifest, files)
