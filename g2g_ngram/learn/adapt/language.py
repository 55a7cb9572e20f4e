"""Mixes the user's words into the base's lexicon and its models of words, classes and letters.

The base's tokens and forms keep their numbers, since its other arrays refer to them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from g2g_ngram.learn.adapt.base import Base, probability_of, word_probabilities
from g2g_ngram.learn.adapt.census import LISTED_WORD, OwnWords
from g2g_ngram.learn.arrays import Floats, Ints, byte_costs, sums_by
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lexicon.census import LEANING_SIGN, PRIOR_SIGHTINGS, Census
from g2g_ngram.learn.lexicon.endings import ending_token
from g2g_ngram.learn.lexicon.forms import (
    Vocabulary,
    cased_words,
    compile_trie,
    distinct_forms,
    with_tokens,
    word_forms,
)
from g2g_ngram.learn.lexicon.language import (
    LEAST_CLUSTERED,
    LEAST_IN_VOCABULARY,
    NAME_ODDS,
    spelt_out,
)
from g2g_ngram.learn.lm.kneser_ney import UNKNOWN, log_probabilities
from g2g_ngram.learn.lm.mix import DISCOUNT, Mixture, count_ngrams
from g2g_ngram.learn.lm.pack import MAX_SYMBOLS, pack_ngrams
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.folder import LEXICON, VOCABULARY
from g2g_ngram.model.lexicon import store_lexicon
from g2g_ngram.schema import layout
from g2g_ngram.schema.layout import MARKERS

SPELLING_WORDS = 20_000  # what the base's letter model is worth, beside the new words
CASE_SIGHTINGS = 0.2  # what the base's word on a capital is worth, however rare the word is
ENDING_CLASS = 5.0  # the log odds that a new word is of its ending's class, and not another one


class MixedLanguage:
    def __init__(self, base: Base, own: OwnWords, alphabet: Alphabet, recipe: Recipe) -> None:
        self._base, self._own, self._alphabet, self._recipe = base, own, alphabet, recipe
        census, markers = own.census, len(MARKERS)
        self._is_old = own.entry >= 0
        self._is_old[:markers] = True
        form_of = np.append(base.form_of, 0)[own.entry]
        form_of[:markers] = np.arange(markers)
        self._old_forms = base.forms[form_of]
        self._old_probability = word_probabilities(self._old_forms) * self._is_old

        self._numbers = {token: number for number, token in enumerate(base.tokens)}
        old_token = (self._old_forms["symbols"] & layout.WORD_MASK).astype(np.int32)
        for at in np.flatnonzero(~self._is_old).tolist():
            old_token[at] = self._ending(census.words[at], bool(census.capital[at] > NAME_ODDS))
        self._is_rare = ~self._is_old | (self._old_forms["flags"] & layout.RARE_WORD > 0)
        leans = np.array([word.startswith(LEANING_SIGN) for word in census.words])
        risen = np.flatnonzero(self._is_rare & ((census.counts >= LEAST_IN_VOCABULARY) | leans))
        risen = risen[np.argsort(-census.counts[risen], kind="stable")]
        risen = risen[: MAX_SYMBOLS - len(base.tokens)]
        self._is_rare[risen] = False
        self._token_of = old_token.copy()
        self._token_of[risen] = len(base.tokens) + np.arange(len(risen))
        self._tokens = base.tokens + [census.words[at] for at in risen.tolist()]
        self._text = self._token_of[own.text]
        self._classes = np.append(base.token_class, base.token_class[old_token[risen]])

        # By token, before the text is mixed in: the chance without context, and the unigram.
        listed = sums_by(self._token_of, own.listed, len(self._tokens))
        self._frequencies = np.append(base.token_probability, self._old_probability[risen]) + listed
        model = base.ngrams("words")
        unigrams = model.levels[0].probability
        share = self._old_probability[risen] / base.token_probability[old_token[risen]]
        unigrams = np.append(unigrams, unigrams[old_token[risen]] * share) + listed
        order = max(len(model.levels), recipe.order)
        counted = count_ngrams(self._text, len(self._tokens), order, recipe.ngrams)
        self._words = Mixture(model, counted, unigrams, self._frequencies)

    def __len__(self) -> int:
        """The length of the user's text."""
        return len(self._text)

    def likelihoods(self, held_out: OwnWords, weights: Sequence[float]) -> list[float]:
        """How well the word model predicts another text, at each weight."""
        own = dict(zip(self._own.census.words, self._token_of.tolist(), strict=True))
        old = self._base.forms["symbols"][np.append(self._base.form_of, 0)[held_out.entry]]
        words = zip(held_out.census.words, (old & layout.WORD_MASK).tolist(), strict=True)
        text = np.array([own.get(word, token) for word, token in words])[held_out.text]
        scores = (log_probabilities(self._words.at(weight), text) for weight in weights)
        return [float(x[text != UNKNOWN].sum()) for x in scores]

    def arrays(self, weight: float) -> dict[str, bytes]:
        return (
            pack_ngrams("words", self._words.at(weight))
            | self._class_arrays(weight)
            | self._lexicon_arrays(weight)
            | self._spelling_arrays()
        )

    def files(self, weight: float) -> dict[str, bytes]:
        return {
            LEXICON: store_lexicon(self._lexicon_words(self._census(weight))),
            VOCABULARY: self._vocabulary(weight).stored(),
        }

    def summary(self) -> dict[str, Any]:
        old, levels = self._base.manifest["language_model"], self._words.at(0).levels
        return dict(old) | {
            "words": old.get("words", 0) + self.new_words,
            "corpus_words": old.get("corpus_words", 0) + self.corpus_words,
            "order": len(levels),
            "ngrams": [len(level.symbol) for level in levels],
        }

    @property
    def new_words(self) -> int:
        return int(np.count_nonzero(~self._is_old))

    @property
    def corpus_words(self) -> int:
        return int(self._own.census.counts[len(MARKERS) :].sum())

    def _ending(self, word: str, is_name: bool) -> int:
        tokens = (ending_token(word, kind, self._numbers) for kind in (is_name, not is_name))
        return next((self._numbers[x] for x in tokens if x in self._numbers), UNKNOWN)

    def _vocabulary(self, weight: float) -> Vocabulary:
        seen = np.bincount(self._text, minlength=len(self._tokens)) / max(len(self), 1)
        probability = (1 - weight) * self._frequencies + weight * seen
        return Vocabulary(self._tokens, self._token_of, self._token_of, self._is_rare, probability)

    def _census(self, weight: float) -> Census:
        """The user's words, with what both the base and the user's data say of them."""
        census, flags = self._own.census, self._old_forms["flags"]
        probability = (1 - weight) * (self._old_probability + self._own.listed)
        probability += weight * np.maximum(census.counts - DISCOUNT, 0) / max(len(self), 1)
        steps = (flags & layout.CAPITAL_MASK).astype(int) - layout.EVEN_CAPITAL
        old_capital = 1 / (1 + np.exp(-layout.CAPITAL_STEP * steps))
        sightings = len(self) * (1 - weight) / weight if weight else 1 / LISTED_WORD
        trust = (sightings * self._old_probability + CASE_SIGHTINGS) * self._is_old
        seen = census.counts + PRIOR_SIGHTINGS * (self._own.listed > 0)
        seen = np.maximum(seen, ~self._is_old)
        return replace(
            census,
            probability=probability,
            capital=(seen * census.capital + trust * old_capital) / (seen + trust),
            acronym=np.where(seen > trust, census.acronym, flags & layout.ACRONYM > 0),
        )

    def _lexicon_arrays(self, weight: float) -> dict[str, bytes]:
        base, markers = self._base, len(MARKERS)
        census, vocabulary = self._census(weight), self._vocabulary(weight)
        classes = self._settled_classes
        own = word_forms(census, vocabulary, classes, self._alphabet, self._recipe.orthography)
        own["flags"] |= self._old_forms["flags"] & layout.HOST * self._is_old.astype(np.uint8)
        distinct, index = distinct_forms(own[markers:])
        tokens = base.forms["symbols"] & layout.WORD_MASK
        forms = np.append(
            with_tokens(base.forms, tokens, vocabulary.probability, classes), distinct
        )
        index = index + len(base.forms)
        is_old = self._is_old[markers:]
        form_of = np.append(base.form_of, index[~is_old])
        form_of[self._own.entry[markers:][is_old]] = index[is_old]
        keys = base.keys + self._new_keys
        order = sorted(range(len(keys)), key=keys.__getitem__)
        keys.sort()
        return {"trie": compile_trie(keys, form_of[order], forms), "forms": forms.tobytes()}

    @cached_property
    def _new_keys(self) -> list[bytes]:
        return [self._own.census.keys[at] for at in np.flatnonzero(~self._is_old).tolist()]

    def _lexicon_words(self, census: Census) -> Iterator[tuple[str, int]]:
        own = cased_words(census, np.arange(len(MARKERS), len(census.words)))
        by_lower = {word.lower(): (word, times) for word, times in own}
        for word, times in self._base.contents.lexicon:
            cased, more = by_lower.pop(word.lower(), (word, 0))
            yield cased, times + more
        yield from by_lower.values()

    @cached_property
    def _settled_classes(self) -> Ints:
        """By token. A new one that is seen often takes the class that suits its neighbours."""
        classes, text = self._classes.copy(), self._text
        costs = np.frombuffer(self._base.arrays["class-costs"], np.uint8)
        model, size = self._base.ngrams("classes"), len(costs)
        if not size or len(model.levels) < 2:
            return classes
        unigrams, bigrams = model.levels[:2]
        after: Floats = np.outer(model.backoffs[0], unigrams.probability)
        after[bigrams.context, bigrams.symbol] = bigrams.probability
        after = np.log(after / probability_of(costs))
        counts = np.bincount(text, minlength=len(classes))
        places, ends = np.argsort(text, kind="stable"), np.cumsum(counts)
        for token in range(len(self._base.tokens), len(classes)):
            if counts[token] >= LEAST_CLUSTERED:
                at = places[ends[token] - counts[token] : ends[token]]
                left, right = (
                    np.bincount(self._classes[text[at + side]], minlength=size) for side in (-1, 1)
                )
                fit = left @ after + after @ right
                fit[classes[token]] += ENDING_CLASS
                classes[token] = len(MARKERS) + np.argmax(fit[len(MARKERS) :])
        return classes

    def _class_arrays(self, weight: float) -> dict[str, bytes]:
        shares = probability_of(np.frombuffer(self._base.arrays["class-costs"], np.uint8))
        if not (len(shares) and len(self)):
            return {}
        model, text = self._base.ngrams("classes"), self._settled_classes[self._text]
        counted = count_ngrams(text, len(shares), len(model.levels), self._recipe.class_ngrams)
        mixed = Mixture(model, counted, frequencies=shares).at(weight)
        shares = (1 - weight) * shares + weight * counted[0].times / len(text)
        return pack_ngrams("classes", mixed) | {"class-costs": byte_costs(shares).tobytes()}

    def _spelling_arrays(self) -> dict[str, bytes]:
        if not (keys := self._new_keys):
            return {}
        model, most = self._base.ngrams("spelling"), self._recipe.spelling_ngrams
        symbols = len(model.levels[0].symbol)
        counted = count_ngrams(spelt_out(keys), symbols, len(model.levels), most)
        weight = len(keys) / (len(keys) + SPELLING_WORDS)
        return pack_ngrams("spelling", Mixture(model, counted).at(weight))
