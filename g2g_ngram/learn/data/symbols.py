"""What the tokenizer must take for letters before a model has an alphabet."""

import re
from collections import Counter
from collections.abc import Sequence

from g2g_ngram.files.small_tables.scripts import main_script, script_of
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.distinct import distinct_pairs
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.characters import BASIC_PLANE

# Marks that end a sentence or part words are never taken for letters, unless a recipe says so.
CANDIDATES = "$@&*+^~|\\[]{}<>="
LEAST_PAIRS = 5
LEAST_SHARE = 0.005
SAMPLED_PAIRS = 1000
# After a letter, an apostrophe is part of the word anyway.
INSIDE_WORD = re.compile(rf"(?<=\w)[{re.escape(CANDIDATES)}](?=\w)|(?<=\d)'(?=[^\W\d])")


def typed_symbols(mapping: Mapping, pairs: Sequence[Pair]) -> str:
    """Punctuation that is typed for letters, such as the $ of Arabizi.

    That which the mapping types, and that often inside typed words but not their answers.
    """
    seen = Counter(
        symbol
        for pair in pairs
        if not pair.typed.isalnum()
        for symbol in set(INSIDE_WORD.findall(pair.typed)).difference(pair.standards[0])
    )
    least = max(LEAST_PAIRS, LEAST_SHARE * len(pairs))
    found = {symbol for symbol, count in seen.items() if count >= least}
    return "".join(sorted(found | set(mapping.letters(0)).intersection(CANDIDATES)))


def bare_alphabet(mapping: Mapping, pairs: Sequence[Pair], symbols: str) -> Alphabet:
    """One that is only good for finding words.

    The tokenizer knows the basic plane, and beyond it the characters up to the alphabet's last.
    For a script out there, such as Adlam, that must be the end of its page.
    """
    sample = distinct_pairs(pairs, SAMPLED_PAIRS)
    typed = mapping.letters(0) + "".join(pair.typed for pair in sample)
    standard = mapping.letters(1) + "".join(pair.standards[0] for pair in sample)
    scripts = {main_script(typed), main_script(standard)} - {""}
    last = max((ord(x) for x in set(typed + standard) if script_of(x) in scripts), default=0)
    return Alphabet(RESERVED + chr(last | 0xFF) * (last >= BASIC_PLANE), symbols, "")
