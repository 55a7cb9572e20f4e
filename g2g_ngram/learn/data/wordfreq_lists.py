"""Word lists from the package wordfreq, which a recipe names as `wordfreq:de`."""

from collections.abc import Iterable
from itertools import islice

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.learn.data.recipe import WORDFREQ, Recipe

Entries = Iterable[tuple[str, float]]

SAMPLED_WORDS = 100  # that show a list's script


def wordfreq_list(name: str, role: str, recipe: Recipe) -> Entries:
    """As much of the list as the role can use, commonest first."""
    code = name.removeprefix(WORDFREQ)
    if role == "other_language":
        return _frequencies(code, "small")
    entries = _frequencies(code, "best")
    if role != "lexicon":
        return islice(entries, recipe.foreign_words)
    # The lists were counted in raw text: they need a corpus's clean-ups, and English is in them.
    if main_script("".join(word for word, _ in islice(entries, SAMPLED_WORDS))) != "LATIN":
        entries = (entry for entry in entries if not entry[0].isascii())
    return ((recipe.orthography.prepare(word), x) for word, x in islice(entries, recipe.words))


def _frequencies(code: str, size: str) -> Entries:
    with needs_extra("wordfreq"):
        import wordfreq
    if code not in (known := wordfreq.available_languages(size)):
        raise InputError(f"wordfreq has no language {code!r}; it has {', '.join(sorted(known))}")
    frequencies: dict[str, float] = wordfreq.get_frequency_dict(code, size)
    return frequencies.items()
