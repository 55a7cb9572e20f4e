"""Reads letters whose marks or shapes an alphabet lacks, such as those of polytonic Greek."""

import unicodedata

from g2g_ngram.model.alphabet import APOSTROPHES, Alphabet

STRESS = "\N{COMBINING ACUTE ACCENT}"
# Editions mark an elision with a breathing that stands by itself, too.
BREATHINGS = "\N{GREEK KORONIS}\N{GREEK PSILI}"
ELISION_MARKS = APOSTROPHES + BREATHINGS
NO_LETTER, LOOSE_MARK = " ", "\0"


class KnownLetters(dict[int, str]):
    """For `str.translate`: each character's standard letter in lower case, or NO_LETTER.

    A letter keeps the marks that the alphabet has. Any other mark counts as stress, so that it
    parts a digraph as an accent does: ἀυ as άυ. An unknown mark by itself is a LOOSE_MARK.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        self._letters = {x for x in alphabet.standard if unicodedata.category(x)[0] in "LMC"}

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # Of the variant shapes only letters count: ϑ is θ, but ™ and ½ are none.
        is_shape = unicodedata.category(character) in ("Ll", "Lu", "Lt")
        base, *marks = list(unicodedata.normalize("NFKD" if is_shape else "NFD", character).lower())
        composed = [unicodedata.normalize("NFC", base + mark) for mark in (*marks, STRESS)]
        forms = [character.lower(), *(composed if marks else ()), base]
        unknown = LOOSE_MARK if unicodedata.combining(character) else NO_LETTER
        is_one_letter = not any(map(str.isalpha, marks))
        known = (x for x in (forms if is_one_letter else forms[:1]) if x in self._letters)
        self[code] = next(known, unknown)
        return self[code]
