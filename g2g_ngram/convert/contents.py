"""The readable parts of a loaded model, each read when it is first asked for."""

import lzma
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.model import folder as stored
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.characters import compile_characters
from g2g_ngram.model.contexts import LetterClasses, guessed_vowels
from g2g_ngram.model.edits import Edits, checked_for_unit, folded_rule
from g2g_ngram.model.listed_words import compile_fixed, compile_words, sort_words
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule, parse_rule, rule_columns
from g2g_ngram.model.tables import open_tables
from g2g_ngram.model.windows import StoredWindows, Windows
from g2g_ngram.model.word_rules import WordRule, parse_word_rules
from g2g_ngram.schema.records import WordRuleKind

if TYPE_CHECKING:
    from g2g_ngram.model.lexicon import Lexicon


class _Stored:
    """The parts that no edit changes. Models made from one folder share them."""

    def __init__(self, folder: stored.Folder) -> None:
        self.folder = folder
        self.alphabet = Alphabet(**folder.manifest["alphabet"])
        self.styles: list[str] = list(folder.manifest["styles"])
        self.sources: list[str] = list(folder.manifest.get("pair_sources", ()))
        self._columns = [name.lower() for name in rule_columns(self.styles, self.sources)]
        self.windows = StoredWindows(self._window_rows, self._parsed_window)

    @cached_property
    def rules(self) -> list[Rule]:
        return [self._parsed(stored.RULES, *row) for row in self.folder.rows(stored.RULES)]

    def _parsed(self, name: str, line: int, row: dict[str, str]) -> Rule:
        return parse_rule(self.folder.file(name), line, row, self.styles, self.sources)

    def _window_rows(self) -> list[str]:
        """Format 1 has none: its rules with context are among those for units."""
        content = self.folder.files.get(stored.WINDOWS)
        return lzma.decompress(content).decode().split("\n")[1:-1] if content else []

    def _parsed_window(self, row: str) -> Rule:
        return self._parsed(
            stored.WINDOWS, 0, dict(zip(self._columns, row.split("\t"), strict=False))
        )

    @cached_property
    def word_rules(self) -> dict[str, list[WordRule]]:
        by_typed = defaultdict(list)
        for rule in parse_word_rules(self.folder.rows(stored.WORD_RULES)):
            by_typed[self.alphabet.fold(rule.typed)].append(rule)
        return dict(by_typed)

    @cached_property
    def lexicon(self) -> "Lexicon":
        from g2g_ngram.model.lexicon import Lexicon

        return Lexicon(self.folder.files[stored.LEXICON][:], self.alphabet)

    @cached_property
    def vocabulary(self) -> list[str]:
        return lzma.decompress(self.folder.files[stored.VOCABULARY]).decode().split("\n")


_in_use: WeakValueDictionary[tuple[str, str], _Stored] = WeakValueDictionary()


class Contents:
    """The rules, lexicon and alphabet of a model, with the user's edits applied."""

    def __init__(self, folder: stored.Folder, edits: Edits) -> None:
        self.folder = folder
        self.edits = edits
        identity = folder.path, repr(folder.manifest["files"])
        self._stored = _in_use.setdefault(identity, _Stored(folder))
        self.alphabet = self._stored.alphabet
        self.styles, self.sources = self._stored.styles, self._stored.sources
        self.arrays = folder.arrays()
        self.script = ScriptTables(self.arrays["characters"], self.arrays["compounds"])
        self.listed_words, self.listed_rules = sort_words(
            edits.words, self.alphabet, self.script, lambda word: word in self.lexicon
        )

    @cached_property
    def listed_origins(self) -> dict[str, str]:
        """The file and line of each listed word, by the word in lower case and by its key."""
        origins = {word: listed.origin for word, listed in self.listed_words.items()}
        return {self.alphabet.fold(word): origin for word, origin in origins.items()} | origins

    def listed_rule(self, typed: str) -> WordRule | None:
        """The user's rule for a phrase, or for a word in any case."""
        return self.listed_rules.get(typed) or self.listed_rules.get(self.alphabet.fold(typed))

    @cached_property
    def letter_classes(self) -> LetterClasses:
        """Parses context patterns: `letter_classes.parse("_V").matches(before, after)`."""
        manifest = self.folder.manifest
        vowels = manifest.get("vowels") or guessed_vowels(self.stored_rules)
        return LetterClasses(self.alphabet, vowels, manifest.get("letter_classes", {}))

    @property
    def stored_rules(self) -> list[Rule]:
        return self._stored.rules

    @property
    def rulebook(self) -> Rulebook:
        return self._edited[0]

    @property
    def windows(self) -> Windows:
        return self._edited[1]

    @cached_property
    def _edited(self) -> tuple[Rulebook, Windows]:
        book, windows = Rulebook(self.alphabet, self.stored_rules), Windows(self._stored.windows)
        spaces_count = any(" " in typed for typed, _ in book.units)
        classes = self.letter_classes
        edits = (folded_rule(x, self.alphabet, classes, spaces_count) for x in self.edits.rules)
        for_units = [x for x in edits if not windows.edit(x, (x.typed, x.standard) in book.units)]
        checked = [
            checked_for_unit(x, x[:2] not in book.units and bool(self._stored.windows[x[:2]]))
            for x in for_units
        ]
        book.edit(checked, classes)
        return book, windows

    @cached_property
    def unit_rules(self) -> list[Rule]:
        """The rules in force for single units, with or without `before` and `after`."""
        by_context = self.rulebook.units.values()
        return list(dict.fromkeys(rule for unit in by_context for rule in unit.values()))

    @cached_property
    def rules(self) -> list[Rule]:
        """All the rules in force."""
        return [*self.unit_rules, *self.windows]

    @property
    def word_rules(self) -> dict[str, list[WordRule]]:
        """The stored rules for whole words, by folded typed word."""
        return self._stored.word_rules

    @property
    def lexicon(self) -> "Lexicon":
        return self._stored.lexicon

    @property
    def vocabulary(self) -> list[str]:
        """The language model's words, by id."""
        return self._stored.vocabulary

    def edited_arrays(self) -> dict[str, stored.Array]:
        arrays = dict(self.arrays)
        manifest = self.folder.manifest
        if self.edits.rules:
            arrays |= self.rulebook.compile() | self.windows.compile_changes(arrays, self.rulebook)
            # Only letters: a digit that counted as typed would turn numbers into words.
            used = {x for rule in self.unit_rules if rule.origin for x in rule.typed if x.isalpha()}
            if new := "".join(used - {*self.alphabet.typed, *self.alphabet.standard}):
                wider = Alphabet(**manifest["alphabet"] | {"typed": self.alphabet.typed + new})
                arrays["characters"] = compile_characters(wider, manifest["question_mark"])
        if self.edits.words:
            arrays |= compile_words(self.listed_words, open_tables(manifest, self.arrays))
            # An adapted model's fixed phrases are in the same arrays, and the list's come first.
            rules = (rule for group in self.word_rules.values() for rule in group)
            fixed = {x.typed: x for x in rules if x.kind in (WordRuleKind.FIXED, WordRuleKind.KEPT)}
            arrays |= compile_fixed(fixed | self.listed_rules, self.script)
        return arrays
