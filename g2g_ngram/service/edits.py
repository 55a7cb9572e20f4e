"""A request's edits as the model takes them, and as the files of `--words` and `--rules`."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.files.word_lists import COMMENT, COUNT
from g2g_ngram.model.edits import ListedWord, folded_rule
from g2g_ngram.model.listed_words import sort_words
from g2g_ngram.model.rules import Rule, rules_as_table
from g2g_ngram.service.downloads import UNSAFE_STARTS, two_columns
from g2g_ngram.service.limits import EDITED_MODELS_KEPT
from g2g_ngram.service.queries import RuleEdit, SentEdits, WordEdit
from g2g_ngram.service.shapes import CheckedEdit, CheckedEdits

NO_START = (COMMENT, *UNSAFE_STARTS)
ORIGIN = re.compile(r"^your (?:word|rule) \d+: ")

Edit = TypeVar("Edit", WordEdit, RuleEdit)


@lru_cache(EDITED_MODELS_KEPT)
def edited_model(model: Model, edits: SentEdits) -> Model:
    return model.edited(_words(edits.words), _rules(edits.rules)) if edits else model


def edit_files(edits: SentEdits) -> dict[str, str]:
    return {
        "words": two_columns((typed, word or typed) for word, typed, _ in _words(edits.words)),
        "rules": rules_as_table(_rules(edits.rules), ()),
    }


def checked_edits(model: Model, edits: SentEdits) -> CheckedEdits:
    """Judges each edit by itself, so that one which a model cannot use does not stop the rest."""
    contents = model.contents

    def word_keys(words: Sequence[WordEdit]) -> list[object]:
        tables = (
            sort_words([word], contents.alphabet, contents.script, lambda _: False)
            for word in _words(words)
        )
        return [[list(added), list(fixed)] for added, fixed in tables]

    def rule_keys(sent: Sequence[RuleEdit]) -> list[object]:
        rules = _rules(sent)
        spaces_count = any(" " in rule.typed for rule in contents.stored_rules)
        folded = [
            folded_rule(rule, contents.alphabet, contents.letter_classes, spaces_count)
            for rule in rules
        ]
        model.edited(rules=rules)
        return [[*rule.window, rule.units if rule.units[1:] else ()] for rule in folded]

    return CheckedEdits(
        list(_checked(edits.words, word_keys)), list(_checked(edits.rules, rule_keys))
    )


def _checked(
    edits: Sequence[Edit], keys_of: Callable[[Sequence[Edit]], list[object]]
) -> Iterator[CheckedEdit]:
    """Halves a list that is refused, as compiling each of many rules alone would take long."""
    try:
        keys = keys_of(edits) if edits else []
    except InputError as error:
        if middle := len(edits) // 2:
            yield from _checked(edits[:middle], keys_of)
            yield from _checked(edits[middle:], keys_of)
        else:
            yield CheckedEdit("", ORIGIN.sub("", str(error)))
    else:
        yield from (CheckedEdit(json.dumps(key, ensure_ascii=False), "") for key in keys)


def _words(edits: Sequence[WordEdit]) -> list[ListedWord]:
    return [_listed(edit, f"your word {n}") for n, edit in enumerate(edits, 1)]


def _rules(edits: Sequence[RuleEdit]) -> list[Rule]:
    return [Rule(**edit.model_dump(), origin=f"your rule {n}") for n, edit in enumerate(edits, 1)]


def _listed(edit: WordEdit, origin: str) -> ListedWord:
    """Refuses what a word list would read back as something else, or a spreadsheet would run."""
    word, typed = (" ".join(text.split()) for text in (edit.word, edit.typed))
    if not any(map(str.isalpha, word or typed)):
        raise InputError(f"{origin}: a word needs a letter")
    if word not in ("", typed) and COUNT.fullmatch(word):
        raise InputError(f"{origin}: a word list would take {word} for a count")
    for text in (word, typed):
        if text.startswith(NO_START):
            raise InputError(f"{origin}: a word cannot start with {text[0]}")
    return ListedWord(word, typed, origin)
