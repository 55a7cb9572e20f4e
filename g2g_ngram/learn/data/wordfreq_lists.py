"""Word lists from the package wordfreq, which a recipe names as `wordfreq:de`."""

from collections.abc import Iterable, Iterator
from itertools import islice

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.learn.data.recipe import WORDFREQ, Recipe

Entries = Iterable[tuple[str, float]]

SAMPLED_WORDS = 100  # that show a list's script


def wordfreq_list(name: str, role: str, recipe: Recipe) -> Entries:
    """As much of the list as the role can use, commonest first.

    A list counts all that was found in its language's text. If that has a script of its own, the
    words in Latin letters are no part of its lexicon, and they are just what it borrows.
    """
    code = name.removeprefix(WORDFREQ)
    if role == "other_language":
        return _frequencies(code, "small")
    if role == "foreign":
        return islice(_frequencies(code, "best"), recipe.foreign_words)
    entries: Entries = _frequencies(code, "best")
    if main_script("".join(word for word, _ in islice(entries, SAMPLED_WORDS))) != "LATIN":
        entries = (entry for entry in entries if entry[0].isascii() == (role == "borrowed"))
    if role == "borrowed":
        return islice(entries, recipe.foreign_words)
    return _cleaned(islice(entries, recipe.words), recipe)


def _frequencies(code: str, size: str) -> Entries:
    with needs_extra("wordfreq"):
        import wordfreq
    if code not in (known := wordfreq.available_languages(size)):
        raise InputError(f"wordfreq has no language {code!r}; it has {', '.join(sorted(known))}")
    frequencies: dict[str, float] = wordfreq.get_frequency_dict(code, size)
    return frequencies.items()


def _cleaned(entries: Entries, recipe: Recipe) -> Iterator[tuple[str, float]]:
    """The lists were counted in raw text, so they need a corpus's clean-ups."""
    return ((recipe.orthography.prepare(word), frequency) for word, frequency in entries)
