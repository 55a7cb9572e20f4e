"""What every format is given, and what it must do with it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from g2g_ngram.files.columns import Column, ConvertMany
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.text import StrPath, TextFile


class Job(NamedTuple):
    source: StrPath
    target: StrPath
    convert_many: ConvertMany
    columns: Sequence[Column]
    encoding: str | None
    on_read: Callable[[int], None] | None
    """Is told how many stored bytes each read took, for a progress bar."""

    def read_text(self) -> TextFile:
        return TextFile(self.source, self.encoding, self.on_read)

    def write_text(self, read: TextFile, blocks: Iterable[str], *, marked: bool = False) -> None:
        """Keeps the byte-order mark of `read`, with the encoding that it names.

        Otherwise the result is UTF-8, since another encoding may lack the letters that
        conversion gives. With `marked`, that has a mark too.
        """
        with replacing_binary_file(self.target) as stream:
            for index, block in enumerate(blocks):
                mark = "\ufeff" if index == 0 and (read.marked_encoding or marked) else ""
                stream.write((mark + block).encode(read.marked_encoding or "utf-8"))


class Rewriter(Protocol):
    def __call__(self, job: Job, /) -> None:
        """Writes the source to the target, with its text converted and all else as it was.

        The two may be the same file, and a failure must leave the target as it was.
        """
