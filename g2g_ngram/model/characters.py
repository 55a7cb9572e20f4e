"""Compiles what the tokenizer and the writer need to know about each character."""

import unicodedata
from array import array
from collections.abc import Iterable
from functools import cache

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.model.alphabet import APOSTROPHES, MAX_MARKS, RESERVED, Alphabet, table_of
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.schema import layout
from g2g_ngram.schema.layout import APOSTROPHE, OUTSIDE, SPACE
from g2g_ngram.schema.records import CAPITAL_RULE, LETTER_FORMS

BASIC_PLANE = 0x10000
ROLES: dict[int, str] = {
    layout.ELISION_MARK: APOSTROPHES,
    layout.STOP_MARK: ".!…۔।",
    layout.QUESTION_MARK: "?؟\u037e",
    layout.PAUSE_MARK: ",:·،؛",
    # Variation selectors and the keycap are marks that belong to emoji.
    layout.SYMBOL: "".join(map(chr, range(0xFE00, 0xFE10))) + "\u20e3",
}
JOINERS = "\u200c\u200d"


@cache
def _unicode_entries(size: int) -> "array[int]":
    by_category = {"Ll": layout.LETTER | layout.LOWER, "Nd": layout.DIGIT}
    by_category |= dict.fromkeys(("Lu", "Lt"), layout.LETTER | layout.UPPER)
    by_category |= dict.fromkeys(("Lo", "Lm"), layout.LETTER)
    by_category |= dict.fromkeys(("Mn", "Mc"), layout.LETTER | layout.COMBINING)
    by_category |= dict.fromkeys(("Zs", "Zl", "Zp"), layout.BLANK)
    categories = map(unicodedata.category, map(chr, range(size)))
    entries = array("H", [OUTSIDE << 8 | by_category.get(name, 0) for name in categories])
    special: dict[int, str] = {
        **ROLES,
        layout.BLANK: "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85",
        layout.LETTER | layout.COMBINING: JOINERS,
    }
    for role, characters in special.items():
        for character in characters:
            entries[ord(character)] = OUTSIDE << 8 | role
    return entries


def compile_characters(alphabet: Alphabet, question_mark: str) -> bytes:
    entries = _unicode_entries(max(BASIC_PLANE, ord(max(alphabet.letters)) + 1))[:]
    entries[ord(question_mark)] = OUTSIDE << 8 | layout.QUESTION_MARK
    typed = {letter for letter in alphabet.letters if alphabet.fold(letter) in alphabet.typed}
    for code, letter in enumerate(alphabet.letters):
        if code < len(RESERVED):
            continue
        traits = layout.TYPED * (letter in typed)
        if letter in alphabet.standard and not alphabet.same_script and letter not in typed:
            traits |= layout.STANDARD
        # A final form's capital keeps the code of the plain letter, which comes earlier.
        cases = {case for case in (letter.upper(), letter.title()) if len(case) == 1}
        for case in {letter} | {case for case in cases if case.lower() == letter}:
            entries[ord(case)] = code << 8 | entries[ord(case)] & 0xFF | traits
    entries[ord(" ")] = SPACE << 8 | layout.BLANK
    for apostrophe in APOSTROPHES:
        entries[ord(apostrophe)] = APOSTROPHE << 8 | layout.ELISION_MARK
    # Symbols that people type for letters, such as $, are letters.
    for symbol in alphabet.typed:
        if unicodedata.category(symbol)[0] in "PSN":
            entries[ord(symbol)] = entries[ord(symbol)] & 0xFF00 | layout.LETTER | layout.TYPED
    return entries.tobytes()


def compile_script(
    alphabet: Alphabet, question_mark: str, compounds: Iterable[str]
) -> dict[str, bytes]:
    """`compounds` are the words that have punctuation inside."""
    characters = compile_characters(alphabet, question_mark)
    keys = map(ScriptTables(characters).word_key, sorted(compounds))
    return {"characters": characters, "compounds": table_of((key, 1) for key in keys)}


def compile_letters(alphabet: Alphabet, orthography: Orthography) -> dict[str, bytes]:
    records = []
    for code in range(256):
        letter = alphabet.letters[code] if code < len(alphabet.letters) else "\ufffd"
        cases = (letter, letter.title(), orthography.capital(letter))
        folded, final, *marked = alphabet.encode(
            alphabet.fold(letter)[0]
            + alphabet.finals.get(letter, letter)
            + letter
            + alphabet.marks.get(letter, "").ljust(MAX_MARKS, "\0")
        )
        lower, title, capital = (ord(case if len(case) == 1 else letter) for case in cases)
        records.append(
            LETTER_FORMS.pack(
                lower=lower,
                title=title,
                capital=capital,
                folded=folded,
                final=final,
                marked=bytes(marked),
            )
        )
    rules = []
    for rule in orthography.capital_rules:
        if not alphabet.lacks(
            letters := (rule.before or "\0") + rule.letter + (rule.after or "\0")
        ):
            before, own, after = alphabet.encode(letters)
            rules.append(
                CAPITAL_RULE.pack(before=before, letter=own, after=after, capital=ord(rule.capital))
            )
    return {"letters": b"".join(records), "capital-rules": b"".join(rules)}
