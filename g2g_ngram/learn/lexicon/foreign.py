"""What a model knows about the foreign words that people mix in, and leave as they are."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.learn.arrays import Floats, byte_costs, keys_of
from g2g_ngram.learn.data.inputs import Counts
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lexicon.language import spelling_model
from g2g_ngram.model.alphabet import Alphabet, table_of

SPELLING_ORDER = 4
MOST_SPELT = 60_000
# Shares of the other list in each: any foreign word may be borrowed, and borrowed ones run on.
GENERAL_IN_BORROWED = 0.15
BORROWED_IN_GENERAL = 0.25
MOST_GENERAL = 3e-4
GRAMMAR_WORDS = 60
OPENS_PHRASE = 0.1
PAIRS_WEIGHT = 0.4
# A word's chance after a word of the language, where the pairs show it to be typed for one too.
FALSE_FRIEND = 1e-4
# Even between two foreign words, such a word is mostly the language's own: "skip to event".
FRIEND_IN_RUN = 0.3


def learn_foreign(
    general_lists: Sequence[Counts],
    borrowed_lists: Sequence[Counts],
    in_corpus: Mapping[str, float],
    kept: Counter[str],
    converted: Counter[str],
    alphabet: Alphabet,
    script: ScriptTables,
    recipe: Recipe,
) -> dict[str, bytes]:
    """Two costs for each word: where it breaks into the language, and after another foreign word.

    The first favours the nouns that people borrow; the second, running text with its "the" and
    "to". `kept` and `converted` count the pairs' typed words.
    """
    seen = [Counts(in_corpus, 1), Counts({x: float(n) for x, n in kept.items()}, PAIRS_WEIGHT)]
    lists = [x for x in (*borrowed_lists, *seen) if x.counts]
    words = sorted({word.lower() for counts, _ in (*general_lists, *lists) for word in counts})
    places = {word: place for place, word in enumerate(words)}
    general, borrowed = _mixed(general_lists, places), _mixed(lists, places)
    # A list of borrowed words counts whole foreign phrases too. Their share shows in the commonest
    # foreign words, which nobody borrows alone.
    commonest = np.argsort(-general, kind="stable")[: min(GRAMMAR_WORDS, np.count_nonzero(general))]
    in_phrases = np.quantile(borrowed[commonest] / general[commonest], 0.7) if len(commonest) else 0
    alone = np.maximum(borrowed - in_phrases * general, OPENS_PHRASE * borrowed)
    entering = (1 - GENERAL_IN_BORROWED) * alone + GENERAL_IN_BORROWED * np.minimum(
        general, MOST_GENERAL
    )
    for word, count in converted.items():
        if word in places and count > kept[word]:
            at = places[word]
            entering[at] = min(entering[at] * (kept[word] + 0.5) / count, FALSE_FRIEND)
            borrowed[at] = min(borrowed[at], entering[at])
            general[at] *= FRIEND_IN_RUN
    running = (1 - BORROWED_IN_GENERAL) * general + BORROWED_IN_GENERAL * borrowed

    likeliest = np.argsort(-(entering + running), kind="stable")[: recipe.foreign_words]
    chosen = [words[place] for place in likeliest.tolist()]
    costs = byte_costs(entering[likeliest]).astype(int) << 8 | byte_costs(running[likeliest])
    table = table_of(zip(map(script.word_key, chosen), costs.tolist(), strict=True))
    keys = keys_of(chosen[:MOST_SPELT], alphabet)
    return {"foreign-words": table} | spelling_model(
        "foreign", keys, SPELLING_ORDER, recipe.spelling_ngrams // 5
    )


def _mixed(lists: Sequence[Counts], places: Mapping[str, int]) -> Floats:
    mixed = np.zeros(len(places))
    for counts, weight in lists:
        at = np.array([places[word.lower()] for word in counts], int)
        share = weight / sum(weight for _, weight in lists) / (sum(counts.values()) or 1)
        mixed += share * np.bincount(at, list(counts.values()), len(places))
    return mixed
