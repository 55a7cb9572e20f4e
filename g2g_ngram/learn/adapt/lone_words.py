"""Makes a word less likely as a sentence of its own, and leaves it as it is in any longer one."""

from collections.abc import Mapping, Sequence

import numpy as np

from g2g_ngram.core.tables.ngrams import find_entries
from g2g_ngram.learn.lm.mix import Mixture, count_ngrams
from g2g_ngram.learn.lm.pack import pack_ngrams, unpack_ngrams
from g2g_ngram.model.folder import Array
from g2g_ngram.schema.layout import END_SYMBOL, ENTRY_STEPS, QUESTION_FORM, START_SYMBOL

ENDS = END_SYMBOL, QUESTION_FORM
STEP = 2 * ENTRY_STEPS
MOST_COST = 0xFFF


class LoneSentences:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = {name: arrays[name] for name in ("words-entries", "words-links")}

    def demote(self, sentences: Sequence[tuple[int, bool]]) -> bool:
        """Each is a token and whether it is a question. False if that changed nothing."""
        trigrams = [(START_SYMBOL, token, ENDS[asks]) for token, asks in sentences]
        try:
            places = self._places(trigrams)
        except ValueError:
            model = unpack_ngrams("words", self.arrays)
            counted = count_ngrams(np.ravel(trigrams), len(model.levels[0].symbol), 3)
            self.arrays = dict(pack_ngrams("words", Mixture(model, counted).at(0)))
            places = self._places(trigrams)
        entries = np.frombuffer(self.arrays["words-entries"], "<u4").copy()
        steps = np.minimum(MOST_COST - (entries[places] & MOST_COST), STEP)
        entries[places] += steps
        self.arrays["words-entries"] = entries.tobytes()
        return bool(steps.any())

    def _places(self, trigrams: Sequence[tuple[int, int, int]]) -> list[int]:
        return find_entries(self.arrays["words-entries"], self.arrays["words-links"], trigrams)
