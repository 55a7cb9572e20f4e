"""Finds the words of the files that a model's alphabet is drawn from, so it needs no alphabet."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import number_words, word_spans
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.learn.data.dotted import settle_dots
from g2g_ngram.orthography.conventions import Orthography


class WordReader(NamedTuple):
    script: ScriptTables
    orthography: Orthography
    has_dotted_words: bool = False

    def numbered(self, blocks: Iterable[str], words: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
        """Standard text as sentences of word ids, and the words by id: `words`, then new ones."""
        ids = {word: index for index, word in enumerate(words)}
        texts = (self.orthography.prepare(unicodedata.normalize("NFC", block)) for block in blocks)
        numbers = (number_words(self.script, text, ids, self.has_dotted_words) for text in texts)
        text: Ints = np.frombuffer(b"".join(numbers), np.int32)
        if self.has_dotted_words:
            text = settle_dots(text, ids, self.orthography)
        return text, tuple(ids)

    def listed_words(self, entry: str) -> list[str]:
        """The words of a list's entry. There, a full stop ends no sentence."""
        is_dotted = self.has_dotted_words and entry[-1:] == "." and entry.replace(".", "").isalpha()
        return [entry] if is_dotted else self.words_in(entry)

    def words_in(self, text: str) -> list[str]:
        if text.isalpha():
            return [text]
        return [text[start:end] for start, end in word_spans(self.script, text)]
