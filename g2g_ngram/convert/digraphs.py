"""Tells a digraph from the same letters written apart, by the marks of the standard word."""

import re
import unicodedata
from itertools import pairwise, product

from g2g_ngram.model.rulebook import Rulebook


class Digraphs:
    """A digraph has its stress on its last letter, and no other mark there: αί, but άι and αϊ.

    This concerns only letters that both can be marked. All texts are in lower case and NFC.
    """

    def __init__(self, book: Rulebook) -> None:
        marks, self._fold = book.alphabet.marks, book.alphabet.fold
        stressed = {x for forms in marks.values() for x in forms[:1]}
        self._otherwise_marked = {x for forms in marks.values() for x in forms[1:]}
        parted = {
            first + second
            for _, standard in book.units
            for one, other in pairwise(standard)
            if one in marks and other in marks
            for first, second in product(one + marks[one], other + marks[other])
            if first in stressed or second in self._otherwise_marked
        }
        self.parted = frozenset(parted)
        """The pairs of written letters that are no digraph."""
        self._any_parted = re.compile("|".join(map(re.escape, sorted(parted))) or "(?!)")

    def breaks(self, written: str) -> list[int]:
        """The places of the letters that a mark parts from the letter before."""
        if not self._any_parted.search(written):
            return []
        return [at for at in range(1, len(written)) if written[at - 1 : at + 1] in self.parted]

    def label(self, written: str) -> str:
        """The folded letters, but with their marks where they would pass for a digraph."""
        kept = {place for at in self.breaks(written) for place in (at - 1, at)}
        return "".join(x if at in kept else self._fold(x) for at, x in enumerate(written))

    def has_telling_marks(self, written: str) -> bool:
        """Whether its marks say more than where the stress is."""
        return bool(self.breaks(written) or self._otherwise_marked.intersection(written))

    def agree(self, asked: str, written: str) -> bool:
        """Whether the same letters are parted alike, and have any marks asked for but stress."""
        return self.breaks(asked) == self.breaks(written) and all(
            set(unicodedata.normalize("NFD", one)) <= set(unicodedata.normalize("NFD", other))
            for one, other in zip(asked, written, strict=False)
            if one in self._otherwise_marked
        )
