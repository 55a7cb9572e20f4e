"""Word lists of other languages, by which a whole sentence in one is left as it is."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.inputs import Counts
from g2g_ngram.model.alphabet import table_of
from g2g_ngram.schema.layout import LAST_LANGUAGE, MAX_LANGUAGES, byte_cost
from g2g_ngram.schema.records import LISTING

# Letters that lose more than an accent on a keyboard that lacks them.
BARE_LETTERS = str.maketrans({"ı": "i", "ł": "l", "đ": "d", "ø": "o", "æ": "ae", "ß": "ss"})


def learn_other_languages(
    lists: Sequence[Counts], most: int, script: ScriptTables
) -> dict[str, bytes]:
    """Each list gives its likeliest words, with and without accents.

    A list's weight is how likely its language is. The least likely gives `most` words, and one
    that is four times as likely gives twice as many.
    """
    if len(lists) > MAX_LANGUAGES:
        raise InputError(f"a model has lists of at most {MAX_LANGUAGES} other languages")
    costs: dict[int, dict[int, int]] = defaultdict(dict)
    least = min((weight for _, weight in lists), default=1)
    for language, (counts, weight) in enumerate(lists):
        total, size = sum(counts.values()), int(most * math.sqrt(weight / least))
        for word in sorted(counts, key=counts.__getitem__, reverse=True)[:size]:
            for typed in word, _without_accents(word):
                costs[script.word_key(typed)].setdefault(language, byte_cost(counts[word] / total))
    index = []
    listings: list[bytes] = []
    for key, by_language in costs.items():
        index.append((key, len(listings)))
        last = max(by_language)
        listings += (
            LISTING.pack(language=x | LAST_LANGUAGE * (x == last), cost=cost)
            for x, cost in by_language.items()
        )
    return {
        "other-words": table_of(index),
        "other-listings": b"".join(listings),
        "other-priors": bytes(byte_cost(least / weight) for _, weight in lists),
    }


def _without_accents(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.translate(BARE_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
