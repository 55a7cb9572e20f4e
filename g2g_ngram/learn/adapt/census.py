"""Counts the user's words, and finds each in the base's lexicon."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.adapt.base import Base, word_probabilities
from g2g_ngram.learn.adapt.material import Material
from g2g_ngram.learn.arrays import Floats, Ints, keys_of
from g2g_ngram.learn.data.inputs import Abbreviation, Counts
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lexicon.census import FOREIGN, LEANING_SIGN, Census, lower_cased, take_census
from g2g_ngram.learn.lexicon.forms import usual_case
from g2g_ngram.learn.lm.kneser_ney import START
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.layout import ACRONYM, CAPITAL_MASK, MARKERS, USUALLY_CAPITAL
from g2g_ngram.schema.records import WordRuleKind

# A list adds this much probability for each of its words, or that of the base's average word if
# that is more, up to a share of all.
LISTED_WORD = 1e-5
COUNTED_LISTS_SHARE, PLAIN_LIST_SHARE = 0.1, 0.02
LEAST_FOREIGN = 0.005  # the share of foreign words, once there is a list of them


class OwnWords(NamedTuple):
    """The words that the user's text and lists have. Each array is by word of the census."""

    census: Census
    text: Ints
    listed: Floats
    """The probability that the lists add."""
    entry: Ints
    """In the base's lexicon, or -1."""

    @property
    def is_empty(self) -> bool:
        return not (len(self.text) or self.listed.any())


def count_words(
    base: Base, material: Material, lines: Sequence[str], alphabet: Alphabet, recipe: Recipe
) -> OwnWords:
    """The base's words with the same letters join the count, so that misspellings go to them."""
    text, written = material.reader.numbered(["\n".join(lines)], MARKERS)
    listed = material.listed_words()
    lowered = lower_cased([*written[len(MARKERS) :], *listed], alphabet)
    short_forms = [*_short_forms(base), *material.abbreviations]
    lowered += [x.standard.lower() for x in short_forms]
    keys = dict.fromkeys(keys_of([*lowered, *(x.removeprefix("'") for x in lowered)], alphabet))
    entries = {word: at for key in keys for word, at in base.words_spelt(key).items()}
    unlisted = set(entries).difference(lower_cased(listed, alphabet))
    plain = [word for word in entries if word in unlisted and not word.startswith(LEANING_SIGN)]
    forms = base.forms[base.form_of[[entries[word] for word in plain]]]
    known = [
        usual_case(word, flags & CAPITAL_MASK >= USUALLY_CAPITAL, bool(flags & ACRONYM))
        for word, flags in zip(plain, forms["flags"].tolist(), strict=True)
    ]
    lists = material.lists
    frequencies = [Counts(dict(zip(known, word_probabilities(forms).tolist(), strict=True)), 1)]
    data = lists._replace(
        words=written,
        corpora=[(text, 1)] if len(text) else [],
        dictionary=lists.dictionary.union(known),
        frequencies=[*lists.frequencies, *(x for x in frequencies if x.counts)],
        names=[*lists.names, *_new_names(text, written, base, alphabet)],
    )
    census = take_census(data, short_forms, alphabet, recipe)
    shares = _list_shares(material, alphabet, max(LISTED_WORD, 1 / (len(base.keys) + 1)))
    added = np.array([shares.get(word, 0.0) for word in census.words])
    if material.foreign or material.borrowed:
        added[FOREIGN] = max(LEAST_FOREIGN - base.token_probability[FOREIGN], 0)
    is_own = (census.counts > 0) | (added > 0)
    is_own[: len(MARKERS)] = True
    kept = np.flatnonzero(is_own)
    words = [census.words[at] for at in kept.tolist()]
    own = replace(
        census,
        words=words,
        keys=[census.keys[at] for at in kept.tolist()],
        texts=[],
        counts=census.counts[kept],
        capital=census.capital[kept],
        acronym=census.acronym[kept],
    )
    text = (np.cumsum(is_own) - 1)[census.texts[0][0]] if census.texts else text
    return OwnWords(own, text, added[kept], np.array([entries.get(word, -1) for word in words]))


def _short_forms(base: Base) -> list[Abbreviation]:
    rules = (rule for group in base.contents.word_rules.values() for rule in group)
    return [Abbreviation(*x[:3]) for x in rules if x.kind == WordRuleKind.SHORT_FORM]


def _new_names(text: Ints, written: Sequence[str], base: Base, alphabet: Alphabet) -> list[str]:
    """New words that have capitals in mid-sentence and never lack them. One sighting is enough."""
    is_upper = np.array([word.isupper() and len(word) > 1 for word in written])
    among_capitals = is_upper[text] & (is_upper[np.roll(text, 1)] | is_upper[np.roll(text, -1)])
    inside = np.unique(text[(np.roll(text, 1) != START) & ~among_capitals])
    words = set(written)
    return [
        word
        for word in map(written.__getitem__, inside.tolist())
        if word[0].isupper() and word.lower() not in words
        if not base.words_spelt(alphabet.key(word))
    ]


def _list_shares(material: Material, alphabet: Alphabet, for_word: float) -> dict[str, float]:
    counted = material.lists.frequencies
    total = sum(weight for _, weight in counted)
    lists = [(counts, COUNTED_LISTS_SHARE * weight / total) for counts, weight in counted]
    lists.append((dict.fromkeys(sorted(material.lists.dictionary), 1.0), PLAIN_LIST_SHARE))
    shares: dict[str, float] = {}
    for counts, most in lists:
        each = min(most, for_word * len(counts)) / (sum(counts.values()) or 1)
        for word, count in zip(lower_cased(list(counts), alphabet), counts.values(), strict=True):
            shares[word] = shares.get(word, 0) + each * count
    return shares
