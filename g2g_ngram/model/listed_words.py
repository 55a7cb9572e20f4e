"""Checks the user's listed words against a model, and compiles them for the kernels."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from g2g_ngram.core.candidates.listed import compile_lexicon
from g2g_ngram.core.tables.model import ModelTables
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.errors import InputError
from g2g_ngram.model.alphabet import Alphabet, table_of
from g2g_ngram.model.edits import PLAIN_APOSTROPHES, ListedWord
from g2g_ngram.model.word_rules import WordRule, compile_word_rules
from g2g_ngram.schema.layout import MAX_TEXT, MAX_TYPED, PHRASE_START, WHOLE_ENTRY
from g2g_ngram.schema.records import WordRuleKind


def sort_words(
    listed: Sequence[ListedWord],
    alphabet: Alphabet,
    script: ScriptTables,
    is_stored: Callable[[str], bool],
) -> tuple[dict[str, ListedWord], dict[str, WordRule]]:
    """The words for the lexicon by their lower-case form, and the rules by their typed side.

    That side is folded if it is one word, and exact if it is a phrase: anything with a space or
    punctuation. A later line replaces an earlier one.
    """
    words: dict[str, ListedWord] = {}
    rules: dict[str, WordRule] = {}
    letters = re.escape("".join(filter(str.isalpha, alphabet.standard)))
    is_plain = re.compile(f"[{letters}]{{1,{MAX_TYPED}}}" if letters else "(?!)").fullmatch
    for entry in listed:
        word, typed, origin = entry
        # Nearly every entry of a long list.
        if not typed and is_plain(lower := word.lower()) and unicodedata.is_normalized("NFC", word):
            words[lower] = entry
            continue
        word, typed = (unicodedata.normalize("NFC", text.strip()) for text in (word, typed))
        place = origin or "word"
        if not (typed or word):
            continue
        if typed or not _has_standard_letter(word, alphabet):
            word, typed = word or typed, typed or word
            _check_spelling(place, typed, word, alphabet)
            kind = WordRuleKind.KEPT if word == typed else WordRuleKind.FIXED
            key = alphabet.fold(typed) if _is_word(typed, script) else typed
            rules[key] = WordRule(typed, word, word, kind, origin=origin)
            continue
        word = word.translate(PLAIN_APOSTROPHES)
        parts = [word[start:end] for start, end in word_spans(script, word)]
        for part in parts:
            if len(part) > MAX_TYPED:
                raise InputError(f"{place}: a word has at most {MAX_TYPED} letters")
            if not _has_standard_letter(part, alphabet):
                continue  # It would be left alone everywhere, and not only in this name.
            if strange := [x for x in part.lower() if x not in alphabet.standard + "'"]:
                cause = f"{part!r} mixes standard letters with {strange[0]!r}"
                raise InputError(f"{place}: {cause}; retype it, or give it as typed TAB standard")
            # A name of several words must not put its capitals on the common words in it.
            if len(parts) == 1 or not is_stored(part):
                words[part.lower()] = ListedWord(part, origin=origin)
    return words, rules


def _is_word(text: str, script: ScriptTables) -> bool:
    return (text.isalnum() and not text.isdigit()) or word_spans(script, text) == [(0, len(text))]


def _has_standard_letter(word: str, alphabet: Alphabet) -> bool:
    return any(map(str.isalpha, set(word.lower()).intersection(alphabet.standard)))


def _check_spelling(place: str, typed: str, word: str, alphabet: Alphabet) -> None:
    if len(typed) > MAX_TYPED or "\n" in typed + word or "\r" in typed + word:
        cause = f"the typed side is at most {MAX_TYPED} characters, and each side one line"
        raise InputError(f"{place}: {cause}")
    if typed != word and not alphabet.same_script and _has_standard_letter(typed, alphabet):
        cause = f"{typed!r} is in standard letters, which are never converted"
        raise InputError(f"{place}: {cause}; put the typed word first")
    if len(word) > MAX_TEXT:
        raise InputError(f"{place}: a spelling has at most {MAX_TEXT} characters")


def compile_words(words: Mapping[str, ListedWord], tables: ModelTables) -> dict[str, bytes]:
    """A second lexicon, beside that of `tables`."""
    trie, forms = compile_lexicon(tables, [listed.word for listed in words.values()])
    return {"listed-trie": trie, "listed-forms": forms}


def compile_fixed(rules: Mapping[str, WordRule], script: ScriptTables) -> dict[str, bytes]:
    """The fixed spellings, and the words to leave alone."""
    keys = {
        typed: [script.word_key(typed)] if _is_word(typed, script) else script.phrase_keys(typed)
        for typed, *_ in rules.values()
    }
    arrays = compile_word_rules(rules.values(), lambda typed: keys[typed][-1])
    arrays["entries"] = table_of(
        [(key, PHRASE_START) for starts in keys.values() for key in starts]
        + [(whole, WHOLE_ENTRY) for *_, whole in keys.values()]
    )
    return {f"listed-{name}": content for name, content in arrays.items()}
