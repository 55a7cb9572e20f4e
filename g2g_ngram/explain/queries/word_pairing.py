"""Which words of a typed line go with which words of its reference."""

import re
from collections.abc import Sequence
from functools import lru_cache

from g2g_ngram.convert.model import Model
from g2g_ngram.core.measure.pairing import pair_words

WORDS_REMEMBERED = 200_000


class WordPairer:
    """Pairs words by the letters that they share, once the standard ones are romanized.

    That is rough, and enough: the rules cannot spell a wrong pair, so it adds no units.
    """

    def __init__(self, model: Model) -> None:
        self._fold = model.contents.alphabet.fold
        rules = sorted(model.contents.unit_rules, key=lambda rule: rule.probability)
        self._usual = {x.standard: x.typed for x in rules if x.standard and not x.has_context}
        longest_first = sorted(self._usual, key=len, reverse=True)
        self._units = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        self._romanized = lru_cache(WORDS_REMEMBERED)(self._romanize)

    def pair(self, typed: Sequence[str], standard: Sequence[str]) -> list[tuple[range, range]]:
        """The places of the words of each pair. Every typed word is in one, if only by itself."""
        return pair_words(map(self._romanized, typed), map(self._romanized, standard))

    def _romanize(self, word: str) -> str:
        return self._units.sub(lambda unit: self._usual[unit[0]], self._fold(word))
