"""A file from a request, read as the commands read one."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair, check_pairs_suit, read_pairs
from g2g_ngram.files.text import compression_of, read_blocks
from g2g_ngram.service.limits import MAX_BATCH_CHARACTERS, MAX_PAIR_FILE_LINES, MAX_PAIRS
from g2g_ngram.service.queries import UploadQuery

Content = TypeVar("Content")
ENCODING_OPTION = "where the command takes one (--encoding "


def read_uploaded_pairs(upload: UploadQuery, standard_letters: str) -> list[Pair]:
    if max(upload.content.count(b"\n"), upload.content.count(b"\r")) > MAX_PAIR_FILE_LINES:
        cause = f"has over {MAX_PAIR_FILE_LINES:,} lines; send at most {MAX_PAIRS:,} pairs"
        raise InputError.at(upload.name, None, cause)
    pairs = _read(upload, lambda path, encoding: read_pairs(path, encoding=encoding))
    if not 0 < len(pairs) <= MAX_PAIRS:
        cause = f"holds {len(pairs):,} pairs; send from 1 to {MAX_PAIRS:,}"
        raise InputError.at(upload.name, None, cause)
    check_pairs_suit(upload.name, pairs, standard_letters)
    return pairs


def read_uploaded_text(upload: UploadQuery) -> str:
    text = _read(upload, lambda path, encoding: "".join(read_blocks(path, encoding)))
    if "\0" in text:
        raise InputError.at(upload.name, None, "is not plain text; save it as a .txt file")
    if not text.strip():
        raise InputError.at(upload.name, None, "holds no text")
    if len(text) > MAX_BATCH_CHARACTERS:
        cause = f"has {len(text):,} characters; cut it into files of {MAX_BATCH_CHARACTERS:,}"
        raise InputError.at(upload.name, None, f"{cause} at most")
    return text


def _read(upload: UploadQuery, read: Callable[[Path, str | None], Content]) -> Content:
    name = upload.name
    # Unpacked, it could be far over the limit on requests.
    if compression_of(name):
        raise InputError.at(name, None, "is compressed; unpack it first")
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.csv" if name.lower().endswith(".csv") else "upload.tsv")
        path.write_bytes(upload.content)
        try:
            return read(path, upload.encoding or None)
        except InputError as error:
            cause = str(error).replace(str(path), name).replace(ENCODING_OPTION, "(")
            raise InputError(cause) from None
        except UnicodeError:
            raise InputError.at(name, None, f"cannot be read as {upload.encoding}") from None
