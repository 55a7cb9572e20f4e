"""Finds the punctuation that people type for letters, such as the $ of Arabizi."""

import re
from collections import Counter
from collections.abc import Sequence

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.mapping import Mapping

# Marks that end a sentence or part words are never taken for letters, unless a recipe says so.
CANDIDATES = "$@&*+^~|\\[]{}<>="
LEAST_PAIRS = 5
LEAST_SHARE = 0.005
# After a letter, an apostrophe is part of the word anyway.
INSIDE_WORD = re.compile(rf"(?<=\w)[{re.escape(CANDIDATES)}](?=\w)|(?<=\d)'(?=[^\W\d])")


def typed_symbols(mapping: Mapping, pairs: Sequence[Pair]) -> str:
    """Those that the mapping types, and those often inside typed words but not their answers."""
    seen = Counter(
        symbol
        for pair in pairs
        if not pair.typed.isalnum()
        for symbol in set(INSIDE_WORD.findall(pair.typed)).difference(pair.standards[0])
    )
    least = max(LEAST_PAIRS, LEAST_SHARE * len(pairs))
    found = {symbol for symbol, count in seen.items() if count >= least}
    return "".join(sorted(found | set(mapping.letters(0)).intersection(CANDIDATES)))
