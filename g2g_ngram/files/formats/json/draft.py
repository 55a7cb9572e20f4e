"""JSON on its way out: what is copied, and the strings in it that wait to be converted."""

from collections.abc import Callable, Sequence
from functools import partial

from g2g_ngram.files.columns import ConvertMany, convert_cells
from g2g_ngram.files.formats.json.strings import Strings
from g2g_ngram.files.formats.json.values import Piece
from g2g_ngram.files.formats.prose import Seam, convert_pieces

MOST_WAITING = 1 << 14  # strings, of which one line may have any number


class Draft:
    def __init__(
        self, convert_many: ConvertMany, strings: Strings, write: Callable[[str], object]
    ) -> None:
        self._write = write
        self._convert_many, self._strings = partial(convert_cells, convert_many), strings
        # What is copied and a string, in turn. Each string has its seam.
        self._parts = [""]
        self._seams: list[Seam] = []

    def copy(self, source: str) -> None:
        self._parts[-1] += source

    def add(self, source: str, start: int, end: int, pieces: Sequence[Piece]) -> None:
        """Adds `source[start:end]`, in which `pieces` are to be converted."""
        parts = self._parts
        for first, last, before, after in pieces:
            if before:
                parts += "", ""
                self._seams.append(before)
            parts[-1] += source[start:first]
            parts += source[first:last], ""
            self._seams.append(after)
            start = last
        parts[-1] += source[start:end]
        if len(self._seams) > MOST_WAITING:
            self.flush()

    def flush(self) -> None:
        """Converts and writes all that was added."""
        parts, seams = self._parts, self._seams
        self._parts, self._seams = [""], []
        sources = parts[1::2]
        texts = list(map(self._strings.read, sources))
        outputs = convert_pieces(texts, seams, self._convert_many)
        parts[1::2] = [
            source if output == typed else self._strings.write(source, typed, output)
            for source, typed, output in zip(sources, texts, outputs, strict=True)
        ]
        self._write("".join(parts))
