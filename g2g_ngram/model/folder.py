"""A model on disk: a JSON manifest, readable tables, and flat arrays that are memory-mapped."""

import json
import mmap
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from g2g_ngram.errors import ModelError

FORMAT = 1
MANIFEST = "manifest.json"
ARRAY_SUFFIX = ".bin"
RULES = "rules.tsv"
WORD_RULES = "word-rules.tsv"
LEXICON = "lexicon.marisa"
VOCABULARY = "vocabulary.txt.xz"
REINSTALL = "train or install the model again"

Array = bytes | mmap.mmap
Manifest = dict[str, Any]

# The parts that are read only for a trace or an edit. Opening the tables checks the rest.
SHAPE: Manifest = {
    "names": {"typed": str, "standard": str},
    "alphabet": {"letters": str, "typed": str, "standard": str, "marks": dict, "finals": dict},
    "language_model": {"order": int},
}


class Folder(NamedTuple):
    """os.path, not pathlib, which would add a tenth to the time that a short run takes."""

    path: str
    manifest: Manifest

    def file(self, name: str) -> str:
        return os.path.join(self.path, name)

    def arrays(self) -> dict[str, Array]:
        """Maps every array. Sizes are checked; the kernels are safe with any content."""
        return {
            name.removesuffix(ARRAY_SUFFIX): self._mapped(name)
            for name in self.manifest["files"]
            if name.endswith(ARRAY_SUFFIX)
        }

    def verified(self, name: str) -> bytes:
        """A file's bytes, checked against the manifest's checksum."""
        content = self._mapped(name)[:]
        if _checksum(content) != self.manifest["files"][name].get("sha256"):
            raise ModelError(f"{self.file(name)}: the checksum is wrong; {REINSTALL}")
        return content

    def _mapped(self, name: str) -> Array:
        entry = self.manifest["files"].get(name)
        if not isinstance(entry, dict) or os.path.basename(name) != name:
            raise ModelError(f"{self.file(MANIFEST)}: has no proper entry for {name}; {REINSTALL}")
        try:
            with open(self.file(name), "rb", buffering=0) as file:
                size = os.fstat(file.fileno()).st_size
                if size != entry.get("bytes"):
                    cause = f"has {size} bytes, not {entry.get('bytes')}"
                    raise ModelError(f"{self.file(name)}: {cause}; {REINSTALL}")
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""
        except OSError as error:
            raise ModelError(f"{self.file(name)}: {error.strerror}; {REINSTALL}") from None


def open_folder(path: str) -> Folder:
    name = os.path.join(path, MANIFEST)
    try:
        with open(name, "rb") as file:
            manifest = json.load(file)
    except (FileNotFoundError, NotADirectoryError):
        cause = f"is no model folder, as it has no {MANIFEST}; make one with `g2g train`"
        raise ModelError(f"{path}: {cause}") from None
    except OSError as error:
        raise ModelError(f"{name}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise ModelError(f"{name}: is not JSON; {REINSTALL}") from None
    version = manifest.get("g2g_format") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT:
        cause = f"has format {version}, but this version reads up to {FORMAT}; upgrade g2g-ngram"
        raise ModelError(f"{path}: {cause}")
    if version != FORMAT or not isinstance(manifest.get("files"), dict):
        raise ModelError(f"{name}: is not the manifest of a g2g-ngram model")
    if not (_has_shape(manifest, SHAPE) and _has_letter_forms(manifest["alphabet"])):
        raise ModelError(f"{name}: is damaged; {REINSTALL}")
    return Folder(path, manifest)


def _has_letter_forms(alphabet: Manifest) -> bool:
    finals = alphabet["finals"].values()
    forms = [*alphabet["marks"].values(), *finals]
    return all(isinstance(form, str) for form in forms) and all(len(form) == 1 for form in finals)


def _has_shape(value: object, shape: Manifest | type) -> bool:
    if isinstance(shape, type):
        return isinstance(value, shape)
    return isinstance(value, dict) and all(_has_shape(value.get(x), shape[x]) for x in shape)


def write_folder(
    path: str | os.PathLike[str], manifest: Manifest, files: Mapping[str, bytes]
) -> Manifest:
    """Stores a model, in place of any older one only once it is whole."""
    from g2g_ngram.files.output import replacing_folder

    listing = {
        name: {"bytes": len(content), "sha256": _checksum(content)}
        for name, content in sorted(files.items())
    }
    whole = {"g2g_format": FORMAT, **manifest, "files": listing}
    with replacing_folder(path) as draft:
        for name, content in files.items():
            (draft / name).write_bytes(content)
        text = json.dumps(whole, ensure_ascii=False, indent=1)
        (draft / MANIFEST).write_bytes(text.encode() + b"\n")
    return whole


def _checksum(content: bytes) -> str:
    import hashlib

    return hashlib.sha256(content).hexdigest()
