"""A pair file from a request, read as the commands read one."""

from pathlib import Path
from tempfile import TemporaryDirectory

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair, check_pairs_suit, read_pairs
from g2g_ngram.files.text import compression_of
from g2g_ngram.service.limits import MAX_PAIR_FILE_LINES, MAX_PAIRS


def read_uploaded_pairs(
    name: str, content: bytes, encoding: str | None, standard_letters: str
) -> list[Pair]:
    # Unpacked, it could be far over the limit on requests.
    if compression_of(name):
        raise InputError.at(name, None, "is compressed; unpack it first")
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_PAIR_FILE_LINES:
        cause = f"has over {MAX_PAIR_FILE_LINES:,} lines; send at most {MAX_PAIRS:,} pairs"
        raise InputError.at(name, None, cause)
    with TemporaryDirectory() as folder:
        path = Path(folder, "pairs.csv" if name.lower().endswith(".csv") else "pairs.tsv")
        path.write_bytes(content)
        try:
            pairs = read_pairs(path, encoding=encoding)
        except InputError as error:
            cause = str(error).replace(str(path), name).replace("--encoding", "Encoding")
            raise InputError(cause) from None
        except UnicodeError:
            raise InputError.at(name, None, f"cannot be read as {encoding}") from None
    if not 0 < len(pairs) <= MAX_PAIRS:
        cause = f"holds {len(pairs):,} pairs; send from 1 to {MAX_PAIRS:,}"
        raise InputError.at(name, None, cause)
    check_pairs_suit(name, pairs, standard_letters)
    return pairs
