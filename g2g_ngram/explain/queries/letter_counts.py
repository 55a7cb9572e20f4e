"""Counts the words of messages, and the uses of each spelling in them.

Python sees each distinct word once. The work for each use is done on arrays.
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import cache
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from g2g_ngram.convert.model import Model
from g2g_ngram.explain.queries.message_words import MessageReader, Word
from g2g_ngram.explain.queries.statistics import Floats, Ints
from g2g_ngram.explain.queries.unit_paths import Path
from g2g_ngram.explain.queries.variation import Ledger
from g2g_ngram.explain.queries.word_pairing import WORDS_REMEMBERED
from g2g_ngram.files.corpora import Message
from g2g_ngram.files.small_tables.scripts import script_of
from g2g_ngram.model.contexts import Context

ANYWHERE = ""
KINDS = ("typed", "unaligned", "standard", "foreign")  # of words; the second are typed too
TYPED, UNALIGNED = 0, 1


class Totals(NamedTuple):
    lines: int
    reference_lines: int
    unaligned_words: int
    languages: dict[str, int]
    styles: list[float]
    """Each line's probability of the style, times its typed words."""


def is_letters(text: str) -> bool:
    """Unlike `str.isalpha`, this takes in the vowel signs of Indic scripts."""
    return bool(text) and all(map(script_of, text))


class LetterCounter:
    """Enters each use of the `letters`, or else of all letters, in the ledger."""

    def __init__(
        self, model: Model, letters: Set[str], contexts: Mapping[str, Context], ledger: Ledger
    ) -> None:
        self._reader = MessageReader(model)
        self._letters, self._contexts, self._ledger = letters, contexts, ledger
        self._reach = (
            max([len(x.before) for x in contexts.values()], default=0),
            max([len(x.after) for x in contexts.values()], default=0),
        )
        self._page_numbers: dict[tuple[str, str, str], int] = defaultdict(count().__next__)
        self._pages_of = cache(self._find_pages)
        self._messages = 0
        # By line: its message, whether that has a reference, its words by kind, and its styles.
        self._lines = [np.zeros((0, 2 + len(KINDS) + len(self._reader.styles)))]
        self._forget_words()

    def _forget_words(self) -> None:
        self._numbers: dict[Word, int] = defaultdict(count().__next__)
        # By word: its kind, and where its pages end in `_pages`.
        self._kinds, self._ends, self._pages = array("b"), array("q", [0]), array("i")

    def add(self, messages: Sequence[Message]) -> None:
        if len(self._numbers) > WORDS_REMEMBERED:
            self._forget_words()
        numbers, sizes, owners, styles = array("q"), [], [], array("d")
        unread = [0.0] * len(self._reader.styles)
        for line in self._reader.read(messages):
            numbers.fromlist(list(map(self._numbers.__getitem__, line.words)))
            sizes.append(len(line.words))
            owners.append(line.message)
            styles.fromlist(list(line.styles or unread))
        self._learn(list(islice(self._numbers, len(self._kinds), None)))
        words, line_of = np.asarray(numbers), np.arange(len(sizes)).repeat(sizes)
        cells = line_of * len(KINDS) + np.asarray(self._kinds)[words]
        kinds = np.bincount(cells, minlength=len(sizes) * len(KINDS)).reshape(-1, len(KINDS))
        masses = np.reshape(styles, (len(sizes), len(unread))) * kinds[:, : UNALIGNED + 1].sum(
            1, keepdims=True
        )
        has_reference = [messages[x].standard is not None for x in owners]
        message_of = np.array(owners, int) + self._messages
        self._lines.append(np.column_stack([message_of, has_reference, kinds, masses]))
        self._enter(words, message_of[line_of])
        self._messages += len(messages)

    def totals(self, group_of: Ints, times: Floats, groups: int) -> list[Totals]:
        """For each group, where number 0 takes in all. The two arrays are by message."""
        lines = np.concatenate(self._lines)
        message_of = lines[:, 0].astype(int)
        lines[:, 0] = 1
        sums = np.zeros((groups, lines.shape[1]))
        np.add.at(sums, group_of[message_of], lines * times[message_of, None])
        sums[0] = sums.sum(axis=0)
        found = []
        for row in sums.tolist():
            count, referenced, typed, unaligned, standard, foreign = map(
                round, row[: 2 + len(KINDS)]
            )
            languages = {"typed": typed + unaligned, "standard": standard, "foreign": foreign}
            found.append(Totals(count, referenced, unaligned, languages, row[2 + len(KINDS) :]))
        return found

    def _learn(self, words: Sequence[Word]) -> None:
        for word, path in zip(words, self._reader.paths(words), strict=True):
            self._kinds.append(
                TYPED if path else UNALIGNED if word[2] == "typed" else KINDS.index(word[2])
            )
            uses = self._in_contexts(path) if self._contexts else map(self._pages_of, path)
            self._pages.extend(chain.from_iterable(uses))
            self._ends.append(len(self._pages))

    def _in_contexts(self, path: Path) -> list[list[int]]:
        parts = [self._reader.steps[step][1] for step in path]
        letters, (back, ahead), uses, start = "".join(parts), self._reach, [], 0
        for step, part in zip(path, parts, strict=True):
            end = start + len(part)
            uses.append(
                self._pages_of(
                    step, letters[max(start - back, 0) : start], letters[end : end + ahead]
                )
            )
            start = end
        return uses

    def _find_pages(self, step: int, before: str = "", after: str = "") -> list[int]:
        typed, standard, is_rule = self._reader.steps[step]
        if not is_rule or not (
            standard in self._letters if self._letters else is_letters(standard)
        ):
            return []
        before, after = before.rpartition(" ")[2], after.partition(" ")[0]
        fitting = [name for name, x in self._contexts.items() if x.matches(before, after)]
        # Contexts may overlap, so the uses that fit any are counted by themselves.
        names = [ANYWHERE, *fitting] if fitting or not self._contexts else []
        return [self._page_numbers[standard, context, typed] for context in names]

    def _enter(self, words: Ints, message_of: Ints) -> None:
        ends = np.asarray(self._ends)
        sizes = ends[words + 1] - ends[words]
        places = np.arange(sizes.sum()) + (ends[words + 1] - sizes.cumsum()).repeat(sizes)
        # Short numbers are sorted by radix.
        pages = np.asarray(self._pages)[places].astype(np.min_scalar_type(len(self._page_numbers)))
        messages = message_of.astype(np.uint32).repeat(sizes)[np.argsort(pages, kind="stable")]
        cuts = np.bincount(pages, minlength=len(self._page_numbers)).cumsum()
        for key, uses in zip(self._page_numbers, np.split(messages, cuts), strict=False):
            self._ledger.page(*key).frombytes(uses.tobytes())
