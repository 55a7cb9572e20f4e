"""The user's word lists and rules, laid over a stored model without retraining."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

from g2g_ngram.checks import check_many, wrong_type
from g2g_ngram.errors import InputError
from g2g_ngram.files import word_lists
from g2g_ngram.files.text import StrPath
from g2g_ngram.labels import NOTHING, UNIT_SEPARATOR, context_label, window_label
from g2g_ngram.model.alphabet import APOSTROPHES, Alphabet
from g2g_ngram.model.contexts import EDGE, LetterClasses
from g2g_ngram.model.rules import (
    ADDED_PROBABILITY,
    WORD_END,
    WORD_START,
    Rule,
    read_rules,
)
from g2g_ngram.schema.layout import (
    MAX_CHUNK,
)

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
        _given_words(tuple(_items("words", words, (str, ListedWord)))),
        tuple(map(_given_rule, _items("rules", rules, (Rule,)))),
    )


def _items(name: str, given: Any, single: tuple[type, ...]) -> Iterable[object]:
    if isinstance(given, single):
        return [given]
    is_path = isinstance(given, str | os.PathLike)
    check_many(name, name, given, f"a file goes to load({name}=...)" * is_path)
    items: Iterable[object] = given.items() if isinstance(given, Mapping) else given
    return items


def _given_words(given: tuple[Any, ...]) -> tuple[ListedWord, ...]:
    # A long list from a file is whole as it is.
    is_whole = {*map(type, given)} == {ListedWord} and {*map(type, chain(*given))} == {str}
    return given if is_whole else tuple(map(_given_word, given))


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
    return map(partial(tuple.__new__, ListedWord), word_lists.read_listed_words(path))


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
