"""Makes one way of opening a sentence less likely, and leaves its words as they are elsewhere."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from g2g_ngram.core.tables.ngrams import find_entries
from g2g_ngram.learn.lm.mix import Mixture, count_ngrams
from g2g_ngram.learn.lm.pack import pack_ngrams, unpack_ngrams
from g2g_ngram.model.folder import Array
from g2g_ngram.schema.layout import ENTRY_STEPS, START_SYMBOL

Opening = tuple[int, int]
"""A sentence's first two tokens."""
STEP = 2 * ENTRY_STEPS
MOST_COST = 0xFFF


class Openings:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = {name: arrays[name] for name in ("words-entries", "words-links")}

    def demoted(self, steps: Counter[Opening]) -> dict[str, Array]:
        """The word model's arrays, with each opening so many steps less likely."""
        trigrams = [(START_SYMBOL, *opening) for opening in steps]
        try:
            places = self._places(trigrams)
        except ValueError:
            model = unpack_ngrams("words", self._arrays)
            counted = count_ngrams(np.ravel(trigrams), len(model.levels[0].symbol), 3)
            self._arrays = dict(pack_ngrams("words", Mixture(model, counted).at(0)))
            places = self._places(trigrams)
        entries = np.frombuffer(self._arrays["words-entries"], "<u4").copy()
        costs = STEP * np.array(list(steps.values()), np.uint32)
        entries[places] += np.minimum(costs, MOST_COST - (entries[places] & MOST_COST))
        return self._arrays | {"words-entries": entries.tobytes()}

    def _places(self, trigrams: Sequence[Sequence[int]]) -> list[int]:
        return find_entries(self._arrays["words-entries"], self._arrays["words-links"], trigrams)
