"""A request's edits as the model takes them, and as the files of `--words` and `--rules`."""

from functools import lru_cache

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import InputError
from g2g_ngram.explain.views.serialize import FORMULA_SIGNS
from g2g_ngram.files.word_lists import COMMENT
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.rules import Rule, rules_as_table
from g2g_ngram.service.queries import SentEdits, WordEdit

EDITED_MODELS_KEPT = 4
NO_START = (COMMENT, '"', *FORMULA_SIGNS)


@lru_cache(EDITED_MODELS_KEPT)
def edited_model(model: Model, edits: SentEdits) -> Model:
    return model.edited(_words(edits), _rules(edits)) if edits else model


def edit_files(edits: SentEdits) -> dict[str, str]:
    rows = ((typed, word or typed) if typed else (word,) for word, typed, _ in _words(edits))
    return {
        "words": "".join("\t".join(row) + "\n" for row in rows),
        "rules": rules_as_table(_rules(edits), ()),
    }


def _words(edits: SentEdits) -> list[ListedWord]:
    return [_listed(edit, f"your word {n}") for n, edit in enumerate(edits.words, 1)]


def _rules(edits: SentEdits) -> list[Rule]:
    return [
        Rule(**edit.model_dump(), origin=f"your rule {n}") for n, edit in enumerate(edits.rules, 1)
    ]


def _listed(edit: WordEdit, origin: str) -> ListedWord:
    """Refuses what a word list would read back as something else, or a spreadsheet would run."""
    word, typed = (" ".join(text.split()) for text in (edit.word, edit.typed))
    if not any(map(str.isalpha, word or typed)):
        raise InputError(f"{origin}: a word needs a letter")
    for text in (word, typed):
        if text.startswith(NO_START):
            raise InputError(f"{origin}: a word cannot start with {text[0]}")
    return ListedWord(word, typed, origin)
