"""What a word's ending says about it, for words that the corpus says little about."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np

from g2g_ngram.core.tables.hash_table import build_table
from g2g_ngram.learn.arrays import Flags, Ints, letters_of, numbered
from g2g_ngram.schema.layout import MAX_ENDING, SPACE

KINDS = "-", "Name-"
LONGEST_NAMED = 3
MOST_NAMED = 1200
LEAST_SHARING = 60  # words, for an ending to get a token of its own
LEAST_SUPPORT = 2


def ending_tokens(words: Sequence[str], is_name: Flags) -> list[str]:
    """For each word, the word model's token for rare words like it: `<-ing>`, `<Name-son>`."""
    tails = [
        (KINDS[name], word[-LONGEST_NAMED:])
        for word, name in zip(words, is_name.tolist(), strict=True)
    ]
    sharing: Counter[tuple[str, str]] = Counter()
    distinct = Counter(tails)
    for (kind, tail), count in distinct.items():
        for start in range(len(tail)):
            sharing[kind, tail[start:]] += count
    commonest = sharing.most_common(MOST_NAMED)
    named = {f"<{kind}{tail}>" for (kind, tail), count in commonest if count >= LEAST_SHARING}
    tokens = {tail: _longest_named(*tail, named) for tail in distinct}
    return [tokens[tail] for tail in tails]


def ending_token(word: str, is_name: bool, named: Container[str]) -> str:
    """The same for one more word, in a model that has the tokens `named`."""
    return _longest_named(KINDS[is_name], word[-LONGEST_NAMED:], named)


def _longest_named(kind: str, tail: str, named: Container[str]) -> str:
    while tail and f"<{kind}{tail}>" not in named:
        tail = tail[1:]
    return f"<{kind}{tail}>"


def ending_table(keys: Sequence[bytes], forms: Ints, most: int) -> bytes:
    """The commonest form by folded ending, wherever that is not what a shorter ending gives.

    `most` limits the entries, to those that put the most words right.
    """
    codes, lengths = letters_of(keys)
    ends = np.cumsum(lengths)
    choices = int(forms.max(initial=0)) + 1
    endings = np.zeros(len(keys), np.uint64)
    guesses = np.zeros(len(keys), np.int64)
    found = []
    for taken in range(MAX_ENDING):
        inside = lengths >= taken
        ends, lengths, forms = ends[inside], lengths[inside], forms[inside]
        letter = np.where(lengths > taken, codes[ends - 1 - taken], SPACE).astype(np.uint64)
        endings, guesses = endings[inside] | letter << np.uint64(8 * taken), guesses[inside]
        distinct, group = numbered(endings)
        votes, support = np.unique(group.astype(np.int64) * choices + forms, return_counts=True)
        order = np.lexsort((-support, votes // choices))
        winners = order[np.diff(votes[order] // choices, prepend=-1) > 0]
        gain = support[winners] - np.bincount(group, guesses == forms, len(distinct))
        helps = gain >= (LEAST_SUPPORT if taken else 1)
        best = votes[winners] % choices
        guesses = np.where(helps[group], best[group], guesses)
        found.append((distinct[helps], best[helps], gain[helps]))
    all_endings, all_forms, gains = map(np.concatenate, zip(*found, strict=True))
    kept = np.argsort(-gains, kind="stable")[:most]
    return build_table(all_endings[kept], all_forms[kept].astype(np.uint32))
