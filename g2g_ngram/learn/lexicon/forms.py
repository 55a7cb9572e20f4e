"""Compiles counted words to the kernels' forms and trie, for training and for adapting."""

import lzma
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from g2g_ngram.core.tables.trie import build_trie
from g2g_ngram.learn.arrays import Flags, Floats, Ints, byte_costs, numbered
from g2g_ngram.learn.lexicon.census import LEANING_SIGN, Census
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.schema import layout, records
from g2g_ngram.schema.layout import MARKERS

Forms = NDArray[Any]
FORM = np.dtype(records.FORM.dtype())
BYTE_FIELDS = [field.name for field in records.FORM.fields if field.type.endswith("int8")]


@dataclass(frozen=True)
class Vocabulary:
    """The language model's tokens: markers, then words by probability, then endings."""

    tokens: list[str]
    token_of: Ints  # by word of the census
    ending_of: Ints  # the token that the word would have if it were rare
    is_rare: Flags
    probability: Floats  # by token

    def stored(self) -> bytes:
        return lzma.compress("\n".join(self.tokens).encode(), preset=4)


def word_forms(
    census: Census,
    vocabulary: Vocabulary,
    classes: Ints,
    alphabet: Alphabet,
    orthography: Orthography,
) -> Forms:
    """A form for each word of the census. `classes` is by token."""
    markers = len(MARKERS)
    words = [word.removeprefix(LEANING_SIGN) for word in census.words[markers:]]
    leans = np.array([word.startswith(LEANING_SIGN) for word in census.words])
    hosts = np.array([False] * markers + list(map(orthography.can_host, words)))
    forms = np.zeros(len(census.words), FORM)
    forms["marks"] = [0] * markers + alphabet.marks_of(words)
    # Coarse steps make more rare words alike, and the trie shares what is alike.
    rarity = byte_costs(census.probability / vocabulary.probability[vocabulary.token_of])
    step = np.where(census.counts > 0, 4, 8)
    forms["rarity"] = np.minimum(rarity + step // 2, 255) // step * step
    forms["flags"] = (
        capital_steps(census.capital)
        | layout.ACRONYM * census.acronym
        | layout.RARE_WORD * vocabulary.is_rare
        | layout.HOST * hosts
        | layout.LEANS * leans
    )
    forms["flags"][:markers] = layout.EVEN_CAPITAL
    return with_tokens(forms, vocabulary.token_of, vocabulary.probability, classes)


def with_tokens(forms: Forms, tokens: Ints, probability: Floats, classes: Ints) -> Forms:
    """The forms as these tokens of the word model. `probability` and `classes` are by token."""
    forms = forms.copy()
    forms["symbols"] = classes[tokens].astype(np.uint32) << layout.CLASS_SHIFT | tokens
    forms["cost"] = byte_costs(probability[tokens])
    return forms


def compile_trie(keys: list[bytes], form_of: Ints, forms: Forms) -> bytes:
    """`keys` are sorted, and `form_of` has each one's place in `forms`."""
    costs = np.minimum(forms["cost"].astype(int) + forms["rarity"], 255)[form_of]
    # A word is as likely to lean as not, once there is a host before it.
    for at in np.flatnonzero((forms["flags"] & layout.LEANS)[form_of]).tolist():
        alike = np.arange(bisect_left(keys, keys[at]), bisect_right(keys, keys[at]))
        own = forms[form_of[alike]]
        is_plain = own["marks"] == forms[form_of[at]]["marks"]
        is_plain &= own["flags"] & layout.LEANS == 0
        if is_plain.any():
            costs[at] = costs[alike[is_plain][0]]
    return build_trie(keys, form_of.tolist(), costs.tolist())


def distinct_forms(forms: Forms) -> tuple[Forms, Ints]:
    """The different forms, commonest tokens first, and each form's place among them."""
    small = sum(
        forms[name].view("u1").astype(np.int64) << 8 * at for at, name in enumerate(BYTE_FIELDS)
    )
    _, rest = numbered(forms["marks"].astype(np.int64) << 31 ^ numbered(np.asarray(small))[1])
    word = forms["symbols"].astype(np.int64) & layout.WORD_MASK
    keys, index = numbered(word << 32 | rest)
    distinct = np.zeros(len(keys), FORM)
    distinct[index] = forms
    return distinct, index


def capital_steps(capital: Floats) -> Ints:
    steps = np.rint(np.log(capital / (1 - capital)) / layout.CAPITAL_STEP) + layout.EVEN_CAPITAL
    result: Ints = np.clip(steps, 0, layout.CAPITAL_MASK).astype(np.uint8)
    return result


def cased_words(census: Census, kept: Ints) -> Iterator[tuple[str, int]]:
    """The `kept` words in their usual case, with their counts."""
    is_name = capital_steps(census.capital) >= layout.USUALLY_CAPITAL
    columns = (column[kept].tolist() for column in (census.counts, is_name, census.acronym))
    words = (census.words[index] for index in kept.tolist())
    return (
        (usual_case(word, name, acronym), count)
        for word, count, name, acronym in zip(words, *columns, strict=True)
        if not word.startswith(LEANING_SIGN)
    )


def usual_case(word: str, is_name: bool, is_acronym: bool) -> str:
    return word.upper() if is_acronym else word.capitalize() if is_name else word
