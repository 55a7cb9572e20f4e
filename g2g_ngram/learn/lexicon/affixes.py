"""The prefixes and endings that a language builds its words with, found in its lexicon."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from os.path import commonprefix

from g2g_ngram.core.tables.trie import build_trie
from g2g_ngram.schema.layout import ENDING_AFFIX, MAX_AFFIX, MIN_STEM, PREFIX_AFFIX, byte_cost

SAMPLED_WORDS = 60_000
LEAST_WORDS = 20_000  # a smaller lexicon shows too few of each stem's forms
LEAST_USES = 6  # in the sample
MOST_PREFIXES, MOST_ENDINGS = 400, 2_500
# Of the words that begin like a prefix, this share must be another word after it.
LEAST_PRODUCTIVE = 0.22


def learn_affixes(keys: Sequence[bytes]) -> bytes:
    """A trie of both kinds, each with its cost among its kind. `keys` come likeliest first."""
    if len(keys) < LEAST_WORDS:
        return b""
    sample = keys[:: len(keys) // SAMPLED_WORDS + 1]
    entries = sorted(
        [
            *_priced(PREFIX_AFFIX, _prefixes(sample, set(keys)), MOST_PREFIXES),
            *_priced(ENDING_AFFIX, _endings(sample, keys), MOST_ENDINGS),
        ]
    )
    return build_trie([key for key, _ in entries], [0] * len(entries), [x for _, x in entries])


def _prefixes(sample: Sequence[bytes], words: set[bytes]) -> Counter[bytes]:
    starts: Counter[bytes] = Counter()
    uses: Counter[bytes] = Counter()
    for key in sample:
        for cut in range(2, min(MAX_AFFIX, len(key) - MIN_STEM - 1) + 1):
            starts[key[:cut]] += 1
            uses[key[:cut]] += key[cut:] in words
    return Counter({x: count for x, count in uses.items() if count >= LEAST_PRODUCTIVE * starts[x]})


def _endings(sample: Sequence[bytes], keys: Sequence[bytes]) -> Counter[bytes]:
    """What follows a stem, which is a start that words share before they part."""
    stems = {commonprefix(pair) for pair in pairwise(sorted(keys))}  # noqa: RUF071
    return Counter(
        key[cut:]
        for key in sample
        for cut in range(max(MIN_STEM, len(key) - MAX_AFFIX), len(key))
        if key[:cut] in stems
    )


def _priced(kind: int, uses: Counter[bytes], most: int) -> Iterator[tuple[bytes, int]]:
    total = uses.total()
    for affix, count in uses.most_common(most):
        if count >= LEAST_USES:
            yield bytes([kind]) + affix, byte_cost(count / total)
