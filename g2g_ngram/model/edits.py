"""The user's word lists and rules, laid over a stored model without retraining."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from g2g_ngram.checks import check_many, wrong_type
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.tables.trie import build_trie
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.errors import InputError
from g2g_ngram.files import word_lists
from g2g_ngram.files.text import StrPath
from g2g_ngram.labels import NOTHING, UNIT_SEPARATOR, context_label, window_label
from g2g_ngram.model.alphabet import APOSTROPHES, Alphabet, table_of
from g2g_ngram.model.contexts import EDGE, LetterClasses
from g2g_ngram.model.rules import (
    ADDED_PROBABILITY,
    WORD_END,
    WORD_START,
    Rule,
    read_rules,
)
from g2g_ngram.model.word_rules import WordRule, compile_word_rules
from g2g_ngram.schema.layout import (
    ACRONYM,
    CAPITAL_MASK,
    EVEN_CAPITAL,
    HOST,
    MAX_CHUNK,
    MAX_TEXT,
    MAX_TYPED,
    PHRASE_START,
    WHOLE_ENTRY,
)
from g2g_ngram.schema.records import FORM, WordRuleKind

MAX_CONTEXT = 2
PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


class ListedWord(NamedTuple):
    """A word for the lexicon, a fixed spelling of `typed`, or (no `word`) one to leave alone."""

    word: str
    typed: str = ""
    origin: str = ""


class Edits(NamedTuple):
    words: tuple[ListedWord, ...] = ()
    rules: tuple[Rule, ...] = ()


GivenWords = str | Mapping[str, str] | Iterable[str | tuple[str, str] | ListedWord]
GivenRules = (
    Rule
    | Mapping[str, str]
    | Iterable[
        Rule
        | tuple[str, str]
        | tuple[str, str, float]
        | tuple[str, str, str, str]
        | tuple[str, str, str, str, float]
    ]
)


def given_edits(words: GivenWords, rules: GivenRules) -> Edits:
    """The records for what `Model.edited` takes."""
    return Edits(
        tuple(map(_given_word, _items("words", words, (str, ListedWord)))),
        tuple(map(_given_rule, _items("rules", rules, (Rule,)))),
    )


def _items(name: str, given: Any, single: tuple[type, ...]) -> Iterable[object]:
    if isinstance(given, single):
        return [given]
    is_path = isinstance(given, str | os.PathLike)
    check_many(name, name, given, f"a file goes to load({name}=...)" * is_path)
    items: Iterable[object] = given.items() if isinstance(given, Mapping) else given
    return items


def _given_word(given: object) -> ListedWord:
    match given:
        case str():
            return ListedWord(given)
        case ListedWord(str(), str(), str()):
            return given
        case (str(typed), str(standard)):
            return ListedWord(standard, typed)
    fix = "a file goes to load(words=...)" * isinstance(given, os.PathLike)
    raise wrong_type("a word", "a str, (typed, standard) or a ListedWord of strs", given, fix)


def _given_rule(given: Any) -> Rule:
    """A tuple with no probability is like a row of a rule table with none."""
    match given:
        case Rule(str(), str(), str(), str(), probability=Real()):
            return given
        case (*texts, Real() as number):
            probability = float(number)
        case (*texts,):
            probability = ADDED_PROBABILITY
        case _:
            texts = []
    if len(texts) not in (2, 4) or not all(isinstance(text, str) for text in texts):
        wanted = "a Rule, (typed, standard) or (typed, standard, before, after)"
        raise wrong_type("a rule", wanted, given, "a tuple may end with a probability")
    return Rule(*texts)._replace(probability=probability)


def read_listed_words(path: StrPath) -> Iterator[ListedWord]:
    return map(ListedWord._make, word_lists.read_listed_words(path))


def read_edited_rules(path: StrPath, styles: Sequence[str]) -> Iterator[Rule]:
    for line, rule in read_rules(path, styles):
        yield rule._replace(origin=f"{path}, line {line}")


def folded_rule(rule: Rule, alphabet: Alphabet, classes: LetterClasses, spaces_count: bool) -> Rule:
    """The rule in folded letters, or an error that says why the model cannot use it.

    A space after the typed letters is a slip, unless the model has such rules: `spaces_count`.
    """
    place = rule.origin or "rule"
    written, rule = rule, _with_edges(rule, alphabet, place)
    is_cut = UNIT_SEPARATOR in rule.typed + rule.standard
    if alphabet.lacks(UNIT_SEPARATOR) and (is_cut or rule != written):
        rule = _with_units(rule, place)
    typed, standard = alphabet.fold(rule.typed), alphabet.fold(rule.standard).strip()
    typed = typed if spaces_count else typed.strip()
    try:
        longest = max(len(classes.before(rule.before)), len(classes.after(rule.after)))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    cause = ""
    if not (typed.strip() or standard):
        cause = "a rule needs a typed or a standard side"
    elif "''" in typed:
        cause = f"{rule.typed!r} is punctuation, not letters"
    elif longest > MAX_CONTEXT:
        cause = f"`before` and `after` hold at most {MAX_CONTEXT} letters or classes each"
    elif WORD_START in standard or WORD_END in standard:
        cause = f"{WORD_START} can only begin `before`, and {WORD_END} can only end `after`"
    elif alphabet.lacks(typed) in (WORD_START, WORD_END):
        cause = f"{WORD_START} can only stand before the typed letters, and {WORD_END} after them"
    elif letter := alphabet.lacks(typed + standard):
        cause = f"the model's alphabet has no {letter!r}; only training can add a letter"
    elif letter := next((x for x in standard if x not in alphabet.standard + "'"), ""):
        cause = f"{letter!r} is no standard letter; only the column `typed` holds typed ones"
    elif not 0 <= rule.probability <= 1:
        cause = "a probability is a number from 0 (forbidden) to 1"
    if cause:
        raise InputError(f"{place}: {cause}")
    before, after = classes.tidied(rule.before, WORD_START), classes.tidied(rule.after, WORD_END)
    return Rule(typed, standard, before, after, *rule[4:])._replace(
        origin=rule.origin or "your rule",
        units=tuple((alphabet.fold(one), alphabet.fold(other)) for one, other in rule.units),
    )


def _with_edges(rule: Rule, alphabet: Alphabet, place: str) -> Rule:
    """Reads a word's edges as reports show them, `^p·o` and `l·i$`, unless they are letters."""
    for edge, side, cut in (
        (WORD_START, "before", str.removeprefix),
        (WORD_END, "after", str.removesuffix),
    ):
        typed = rule.typed.strip()
        if alphabet.lacks(edge) and (rest := cut(typed, edge)) not in (typed, ""):
            if getattr(rule, side).strip() not in ("", edge, EDGE):
                cause = f"`typed` has {edge}, the word's edge, so leave `{side}` empty"
                raise InputError(f"{place}: {cause}")
            rule = rule._replace(typed=rest)
            rule = rule._replace(before=edge) if edge == WORD_START else rule._replace(after=edge)
    return rule


def _with_units(rule: Rule, place: str) -> Rule:
    """Reads a window as reports show it: `th·a` and `θ·α`."""
    typed, standard = (
        side.strip().replace(NOTHING, "").replace("␣", " ").split(UNIT_SEPARATOR)
        for side in (rule.typed, rule.standard)
    )
    if len(typed) != len(standard):
        cause = f"{UNIT_SEPARATOR} must cut both sides into the same number of units"
        raise InputError(f"{place}: {cause}")
    units = tuple(zip(typed, standard, strict=True))
    return rule._replace(typed="".join(typed), standard="".join(standard), units=units)


def checked_for_unit(rule: Rule, is_window_elsewhere: bool) -> Rule:
    """A rule that names none of the model's windows is for one unit.

    `is_window_elsewhere`: the model has these sides only as a window, in some other context.
    """
    # As a new unit it would leave the window's own units to spell the same letters.
    if len(rule.units) > 1 or (is_window_elsewhere and not rule.probability):
        window = window_label(rule.units or rule.chain)
        context = context_label(rule.before, rule.after)
        cause = f"the model has no window {window}" + f" in the context {context}" * bool(context)
        fix = "name one that `g2g rules` lists, or write a rule for a single unit"
        raise InputError(f"{rule.origin}: {cause}; {fix}")
    if max(len(rule.typed), len(rule.standard)) > MAX_CHUNK:
        cause = f"a side of a new rule has at most {MAX_CHUNK} letters; list longer ones as words"
        raise InputError(f"{rule.origin}: {cause}")
    return rule._replace(units=())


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
    for word, typed, origin in listed:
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
    return any(letter.isalpha() and letter in alphabet.standard for letter in word.lower())


def _check_spelling(place: str, typed: str, word: str, alphabet: Alphabet) -> None:
    if len(typed) > MAX_TYPED or "\n" in typed + word or "\r" in typed + word:
        cause = f"the typed side is at most {MAX_TYPED} characters, and each side one line"
        raise InputError(f"{place}: {cause}")
    if typed != word and not alphabet.same_script and _has_standard_letter(typed, alphabet):
        cause = f"{typed!r} is in standard letters, which are never converted"
        raise InputError(f"{place}: {cause}; put the typed word first")
    if len(word) > MAX_TEXT:
        raise InputError(f"{place}: a spelling has at most {MAX_TEXT} characters")


def compile_words(
    words: dict[str, ListedWord],
    rules: dict[str, WordRule],
    alphabet: Alphabet,
    script: ScriptTables,
    form_of: Callable[[str], bytes],
) -> dict[str, bytes]:
    """A second, small lexicon. A word takes its place in the language model from `form_of`."""
    ordered = sorted(words, key=alphabet.key)
    forms, costs = [], []
    for lower, marks in zip(ordered, alphabet.marks_of(ordered), strict=True):
        form = FORM.unpack(form_of(lower))
        flags = form["flags"] & HOST if marks == form["marks"] else 0
        flags |= _case_flags(words[lower].word)
        forms.append(FORM.pack(**form | {"marks": marks, "rarity": 0, "flags": flags}))
        costs.append(form["cost"])
    keys = {
        typed: [script.word_key(typed)] if _is_word(typed, script) else script.phrase_keys(typed)
        for typed, *_ in rules.values()
    }
    arrays = compile_word_rules(rules.values(), lambda typed: keys[typed][-1])
    arrays["entries"] = table_of(
        [(key, PHRASE_START) for starts in keys.values() for key in starts]
        + [(whole, WHOLE_ENTRY) for *_, whole in keys.values()]
    )
    arrays["trie"] = build_trie(list(map(alphabet.key, ordered)), list(range(len(forms))), costs)
    arrays["forms"] = b"".join(forms)
    return {f"listed-{name}": content for name, content in arrays.items()}


def _case_flags(word: str) -> int:
    if len(word) > 1 and word.isupper():
        return ACRONYM | CAPITAL_MASK
    return EVEN_CAPITAL + (2 if word[0].isupper() else -2)
