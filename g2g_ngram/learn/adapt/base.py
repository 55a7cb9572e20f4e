"""The model that adapting starts from, read back from its stored files."""

from bisect import bisect_left, bisect_right
from functools import cached_property

import numpy as np

from g2g_ngram.convert.model import Model
from g2g_ngram.core.tables.trie import trie_words
from g2g_ngram.learn.arrays import Floats, Ints
from g2g_ngram.learn.lexicon.census import LEANING_SIGN
from g2g_ngram.learn.lexicon.forms import FORM, Forms
from g2g_ngram.learn.lm.kneser_ney import BackoffModel
from g2g_ngram.learn.lm.pack import unpack_ngrams
from g2g_ngram.model.alphabet import MAX_MARKS
from g2g_ngram.model.characters import compile_letters
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.orthography.table import shipped_orthographies
from g2g_ngram.schema import layout

# A word that is likelier than this turns up in any text, so no correction may take its place.
COMMON_WORD = 2e-5


class Base:
    def __init__(self, model: Model) -> None:
        self.model, self.contents = model, model.contents
        self.manifest, self.arrays = model.folder.manifest, model.contents.arrays
        self.alphabet = model.contents.alphabet
        self.tokens = model.contents.vocabulary
        self.forms: Forms = np.frombuffer(self.arrays["forms"], FORM)
        self.keys, form_of = trie_words(self.arrays["trie"])
        self.form_of: Ints = np.array(form_of, np.int32)
        """These two are by entry: a word's place in the sorted lexicon."""
        token = self.forms["symbols"] & layout.WORD_MASK
        self.token_probability: Floats = np.full(len(self.tokens), probability_of(255))
        self.token_probability[token] = probability_of(self.forms["cost"])
        self.token_class: Ints = np.zeros(len(self.tokens), np.int32)
        self.token_class[token] = self.forms["symbols"] >> layout.CLASS_SHIFT
        self._ngrams: dict[str, BackoffModel] = {}
        self._spelt: dict[bytes, dict[str, int]] = {}

    def ngrams(self, name: str) -> BackoffModel:
        if name not in self._ngrams:
            self._ngrams[name] = unpack_ngrams(name, self.arrays)
        return self._ngrams[name]

    def words_spelt(self, key: bytes) -> dict[str, int]:
        """The lower-case words with these folded letters, each with its entry."""
        if key not in self._spelt:
            entries = range(bisect_left(self.keys, key), bisect_right(self.keys, key))
            self._spelt[key] = {self._written(entry): entry for entry in entries}
        return self._spelt[key]

    def is_common(self, word: str) -> bool:
        """Whether a common word has these letters."""
        forms = self.forms[self.form_of[list(self.words_spelt(self.alphabet.key(word)).values())]]
        return bool((word_probabilities(forms) > COMMON_WORD).any())

    @cached_property
    def orthography(self) -> Orthography:
        """The one among those that ship that wrote the stored capitals."""
        for known in (Orthography(), *shipped_orthographies()):
            written = compile_letters(self.alphabet, known)
            if all(self.arrays[name][:] == content for name, content in written.items()):
                return known
        return Orthography()

    @cached_property
    def _marks_and_flags(self) -> list[tuple[int, int]]:
        return list(zip(self.forms["marks"].tolist(), self.forms["flags"].tolist(), strict=True))

    def _written(self, entry: int) -> str:
        marks, flags = self._marks_and_flags[self.form_of[entry]]
        letters = list(self.alphabet.decode(self.keys[entry]))
        for at in reversed(range(len(letters))):
            if marks and (marked := self.alphabet.marks.get(letters[at])):
                marks, mark = divmod(marks, MAX_MARKS + 1)
                letters[at] = (letters[at] + marked)[mark : mark + 1] or letters[at]
        if letters[1:]:
            letters[-1] = self.alphabet.finals.get(letters[-1], letters[-1])
        return LEANING_SIGN * bool(flags & layout.LEANS) + "".join(letters)


def probability_of(costs: Ints | int) -> Floats:
    result: Floats = np.exp(np.divide(costs, -layout.COST_STEPS))
    return result


def word_probabilities(forms: Forms) -> Floats:
    return probability_of(forms["cost"].astype(int) + forms["rarity"])
