"""What every format is given, and what it must do with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from g2g_ngram.files.columns import Column, ConvertMany
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.text import STANDARD_STREAM, StrPath, TextFile


class Job(NamedTuple):
    source: StrPath
    target: StrPath
    convert_many: ConvertMany
    columns: Sequence[Column]
    encoding: str | None
    on_read: Callable[[int], None] | None
    """Is told how many stored bytes each read took, for a progress bar."""
    has_header: bool = True
    """If not, the names of the columns are their numbers, from 1."""

    def read_text(self) -> TextFile:
        return TextFile(self.source, self.encoding, self.on_read)

    def write_text(self, read: TextFile, blocks: Iterable[str], *, marked: bool = False) -> None:
        with self.text_writer(read, marked=marked) as write:
            for block in blocks:
                write(block)

    @contextmanager
    def text_writer(
        self, read: TextFile, *, marked: bool = False, encoding: str = "utf-8"
    ) -> Iterator[Callable[[str], None]]:
        """Keeps the byte-order mark of `read`, with the encoding that it names.

        Otherwise the result is UTF-8, since another encoding may lack the letters that
        conversion gives. With `marked`, that has a mark too. HTML may name another `encoding`,
        as it can write any letter as a character reference.
        """
        is_first = True

        def write(block: str) -> None:
            nonlocal is_first
            if block:
                mark = "\ufeff" if is_first and (read.marked_encoding or marked) else ""
                codec = read.marked_encoding or encoding
                stream.write((mark + block).encode(codec, "xmlcharrefreplace"))
                is_first = False
                if self.target == STANDARD_STREAM:
                    stream.flush()  # Someone may be waiting for this line before sending the next.

        with replacing_binary_file(self.target) as stream:
            yield write


class Rewriter(Protocol):
    def __call__(self, job: Job, /) -> None:
        """Writes the source to the target, with its text converted and all else as it was.

        The two may be the same file, and a failure must leave the target as it was.
        """
