"""A word that the user chose for one place: its dictionary form, and how another place writes it.

Capitals and second accents belong to the place. Both answers come from the engine's own writing.
"""

from functools import cache
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import Options
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.wanted import Spellings, in_capitals
from g2g_ngram.model.edits import Edits, ListedWord


class Spot(NamedTuple):
    """Typed text, with some of its line on each side."""

    before: str
    typed: str
    after: str


class PickWriter:
    def __init__(self, model: Model, options: Options) -> None:
        self._model, self._options = model, options
        self._spellings = Spellings(model)
        self._candidates = cache(self._traced_candidates)

    def dictionary_form(self, spot: Spot, text: str) -> str:
        """`text` without what the place gave it. A capital that the place does not explain stays.

        >>> from g2g_ngram import load
        >>> PickWriter(load(), Options()).dictionary_form(Spot("", "ELENI", ""), "ΕΛΕΝΗ")
        'Ελένη'
        """
        if text == spot.typed:
            return text
        text = self._single_stress(text)
        usual = self._plain_candidate(spot, text) or self._spellings.usual(text)
        is_known = all(map(self._spellings.known, usual.split()))
        # Only the typed capital tells that an unknown word is a name.
        if not is_known and spot.typed[:1].isupper() and not in_capitals(text):
            return text
        return usual if self._single_stress(self.written(spot, usual)) == text else text

    def written(self, spot: Spot, word: str) -> str:
        """How converting would write this dictionary form here."""
        if word == spot.typed:
            return word
        if self._plain_candidate(spot, word) == word:
            for text in self._candidates(spot, self._options):
                if self._is_same(text, word):
                    return text
        return self._as_fixed_spelling(spot, word)

    def own_word(self, spot: Spot) -> str:
        """The model's word for the typed text, if it may not be joined to a neighbour."""
        return self._model.convert(spot.typed, options=self._options, capitals="names")

    def _plain_candidate(self, spot: Spot, text: str) -> str:
        """The candidate that is this word, as it is written where nothing adds a capital."""
        plain = spot._replace(typed=spot.typed.lower())
        found = self._candidates(plain, self._options._replace(capitals="names"))
        return next((self._single_stress(x) for x in found if self._is_same(x, text)), "")

    def _traced_candidates(self, spot: Spot, options: Options) -> list[str]:
        span = len(spot.before), len(spot.before + spot.typed)
        tokens = self._model.explain("".join(spot), options=options).tokens
        return [x.text for token in tokens for x in token.candidates if (x.start, x.end) == span]

    def _as_fixed_spelling(self, spot: Spot, word: str) -> str:
        # A phrase's entry would hold only in one case, so its first word stands in for it.
        typed = next(iter(spot.typed.split()), "")
        try:
            # The user's other edits decide no capital, and would all be compiled again.
            fixed = Model(self._model.folder, Edits((ListedWord(word, typed),)))
        except InputError:  # such as standard letters, which converting leaves as they are
            return word
        tokens = fixed.analyse(spot.before + typed + spot.after, options=self._options).tokens
        texts = (x.output for x in tokens if x.start == len(spot.before))
        return next((text for text in texts if self._is_same(text, word)), word)

    def _is_same(self, one: str, other: str) -> bool:
        return self._spellings.alike(self._single_stress(one), self._single_stress(other))

    def _single_stress(self, text: str) -> str:
        return " ".join(map(self._spellings.single_stress, text.split(" ")))
