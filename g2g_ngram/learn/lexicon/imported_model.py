"""Fits a word model that another tool made to our tokens."""

from collections.abc import Sequence

import numpy as np

from g2g_ngram.core.text.words import number_words
from g2g_ngram.learn.arrays import Flags, Floats, Ints, sums_by
from g2g_ngram.learn.data.arpa_file import Arpa, Ngrams, is_marker
from g2g_ngram.learn.data.word_reader import WordReader
from g2g_ngram.learn.lexicon.census import FOREIGN, LEANING_SIGN, Census, lower_cased
from g2g_ngram.learn.lm.kneser_ney import (
    END,
    START,
    UNKNOWN,
    BackoffModel,
    Level,
    backoff_weights,
    prune,
)
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.layout import MARKERS

NO_TOKEN = -1  # for what our models never see, such as a quotation mark
# For a file whose text had none of these. The unknown word stands for all new words here, but for
# just one of them in lmplz's estimate.
LEAST_PROBABILITY = {"<unk>": 0.01, "</s>": 0.01, "<foreign>": 0.005, "<number>": 0.005}
LEAST_PROBABILITY |= {"<pause>": 0.01, "<question>": 0.005}


class ImportedModel:
    def __init__(self, arpa: Arpa, reader: WordReader, alphabet: Alphabet, census: Census) -> None:
        self.arpa = arpa
        self.word_of = _census_ids(arpa.words, reader, alphabet, census)
        self.has_word: Flags = np.isin(np.arange(len(census.words)), self.word_of)

    def over(self, token_of: Ints, own: Floats, most_ngrams: int) -> BackoffModel:
        """The model over our tokens. `own` gives a probability to those that the file lacks."""
        tokens = np.where(self.word_of == NO_TOKEN, NO_TOKEN, token_of[self.word_of])
        words = self.arpa.levels[0].probability
        levels = [_merged(level, tokens, words) for level in self.arpa.levels[1:]]
        unigrams = Ngrams(np.arange(len(own))[:, None], _unigrams(tokens, words, own))
        linked = _linked([unigrams, *(level for level in levels if len(level.rows))])
        if sum(len(level.symbol) for level in linked[1:]) > most_ngrams:
            linked = prune(linked, _frequencies(linked), most_ngrams)
        return BackoffModel(linked, backoff_weights(linked))


def _census_ids(entries: list[str], reader: WordReader, alphabet: Alphabet, census: Census) -> Ints:
    """The word or marker that the tokenizer would make of each entry."""
    ids = {word: index for index, word in enumerate(census.words)}
    letters = set(alphabet.standard)

    def id_of(entry: str, lowered: str) -> int:
        if lowered in ids:
            return ids[lowered]
        if is_marker(entry):
            return UNKNOWN
        if words := reader.words_in(entry.removeprefix(LEANING_SIGN)):
            word = reader.orthography.without_second_stress(lower_cased(words, alphabet)[0])
            return ids.get(word, UNKNOWN if letters.intersection(word) else FOREIGN)
        # A mark is seen only between words.
        known = {marker: index for index, marker in enumerate(MARKERS)}
        numbers = number_words(reader.script, f"word {entry} word", known, with_dots=False)
        marker = np.frombuffer(numbers, np.int32)[2]
        return int(marker) if marker < len(MARKERS) else NO_TOKEN

    return np.array(list(map(id_of, entries, lower_cased(entries, alphabet))), np.int32)


def _unigrams(tokens: Ints, words: Floats, own: Floats) -> Floats:
    counted = (tokens != NO_TOKEN) & (tokens != START)
    given = sums_by(tokens[counted], words[counted], len(own))
    added = np.where(given > 0, 0, own)
    for marker, least in LEAST_PROBABILITY.items():
        index = MARKERS.index(marker)
        if index == UNKNOWN or not given[index]:
            added[index] = max(added[index], least - given[index])
    added[START] = 0
    mixed: Floats = given * max(1 - added.sum(), 0.5) / (given.sum() or 1) + added
    return mixed / float(mixed.sum())


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, sorted, and each row's place among them."""
    order = np.lexsort(rows.T[::-1])
    is_new = np.append(True, np.diff(rows[order], axis=0).any(axis=1))[: len(rows)]
    places = np.empty(len(rows), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]], places


def _merged(level: Ngrams, tokens: Ints, words: Floats) -> Ngrams:
    """Where several words are one token, as `The` and `the` are, their probabilities add up.

    Contexts that become one are averaged, each weighted by how common its words are.
    """
    rows = tokens[level.rows]
    within = (rows[:, :-1] != END).all(axis=1) & (rows[:, 1:] != START).all(axis=1)
    fits = within & (rows != NO_TOKEN).all(axis=1)
    contexts, context_of = _distinct(level.rows[fits, :-1])
    weights = words[contexts].prod(axis=1)
    _, group = _distinct(tokens[contexts])
    weights /= sums_by(group, weights)[group]
    distinct, place = _distinct(rows[fits])
    return Ngrams(distinct, sums_by(place, weights[context_of] * level.probability[fits]))


def _linked(levels: list[Ngrams]) -> list[Level]:
    """Adds the contexts and suffixes that pruning took, each as likely as backing off makes it."""
    linked = []
    while len(levels) > 1:
        *levels, lower, level = levels
        rows, place = _distinct(np.concatenate([level.rows[:, :-1], level.rows[:, 1:], lower.rows]))
        context, suffix, given = np.split(place, [len(level.rows), 2 * len(level.rows)])
        linked.append(Level(context, level.rows[:, -1], suffix, level.probability))
        levels.append(Ngrams(rows, sums_by(given, lower.probability, len(rows))))
    nothing = np.zeros(len(levels[0].rows), np.int32)
    linked = [Level(nothing, levels[0].rows[:, 0], nothing, levels[0].probability), *linked[::-1]]
    for depth in range(1, len(linked)):
        lower_level, whole = linked[depth - 1], linked[depth]
        lacks = whole.probability == 0
        [backoff] = backoff_weights([lower_level, Level(*(column[~lacks] for column in whole))])
        backed_off = backoff[whole.context] * lower_level.probability[whole.suffix]
        whole.probability[lacks] = backed_off[lacks]
    return linked


def _frequencies(levels: Sequence[Level]) -> list[Floats]:
    """How often each n-gram occurs, by the model itself."""
    seen = [levels[0].probability.copy()]
    seen[0][START] = seen[0][END]
    for level in levels[1:]:
        seen.append(seen[-1][level.context] * level.probability)
    return seen
