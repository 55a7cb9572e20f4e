"""Bytes to text: plain or compressed files and standard input, in blocks of whole lines."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import cast

import webencodings

from g2g_ngram.errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2", ".zst")
BLOCK_BYTES = 1 << 18
MOST_HELD = 50_000_000  # characters
# UTF-16 or UTF-32 read in units that are too narrow: a row of characters, each beside its high
# bytes, or a whole text of two. The high byte is NUL for Latin, and up to 8 for its neighbours.
WIDE_CHARACTERS = (
    r"(?:[^\0-\10][\0-\10](?:[\0-\10]{2})?){3}|\A\0*(?:[^\0]\0+){2}\Z|\A(?:\0+[^\0]){2}\Z"
)


def compression_of(path: StrPath) -> str | None:
    """The compression that a file's name asks for, as xopen names it."""
    name = os.fspath(path).lower()
    return name.rpartition(".")[2] if name.endswith(COMPRESSED_SUFFIXES) else None


def format_suffix(path: StrPath) -> str:
    """What a name says of the content: "csv" for both `a.csv` and `A.CSV.gz`."""
    name = os.fspath(path).lower()
    if compression_of(name):
        name = name.rpartition(".")[0]
    return name.rpartition(".")[2] if "." in name else ""


def count_line_ends(text: str) -> int:
    if "\r" not in text:
        return text.count("\n")
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def with_newlines(text: str) -> str:
    """The text with every line end written as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def split_lines(block: str) -> list[str]:
    """Unlike `str.splitlines`, form feeds and Unicode separators stay inside their line."""
    lines = with_newlines(block).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def split_keeping_ends(block: str) -> list[str]:
    return io.StringIO(block, newline="").readlines()


class TextFile:
    """A text file to be read once. Iterating gives blocks of whole lines, line ends untouched."""

    def __init__(
        self,
        path: StrPath,
        encoding: str | None = None,
        on_read: Callable[[int], None] | None = None,
        *,
        declared: Callable[[bytes], str | None] | None = None,
    ) -> None:
        """`on_read` is told how many stored bytes each read took, for a progress bar.

        `declared` finds the encoding that the start of the file names. `encoding` overrides it.
        """
        self._declared = None if encoding else declared
        self.path = path
        self.name = "standard input" if path == STANDARD_STREAM else os.fspath(path)
        if "\0" in self.name:
            raise InputError(f"{self.name!r} is no name of a file, as it has a NUL")
        self._on_read = on_read
        encoding = encoding or "utf-8"
        try:
            # Refuses codecs such as "hex", and those for host names, along with unknown names.
            "a".encode(encoding).decode(encoding, "replace")
            if codecs.lookup(encoding).name == "punycode":
                raise LookupError
        except (LookupError, ValueError):
            raise InputError(
                f"unknown encoding {encoding!r}: use a name such as windows-1253 or utf-16-le"
            ) from None
        self._stated = codecs.lookup(encoding).name
        self.marked_encoding: str | None = None
        """The encoding that a byte-order mark named, once reading has begun."""

    @property
    def encoding(self) -> str:
        """The one in which the file is read, once reading has begun."""
        return self.marked_encoding or self._stated

    def read_whole(self) -> str:
        """For a format that cannot be converted a block at a time."""
        blocks, size = [], 0
        for block in self:
            blocks.append(block)
            if (size := size + len(block)) > MOST_HELD:
                cause = f"has over {MOST_HELD:,} characters, and this format is held in memory"
                raise InputError.at(self.name, None, f"{cause}; split it into smaller files")
        return "".join(blocks)

    def __iter__(self) -> Iterator[str]:
        line = 1
        unfinished: list[str] = []
        texts = self._decoded_utf32() if self._stated.startswith("utf-32") else self._decoded()
        while True:
            try:
                text = next(texts, None)
            except UnicodeError as error:
                raise self._undecodable(error, line, "".join(unfinished)) from None
            if text is None:
                break
            if "\0" in text and (wide := re.search(WIDE_CHARACTERS, text)):
                line += count_line_ends("".join(unfinished) + text[: wide.start()])
                cause = "has NULs between its letters, as UTF-16 and UTF-32 do"
                raise self._misread(line, cause, "utf-16-le, utf-16-be or utf-32")
            # A carriage return at the very end may be half of a CRLF.
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            if cut:
                block = "".join([*unfinished, text[:cut]])
                unfinished.clear()
                line += count_line_ends(block)
                yield block
            unfinished.append(text[cut:])
        if last := "".join(unfinished):
            yield last

    def _decoded(self) -> Iterator[str]:
        chunks = self._chunks()
        first = next(chunks)
        if self._declared:
            self._stated = self._declared(first) or self._stated
        stated = webencodings.Encoding(self._stated, codecs.lookup(self._stated))
        decoder = webencodings.IncrementalDecoder(stated, errors="strict")
        for chunk in chain([first], chunks):
            # The decoder would wait for a third byte, but a line feed rules out a mark.
            short_first_line = decoder.encoding is None and b"\n" in chunk[:2]
            try:
                text = decoder.decode(chunk, final=not chunk or short_first_line)
            finally:
                if decoder.encoding not in (None, stated):
                    self.marked_encoding = decoder.encoding.name
            yield text

    def _decoded_utf32(self) -> Iterator[str]:
        """The web has no UTF-32, so its decoder would take this mark for that of UTF-16."""
        chunks = self._chunks()
        first = next(chunks)
        if self._stated == "utf-32":
            self._stated += "-be" if first.startswith(codecs.BOM_UTF32_BE) else "-le"
        mark = "\ufeff".encode(self._stated)
        self.marked_encoding = self._stated if first.startswith(mark) else None
        return codecs.iterdecode(chain([first.removeprefix(mark)], chunks), self._stated)

    def _chunks(self) -> Iterator[bytes]:
        """Whatever has arrived, up to a block at a time, and then one empty chunk."""
        with ExitStack() as stack:
            if self.path == STANDARD_STREAM:
                stored = cast(io.BufferedReader, sys.stdin.buffer)
            else:
                stored = stack.enter_context(open(self.path, "rb"))  # noqa: PTH123
            # Past the buffer, as Python aborts at exit if a waiting thread holds its lock.
            read = stored.raw.read if isinstance(stored, io.BufferedReader) else stored.read1
            chunks = (
                self._decompressed(stored)
                if compression_of(self.path)
                else iter(lambda: read(BLOCK_BYTES) or b"", b"")
            )
            position = 0
            for chunk in chunks:
                if self._on_read:
                    now = stored.tell() if stored.seekable() else position + len(chunk)
                    self._on_read(now - position)
                    position = now
                yield chunk
        yield b""

    def _decompressed(self, stored: io.BufferedReader) -> Iterator[bytes]:
        from xopen import xopen

        try:
            with xopen(stored, "rb", threads=0, format=compression_of(self.path)) as stream:
                yield from iter(lambda: stream.read(BLOCK_BYTES), b"")
        except Exception as error:  # Each decompressor has error types of its own.
            cause = f"cannot be decompressed ({error}); is it damaged, or wrongly named?"
            raise InputError.at(self.name, None, cause) from None

    def _undecodable(self, error: UnicodeError, line: int, unfinished: str) -> InputError:
        encoding = self.encoding
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(encoding, "replace")
            line += count_line_ends(unfinished + before)
        if encoding == "utf-16":
            return self._misread(line, "has no mark of its byte order", "utf-16-le or utf-16-be")
        return self._misread(line, f"not {encoding.upper()} text", "windows-1253 or utf-16-le")

    def _misread(self, line: int, cause: str, examples: str) -> InputError:
        return InputError.at(
            self.name,
            line,
            f"{cause}; save it as UTF-8, or name its encoding "
            f"where the command takes one (--encoding {examples}, for example)",
        )


def read_blocks(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Large blocks of whole lines. From a pipe or a terminal, lines come as they arrive."""
    return iter(TextFile(path, encoding))


def read_lines(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Lines without their ends."""
    for block in read_blocks(path, encoding):
        yield from split_lines(block)
