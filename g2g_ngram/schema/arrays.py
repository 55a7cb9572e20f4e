"""The arrays of a stored model. A new one takes a row here, and the code that uses it."""

from typing import NamedTuple


class StoredArray(NamedTuple):
    name: str
    content: str
    layout: str
    """A record of records.py, or the file in `core/tables` that describes it."""
    is_optional: bool = False
    """An older model lacks it. The kernels then see it as empty, which must do nothing."""


def _ngrams(name: str, of: str) -> tuple[StoredArray, StoredArray]:
    return (
        StoredArray(f"{name}-entries", f"The n-grams of {of}", "ngrams.pxd"),
        StoredArray(f"{name}-links", "Their continuations and back-off weights", "ngrams.pxd"),
    )


ARRAYS = (
    StoredArray("characters", "For each code point, its letter code and role", "script.pxd"),
    StoredArray("compounds", "Words with punctuation inside", "hash_table.pxd"),
    StoredArray("letters", "Each letter's cases and marked forms", "LetterForms"),
    StoredArray("capital-rules", "Exceptions in words of capitals", "CapitalRule"),
    StoredArray("units", "The rules for single units", "Unit"),
    StoredArray("unit-index", "The units by their first letters", "model.pxd"),
    StoredArray("partings", "The cost of typing a digraph letter by letter", "model.pxd"),
    StoredArray("windows", "The rules with `before` or `after`", "model.pxd"),
    StoredArray("window-costs", "The windows' costs, by entry of `sequence`", "model.pxd", True),
    StoredArray("word-rules", "The rules for whole words", "WordRule"),
    StoredArray("word-rule-index", "Those rules by typed word", "hash_table.pxd"),
    StoredArray("word-rule-texts", "Their standard words, in UTF-32", "model.pxd"),
    StoredArray("trie", "The folded words, with equal subtrees shared", "trie.pxd"),
    StoredArray("forms", "The accents, case and language-model symbols of words", "Form"),
    StoredArray("endings", "The forms of unknown words, by ending", "hash_table.pxd"),
    StoredArray("name-endings", "The same for unknown names", "hash_table.pxd", True),
    StoredArray("affixes", "The prefixes and endings of new words", "trie.pxd", True),
    StoredArray("cues", "What nearby words say for a contested word", "model.pxd", True),
    StoredArray("foreign-words", "The costs of foreign words", "hash_table.pxd"),
    StoredArray("other-words", "The words of other languages", "hash_table.pxd", True),
    StoredArray("other-listings", "Their costs, by language", "Listing", True),
    StoredArray("other-priors", "How likely each of those languages is", "model.pxd", True),
    StoredArray("class-costs", "The cost of each word class without context", "model.pxd"),
    *_ngrams("words", "words"),
    *_ngrams("classes", "word classes"),
    *_ngrams("spelling", "standard letters"),
    *_ngrams("foreign", "the letters of foreign words"),
    *_ngrams("sequence", "units: the windows"),
)
# The user's word lists, compiled at load. They are a second lexicon, and have no files.
LISTED_ARRAYS = tuple(
    f"listed-{name}"
    for name in ("trie", "forms", "word-rules", "word-rule-index", "word-rule-texts", "entries")
)
