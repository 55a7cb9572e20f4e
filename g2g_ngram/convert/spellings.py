"""The likeliest ways to type standard text, by the rules that converting scores with."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from g2g_ngram.convert.contents import Contents
from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.convert.known_letters import ELISION_MARKS, LOOSE_MARK, NO_LETTER, KnownLetters
from g2g_ngram.convert.result import Spelling
from g2g_ngram.convert.schemes import chosen_style
from g2g_ngram.core.reverse.typings import Ways
from g2g_ngram.core.tables.model import ModelTables
from g2g_ngram.errors import InputError
from g2g_ngram.model.rulebook import Rulebook, apart_shares
from g2g_ngram.model.rules import ADDED_PROBABILITY, Rule
from g2g_ngram.schema.layout import MAX_TYPED

# The probability of a longer text could be too small for a float.
MOST_CHARACTERS = 500
MOST_FOR_WHOLE_WORDS = 0.9
LEAST_STYLE_PROBABILITY = 1e-6
REMEMBERED = 20_000
CONTEXT_SIDE = 2  # letters
RULE_PARTS = ("rules", "sequence", "units")
BY_RULES_ALONE = (1.0, 0.0, 0.0)  # as their weights
WORD = re.compile(f"[^{NO_LETTER}{LOOSE_MARK}][^{NO_LETTER}]*")

Case = Callable[[str], str]
Way = tuple[str, int, float, bool, tuple[float, ...]]
Wholes = Sequence[tuple[str, float]]
Moves = list[tuple[int, int, float]]
Piece = tuple[list[Moves], Wholes]
"""A word, or what lies between words, as the kernel takes it."""


class Speller:
    """Lists spellings with their probabilities. One style holds through each text."""

    def __init__(
        self,
        book: Rulebook,
        styles: Mapping[str, float],
        *,
        style: str | None = None,
        question_mark: str = "?",
        tables: ModelTables | None = None,
        weights: tuple[float, float, float] = BY_RULES_ALONE,
        whole_words: Mapping[str, Wholes] | None = None,
    ) -> None:
        """`tables` hold the windows over the units of `book`. `whole_words` is by folded word."""
        self._book, shares = chosen_style(book, styles, style)
        self._is_scheme = self._book is not book
        if self._is_scheme:
            tables, weights, whole_words = None, BY_RULES_ALONE, None
        self._ways = Ways(tables, [share / sum(shares) for share in shares], weights)
        self._styles, self._whole_words = len(shares), whole_words or {}
        self._question_mark = question_mark
        self._known, self._digraphs = KnownLetters(self._book.alphabet), Digraphs(self._book)
        self._typed: dict[str, list[str]] = {}
        for typed, standard in self._book.units:
            self._typed.setdefault(standard, []).append(typed)
        self._longest = max(map(len, self._typed), default=1) or 1
        self._in_context = {unit[1] for unit, rules in self._book.units.items() if any(rules)}
        # The letters before a place and from it on that can bear on its units.
        margin = CONTEXT_SIDE * bool(self._in_context)
        self._reach = 1 + margin, self._longest + margin
        self._numbers: dict[tuple[Way, ...], int] = {}
        self._group = lru_cache(REMEMBERED)(self._find_group)
        self._moves = lru_cache(REMEMBERED)(self._find_moves)
        self._word = lru_cache(REMEMBERED)(self._find_word)

    @staticmethod
    def of_model(contents: Contents, tables: ModelTables, style: str | None) -> "Speller":
        manifest = contents.folder.manifest
        rules, sequence, units = (manifest["weights"].get(x, 0) for x in RULE_PARTS)
        # Only their ratio carries over: their size is relative to the language model's weight.
        scale = rules + sequence
        is_joint = min(rules, sequence) >= 0 and sequence > 0
        return Speller(
            contents.rulebook,
            manifest["styles"],
            style=style,
            question_mark=manifest["question_mark"],
            tables=tables,
            weights=(rules / scale, sequence / scale, units / scale)
            if is_joint
            else BY_RULES_ALONE,
            whole_words=_whole_words(contents),
        )

    def spellings(self, text: str, k: int) -> list[Spelling]:
        """Up to `k`, likeliest first. What is no standard letter is copied."""
        text = unicodedata.normalize("NFC", text)
        if not self._has_letters(text):
            return [Spelling(text, 1.0)] if text.strip() else []
        if len(text) > MOST_CHARACTERS:
            raise InputError(
                f"{text[:20]!r}… has over {MOST_CHARACTERS} characters, too many to list the "
                "spellings of; spell it word by word (--each-word)"
            )
        # One more, since the rules may allow every letter to be left out.
        found = [x for x in self._ways.likeliest(self._pieces(text), k + 1) if x[0].strip()]
        if self._is_scheme:
            return [Spelling(typed, 1.0) for typed, _ in found[:1]]
        return [Spelling(*x) for x in found[:k]]

    def words(self, text: str) -> list[str]:
        """The runs of letters and digits that have a standard letter."""
        text = unicodedata.normalize("NFC", text)
        kinds = zip(text, text.translate(self._known), strict=True)
        runs = "".join([x if x.isalnum() or known != NO_LETTER else " " for x, known in kinds])
        return [x for x in runs.split() if len(x) <= MAX_TYPED and self._has_letters(x)]

    def _has_letters(self, text: str) -> bool:
        return bool(WORD.search(text.translate(self._known)))

    def _pieces(self, text: str) -> Iterator[Piece]:
        done = quotes = 0
        for word in WORD.finditer(text.translate(self._known)):
            start, end = word.span()
            if end - start > MAX_TYPED:
                continue
            if start > done:
                yield self._copied(text[done:start], is_after_word=done > 0)
                quotes += text[start - 1] in ELISION_MARKS
            # An apostrophe after a word is an elision, unless it closes a quotation.
            is_elided = end < len(text) and text[end] in ELISION_MARKS
            if is_elided and quotes:
                is_elided, quotes = False, quotes - 1
            yield self._word(text[start:end], is_elided)
            done = end + is_elided
        if done < len(text):
            yield self._copied(text[done:], is_after_word=done > 0)

    def _copied(self, text: str, is_after_word: bool) -> Piece:
        asks = is_after_word and text[0] == self._question_mark
        return [[]], [("?" + text[1:] if asks else text, 1)]

    def _find_word(self, word: str, is_elided: bool) -> Piece:
        word = "".join([x for x in word if self._known[ord(x)] != LOOSE_MARK])
        marked = word.translate(self._known) + "'" * is_elided
        letters, breaks = self._book.alphabet.fold(marked), self._digraphs.breaks(marked)
        cases, (back, ahead) = _cases(word + "'" * is_elided), self._reach
        padded = " " * back + letters + " " * ahead
        places, covered = [], 0
        for at, case in enumerate(cases):
            room = self._longest
            if breaks:
                room = min([room, *(x - at for x in breaks if x > at)])
            moves, size = self._moves(padded[at : at + back + ahead], case, room, at in breaks)
            covered = max(covered, at + size)
            if covered <= at < len(letters):
                moves = [*moves, (self._number([self._way(Rule(marked[at], ""), case)]), 1, 0)]
            places.append(moves)
        case = str.upper if word.isupper() and word[1:] else cases[0]
        return places, [(case(x), share) for x, share in self._whole_words.get(letters, ())]

    def _find_moves(self, nearby: str, case: Case, room: int, is_parted: bool) -> tuple[Moves, int]:
        """The units of up to `room` letters that start at a place, and the size of the longest."""
        at, moves = self._reach[0], []
        apart = 0 if is_parted else self._group_at(nearby, at - 1, 2, case)[1]
        for size in range(room + 1):
            if (group := self._group_at(nearby, at, size, case)[0]) is not None:
                moves.append((group, size, apart if size else 0))
        return moves, moves[-1][1] if moves else 0

    def _group_at(self, nearby: str, at: int, size: int, case: Case) -> tuple[int | None, float]:
        standard, end = nearby[at : at + size], at + size
        if standard not in self._typed or " " in standard:
            return None, 0
        if standard not in self._in_context:
            return self._group(standard, "", case)
        context = nearby[end] + nearby[at - 1] + nearby[at - 2] + nearby[end + 1]
        return self._group(standard, context, case)

    def _find_group(self, standard: str, context: str, case: Case) -> tuple[int | None, float]:
        """The number of the ways to type some letters, and the log chance of typing them apart."""
        book, codes = self._book, self._book.alphabet.encode(context)
        rules = [x for typed in self._typed[standard] if (x := book.fired(typed, standard, codes))]
        apart = apart_shares((x[:2], x.probability) for x in rules).get(standard, 1)
        if not standard and case is str.capitalize:
            case = str.lower  # The capital is the next letter's.
        ways = [self._way(x, case) for x in rules if x.probability]
        return self._number(ways) if ways else None, math.log(apart)

    def _way(self, rule: Rule, case: Case) -> Way:
        """A rule with no probability stands for a letter that is copied."""
        own = self._book.fired(rule.typed, rule.standard, b"")
        factors = (1.0,) * self._styles
        if own and own.styles and own.probability:
            factors = tuple(max(x, LEAST_STYLE_PROBABILITY) / own.probability for x in own.styles)
        is_fixed = bool(rule.origin) or rule.has_context or not rule.probability
        symbol = self._book.symbols.get(rule[:2], 0)
        return case(rule.typed), symbol, rule.probability or 1, is_fixed, factors

    def _number(self, ways: Iterable[Way]) -> int:
        group = tuple(ways)
        if group not in self._numbers:
            self._numbers[group] = self._ways.add(group)
        return self._numbers[group]


def _cases(word: str) -> list[Case]:
    """For each letter and for the end. A capital is typed all in capitals beside another one."""
    if word == word.lower():
        return [str.lower] * (len(word) + 1)
    upper = [False, *(x != x.lower() for x in word), False, False]
    return [
        str.upper
        if (before and (own or at == len(word))) or (own and after)
        else str.capitalize
        if own
        else str.lower
        for at, (before, own, after) in enumerate(zip(upper, upper[1:], upper[2:], strict=False))
    ]


def _whole_words(contents: Contents) -> dict[str, Wholes]:
    """The abbreviations and irregular spellings of each word, and the user's fixed ones."""
    fold = contents.alphabet.fold
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for rule in chain.from_iterable(contents.word_rules.values()):
        shares[fold(rule.standard)][fold(rule.typed)] = rule.probability
    for rule in contents.listed_rules.values():
        if rule.typed != rule.standard:
            shares[fold(rule.standard)][rule.typed.lower()] = ADDED_PROBABILITY
    return {
        word: [
            (typed, share * min(MOST_FOR_WHOLE_WORDS / sum(ways.values()), 1))
            for typed, share in ways.items()
            if share
        ]
        for word, ways in shares.items()
    }
