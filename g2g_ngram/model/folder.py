"""A model on disk: a JSON manifest, readable tables, and flat arrays that are memory-mapped."""

import json
import mmap
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

import xxhash

from g2g_ngram.errors import ModelError

FORMAT = 2
MANIFEST = "manifest.json"
ARRAY_SUFFIX = ".bin"
RULES = "rules.tsv"
WINDOWS = "windows.tsv.xz"
WORD_RULES = "word-rules.tsv"
CUES = "cues.tsv.xz"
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
    """An open model. It holds every file mapped, so training into its path does not change it.

    Paths are strings: pathlib would add a tenth to the time that a short run takes.
    """

    path: str
    manifest: Manifest
    files: Mapping[str, Array]

    def file(self, name: str) -> str:
        return os.path.join(self.path, name)

    def arrays(self) -> dict[str, Array]:
        return {
            name.removesuffix(ARRAY_SUFFIX): content
            for name, content in self.files.items()
            if name.endswith(ARRAY_SUFFIX)
        }

    def rows(self, name: str) -> list[tuple[int, dict[str, str]]]:
        """The line number and the fields of each row of a stored table."""
        header, *rows = (x.split("\t") for x in self.files[name][:].decode().split("\n")[:-1])
        names = [name.lower() for name in header]
        return [(line, dict(zip(names, row, strict=False))) for line, row in enumerate(rows, 2)]

    def fingerprint(self) -> str:
        """Differs between any two models that could convert differently."""
        return xxhash.xxh3_64_hexdigest(json.dumps(self.manifest).encode())


def open_folder(path: str) -> Folder:
    """Maps every file, and checks it against its size and checksum."""
    manifest = _read_manifest(path)
    names = dict.fromkeys([*manifest["files"], RULES, WORD_RULES, LEXICON, VOCABULARY])
    return Folder(path, manifest, {x: _mapped(path, x, manifest["files"].get(x)) for x in names})


def _mapped(folder: str, name: str, entry: object) -> Array:
    path = os.path.join(folder, name)
    if not isinstance(entry, dict) or os.path.basename(name) != name:
        manifest = os.path.join(folder, MANIFEST)
        raise ModelError(f"{manifest}: has no proper entry for {name}; {REINSTALL}")
    try:
        with open(path, "rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            if size != entry.get("bytes"):
                raise ModelError(f"{path}: has {size} bytes, not {entry.get('bytes')}; {REINSTALL}")
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}; {REINSTALL}") from None
    kind = "sha256" if "sha256" in entry else "xxh3"
    if _checksum(kind, content) != entry.get(kind):
        raise ModelError(f"{path}: the checksum is wrong; {REINSTALL}")
    return content


def _read_manifest(path: str) -> Manifest:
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
    if version not in range(1, FORMAT + 1) or not isinstance(manifest.get("files"), dict):
        raise ModelError(f"{name}: is not the manifest of a g2g-ngram model")
    is_whole = _has_shape(manifest, SHAPE) and _has_letter_forms(manifest["alphabet"])
    if not (is_whole and _is_table_of_texts(manifest.get("letter_classes", {}))):
        raise ModelError(f"{name}: is damaged; {REINSTALL}")
    return cast(Manifest, manifest)


def _has_letter_forms(alphabet: Manifest) -> bool:
    finals = alphabet["finals"].values()
    forms = [*alphabet["marks"].values(), *finals]
    return all(isinstance(form, str) for form in forms) and all(len(form) == 1 for form in finals)


def _is_table_of_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _has_shape(value: object, shape: Manifest | type) -> bool:
    if isinstance(shape, type):
        return isinstance(value, shape)
    return isinstance(value, dict) and all(_has_shape(value.get(x), shape[x]) for x in shape)


def write_folder(
    path: str | os.PathLike[str], manifest: Manifest, files: Mapping[str, bytes]
) -> Manifest:
    """Stores a model, in place of any older one only once it is whole."""
    from g2g_ngram.files.folders import replacing_folder

    listing = {
        name: {"bytes": len(content), "xxh3": _checksum("xxh3", content)}
        for name, content in sorted(files.items())
    }
    whole = {"g2g_format": FORMAT, **manifest, "files": listing}
    with replacing_folder(path) as draft:
        for name, content in files.items():
            (draft / name).write_bytes(content)
        text = json.dumps(whole, ensure_ascii=False, indent=1)
        (draft / MANIFEST).write_bytes(text.encode() + b"\n")
    return whole


def _checksum(kind: str, content: Array) -> str:
    """Format 1 has SHA-256, which is ten times slower."""
    if kind == "xxh3":
        return xxhash.xxh3_64_hexdigest(content)
    import hashlib

    return hashlib.sha256(content).hexdigest()
