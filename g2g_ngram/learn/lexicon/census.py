"""Counts the words of the corpora and lists, and decides which are words of the language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from g2g_ngram.learn.arrays import Flags, Floats, Ints, keys_of, sums_by
from g2g_ngram.learn.data.inputs import Abbreviation, StandardData
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lm.kneser_ney import START, UNKNOWN
from g2g_ngram.model.alphabet import APOSTROPHES, NUMBER_SIGN, Alphabet
from g2g_ngram.schema.layout import APOSTROPHE, MARKERS, MAX_TYPED

FOREIGN = MARKERS.index("<foreign>")
LEANING_SIGN = "‿"  # before a word that leans on the one before it
DICTIONARY_SHARE = 0.01  # of all probability, spread over the words that no count speaks for
LEAST_ACRONYMS, SURE_ACRONYMS = 5, 30
LEAST_ILL_FORMED = 30
# An unlisted word is a misspelling if one with the same letters is this many times as common.
MISSPELLING_ODDS = 5
ELIDED = bytes([APOSTROPHE])
# What a listed word's case says of how it is written mid-sentence, as if seen twice.
CAPITAL_PRIORS = {"lower": 0.02, "capital": 0.95, "unlisted": 0.3}
PRIOR_SIGHTINGS = 2
STEM_ENDING, LEAST_STEM = 3, 4  # letters
NAME_SHARE = 0.15
COMMON_ENDING = 5_000  # words


@dataclass(frozen=True)
class Census:
    """Lower-case words by id, after the markers, and each text as their ids."""

    words: list[str]
    keys: list[bytes]
    texts: list[tuple[Ints, float]]
    counts: Ints
    probability: Floats
    capital: Floats
    """How often the word has a capital in the middle of a sentence."""
    acronym: Flags
    borrowed: Mapping[str, float]
    """Foreign words, by how often they follow a word of the language."""


def take_census(
    data: StandardData, abbreviations: Sequence[Abbreviation], alphabet: Alphabet, recipe: Recipe
) -> Census:
    texts, written = data.corpora, list(data.words[len(MARKERS) :])
    ids = {marker: index for index, marker in enumerate(MARKERS)}
    lowered = lower_cased(written, alphabet)
    short_forms = {x.literal: x.standard for x in abbreviations if len(x.literal) > 1}
    plain = [short_forms.get(word, word) for word in lowered]
    stream = np.concatenate([text for text, _ in texts] or [np.zeros(0, np.int32)])
    sightings = np.bincount(stream, minlength=len(data.words))
    # An apostrophe that few words have at their start is likelier an open quote.
    for at in np.flatnonzero(sightings[len(MARKERS) :] < LEAST_ILL_FORMED).tolist():
        if plain[at] not in data.dictionary:
            plain[at] = plain[at].removeprefix("'")
    hosts = [recipe.orthography.without_second_stress(word) for word in plain]
    is_stressed = np.array(
        [False] * len(MARKERS) + [a != b for a, b in zip(plain, hosts, strict=True)]
    )
    word_of = np.append(np.arange(len(MARKERS)), _ids_of(hosts, alphabet, ids))
    dictionary = sorted(data.dictionary)
    dictionary_ids = _ids_of(lower_cased(dictionary, alphabet), alphabet, ids)
    lists = [
        (_ids_of(lower_cased(list(counts), alphabet), alphabet, ids), list(counts.values()), weight)
        for counts, weight in data.frequencies
    ]
    # These are among the lists' words already; here they only give their case.
    names = [*data.names, *(data.arpa.names() if data.arpa else ())]
    cased_ids = np.append(dictionary_ids, _ids_of(lower_cased(names, alphabet), alphabet, ids))
    leaning = {
        ids[word]: ids.setdefault(LEANING_SIGN + word, len(ids))
        for word in sorted(ids.keys() & recipe.orthography.leaning_words)
    }
    words, size = list(ids), len(ids)
    keys = keys_of([word.removeprefix(LEANING_SIGN) for word in words], alphabet)

    mid_sentence = np.bincount(stream[1:][stream[:-1] != START], minlength=len(word_of))
    capital, acronym = _cases(written, word_of, mid_sentence, dictionary + names, cased_ids, size)
    totals = sums_by(word_of, sightings, size)
    listed: Floats = sum(
        (weight * np.bincount(at, values, size) / sum(values) for at, values, weight in lists),
        np.zeros(size),
    )
    in_dictionary = np.bincount(dictionary_ids, minlength=size) > 0
    target = _targets(recipe, words, keys, totals, listed, in_dictionary, acronym, capital > 0.5)

    leans_as = np.arange(size, dtype=np.int32)
    leans_as[list(leaning)] = list(leaning.values())
    mapped = []
    for text, weight in texts:
        as_words = target[word_of].astype(np.int32)[text]
        after_host = np.flatnonzero(is_stressed[text]) + 1
        as_words[after_host] = leans_as[as_words[after_host]]
        mapped.append((as_words, weight))
    whole = np.concatenate([text for text, _ in mapped] or [stream])
    counts = np.bincount(whole, minlength=size)
    is_word = target == np.arange(size)
    is_word[list(leaning.values())] = counts[list(leaning.values())] > 0
    listed = sums_by(target, listed, size) * (np.arange(size) >= len(MARKERS))
    listed /= listed.sum() or 1

    follows_word = stream[1:][(whole[1:] == FOREIGN) & (whole[:-1] >= len(MARKERS))]
    borrowed: dict[str, float] = {}
    for index, count in zip(*np.unique(follows_word, return_counts=True), strict=True):
        if index >= len(MARKERS):
            word = lowered[index - len(MARKERS)]
            borrowed[word] = borrowed.get(word, 0) + float(count)

    unseen = is_word * _plausibility(keys, counts, capital > 0.5)
    kept = np.flatnonzero(is_word)
    renumbered = (np.cumsum(is_word) - 1).astype(np.int32)
    return Census(
        [words[index] for index in kept.tolist()],
        [keys[index] for index in kept.tolist()],
        [(renumbered[text], weight) for text, weight in mapped],
        counts[kept],
        _probabilities(mapped, listed, unseen, recipe.list_share)[kept],
        capital[kept],
        acronym[kept],
        borrowed,
    )


def lower_cased(words: Sequence[str], alphabet: Alphabet) -> list[str]:
    """Lower case, with one apostrophe, the right final forms and a sign for a leading number."""
    text = "\n".join(words).lower()
    for apostrophe in APOSTROPHES[1:]:
        text = text.replace(apostrophe, "'")
    for letter, final in alphabet.finals.items():
        text = text.replace(final, letter)
        text = re.sub(f"{re.escape(letter)}(?<=..)$", final, text, flags=re.MULTILINE)
    return re.sub(r"(?m)^\d+", NUMBER_SIGN, text).split("\n") if words else []


def _ids_of(words: list[str], alphabet: Alphabet, ids: dict[str, int]) -> Ints:
    """Numbers the words of the standard script, and gives any other the id of a marker."""
    letters = re.escape(alphabet.standard)
    is_standard = re.compile(f"[{NUMBER_SIGN}']?[{letters}][{letters}']{{0,{MAX_TYPED - 1}}}")
    has_standard = re.compile(f"[{letters}]")

    def new_id(word: str) -> int:
        if is_standard.fullmatch(word):
            return ids.setdefault(word, len(ids))
        return UNKNOWN if has_standard.search(word) else FOREIGN

    return np.array([ids.get(word) or new_id(word) for word in words], np.int64)


def _cases(
    written: list[str], word_of: Ints, seen: Ints, listed: list[str], listed_ids: Ints, size: int
) -> tuple[Floats, Flags]:
    def shapes(words: list[str]) -> tuple[Flags, Flags]:
        is_upper = np.array([word.isupper() and len(word) > 1 for word in words], bool)
        return np.array([word[0].isupper() for word in words], bool) & ~is_upper, is_upper

    ids, seen = word_of[len(MARKERS) :], seen[len(MARKERS) :]
    title, upper = (np.bincount(ids, seen * shape, size) for shape in shapes(written))
    total = np.bincount(ids, seen, size)
    is_title, is_upper = shapes(listed)
    as_lower, as_title, as_upper = (
        np.bincount(listed_ids, shape, size) > 0
        for shape in (~is_title & ~is_upper, is_title, is_upper)
    )
    prior = np.select(
        [as_lower, as_title], [CAPITAL_PRIORS["lower"], CAPITAL_PRIORS["capital"]],
        CAPITAL_PRIORS["unlisted"] if total.any() and title.any() else CAPITAL_PRIORS["lower"],
    )  # fmt: skip
    # Headlines put any word in capitals, so only a word seldom seen otherwise is an acronym.
    acronym = (
        (upper >= 0.75 * total) & ((upper >= LEAST_ACRONYMS) | as_upper) & ~as_lower & ~as_title
    )
    # A list's rare name or word does not outweigh a corpus that has capitals nearly always.
    acronym |= (upper >= 0.9 * total) & (upper >= SURE_ACRONYMS) & (2 * upper.sum() < total.sum())
    capital = (title + PRIOR_SIGHTINGS * prior) / (total - upper + PRIOR_SIGHTINGS)
    return np.where(acronym, CAPITAL_PRIORS["capital"], capital), acronym


def _targets(
    recipe: Recipe,
    words: list[str],
    keys: list[bytes],
    counts: Floats,
    listed: Floats,
    in_dictionary: Flags,
    acronym: Flags,
    is_name: Flags,
) -> Ints:
    """Each word's own id if it enters the lexicon; else that of the word it stands for, or unknown.

    A word typed without its accent, with a stray one, or in capitals counts toward the commonest
    proper word with the same letters.
    """
    is_well_formed = np.ones(len(words), bool)
    # A list of names may have a common word without its accent.
    doubtful = np.flatnonzero(~in_dictionary | acronym | (counts >= LEAST_ILL_FORMED))
    is_well_formed[doubtful] = [
        recipe.orthography.is_well_formed(words[x]) for x in doubtful.tolist()
    ]
    is_attested = in_dictionary | (counts >= recipe.least_count) | (listed > 0)
    is_word = is_well_formed & is_attested
    is_word[: len(MARKERS)] = True
    target = np.where(is_word, np.arange(len(words)), UNKNOWN)
    if is_well_formed.all():
        return target

    by_use = np.lexsort((listed, counts))
    commonest = {keys[x].rstrip(ELIDED): x for x in by_use[is_word[by_use]].tolist()}
    # Word lists drop apostrophes, so a listed word may be a misspelling of an elided one.
    is_doubtful = ~in_dictionary | acronym | ~is_well_formed
    elided = {words[x][:-1] for x in commonest.values() if keys[x].endswith(ELIDED)}
    is_doubtful |= np.array([word in elided for word in words])
    for index in np.flatnonzero(is_doubtful & (is_word | ~is_well_formed)).tolist():
        proper = commonest.get(keys[index], UNKNOWN)
        if acronym[index]:
            stands_alone = proper in (UNKNOWN, index) or counts[index] > 3 * counts[proper]
        elif is_word[index]:
            stands_alone = is_name[index] or counts[proper] <= MISSPELLING_ODDS * counts[index]
            stands_alone |= words[index].startswith(LEANING_SIGN) or index < len(MARKERS)
        else:
            stands_alone = not proper and (
                in_dictionary[index] or counts[index] >= LEAST_ILL_FORMED
            )
        target[index] = index if stands_alone else proper
    return target


def _probabilities(
    texts: list[tuple[Ints, float]], listed: Floats, unseen: Floats, list_share: float
) -> Floats:
    seen = sum(
        (weight * np.bincount(text, minlength=len(listed)) / len(text) for text, weight in texts),
        np.zeros(len(listed)),
    )
    parts = [
        (seen, 1 - list_share),
        (listed, list_share),
        (unseen, DICTIONARY_SHARE),
    ]
    mixed = np.sum([share * part / part.sum() for part, share in parts if part.any()], axis=0)
    result: Floats = mixed / mixed.sum()
    return result


def _plausibility(keys: Sequence[bytes], counts: Ints, is_name: Flags) -> Floats:
    """For a word that no count speaks for: how common its stem and its ending are."""

    def numbers(pieces: Iterable[bytes]) -> Ints:
        found: dict[bytes, int] = {}
        return np.array([found.setdefault(x, len(found)) for x in pieces], int)

    stem = numbers(key[: max(len(key) - STEM_ENDING, LEAST_STEM)] for key in keys)
    ending = 2 * numbers(key[-STEM_ENDING:] for key in keys) + is_name
    of_stem = sums_by(stem, np.log1p(counts)) / np.sqrt(np.bincount(stem))
    of_ending = np.minimum(np.bincount(ending), COMMON_ENDING) ** 0.4
    # Few steps keep rare words alike, and the trie shares what is alike.
    of_stem = np.select([of_stem < 0.5, of_stem < 3], [1, 3], 9)
    result: Floats = of_stem[stem] * of_ending[ending] * np.where(is_name, NAME_SHARE, 1)
    return result
