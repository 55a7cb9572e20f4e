"""Finds the words of the files that a model's alphabet is drawn from, so it needs no alphabet."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import number_words, word_spans
from g2g_ngram.learn.arrays import Ints
from g2g_ngram.orthography.conventions import Orthography


class WordReader(NamedTuple):
    script: ScriptTables
    orthography: Orthography

    def numbered(self, blocks: Iterable[str], words: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
        """Standard text as sentences of word ids, and the words by id: `words`, then new ones."""
        ids = {word: index for index, word in enumerate(words)}
        texts = (self.orthography.prepare(unicodedata.normalize("NFC", block)) for block in blocks)
        numbers = b"".join(number_words(self.script, text, ids) for text in texts)
        return np.frombuffer(numbers, np.int32), tuple(ids)

    def words_in(self, text: str) -> list[str]:
        if text.isalpha():
            return [text]
        return [text[start:end] for start, end in word_spans(self.script, text)]
