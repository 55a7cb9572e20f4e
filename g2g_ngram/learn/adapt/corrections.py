"""Makes the corrected lines come out as corrected, where mixing them in was not enough.

Each remedy reaches no further than it must. A spelling that the rules cannot give becomes a rule
for the whole word, which still competes. What is wrong after that is fixed together with its
neighbours, as a phrase. A line of one word has none: see `_demote_rivals`.
"""

import lzma
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from g2g_ngram.core.engine import Engine
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.lone_words import LoneSentences
from g2g_ngram.learn.adapt.pieces import (
    WITHOUT_SENTENCE_CAPITALS,
    Piece,
    cut_line,
    is_as_corrected,
)
from g2g_ngram.learn.rules.channel import MOST_RULES_FOR_WORD, UNSEEN_SIGHTINGS
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.edits import compile_words
from g2g_ngram.model.folder import Array, Folder, Manifest
from g2g_ngram.model.tables import open_tables
from g2g_ngram.model.word_rules import WordRule, compile_word_rules
from g2g_ngram.schema import layout
from g2g_ngram.schema.options import PLAIN
from g2g_ngram.schema.records import FORM, WordRuleKind

CORRECTIONS = "corrections.tsv.xz"
COLUMNS = ("typed", "standard", "source", "line")
FIXING = (WordRuleKind.FIXED, WordRuleKind.KEPT)
# How many words to either side a phrase takes in, round after round.
REACHES = (1, 1, 2, 2, 4, 8)
DEMOTIONS = 12
AGAINST_COMMON_WORD = 0.02  # of the probability that a rule for the whole word would else have
OVERRULED = "another line corrects the same text differently"
WOULD_SPOIL = "it would change a common word everywhere; correct it inside a line"
OUT_OF_REACH = "no phrase gives it"


class Failure(NamedTuple):
    pair: Pair
    output: str
    reason: str


def stored_corrections(folder: Folder) -> list[Pair]:
    """The lines that an adapted model was taught."""
    content = folder.files.get(CORRECTIONS)
    rows = lzma.decompress(content).decode().split("\n")[1:-1] if content else []
    cells = (row.split("\t") for row in rows)
    return [Pair(typed, (standard,), 1, int(line), x) for typed, standard, x, line in cells]


class Corrections:
    """Works on a model in memory, whose `arrays` and `word_rules` are final after `enforce`."""

    def __init__(
        self,
        base: Base,
        manifest: Manifest,
        arrays: Mapping[str, Array],
        word_rules: Sequence[WordRule],
        pairs: Sequence[Pair],
    ) -> None:
        self._base, self._manifest, self.arrays = base, manifest, dict(arrays)
        self._alphabet = Alphabet(**manifest["alphabet"])
        self._script = ScriptTables(arrays["characters"], arrays["compounds"])
        self._competing = list(word_rules)
        self._fixed: dict[str, WordRule] = {}
        self._given = [_on_one_line(pair) for pair in pairs]
        # Of two corrections of one text the commoner holds, or else the later.
        times: Counter[tuple[str, str]] = Counter()
        for pair in self._given:
            times[pair.typed, pair.standards[0]] += pair.times
        by_times = sorted(self._given, key=lambda pair: times[pair.typed, pair.standards[0]])
        earlier = stored_corrections(base.model.folder)
        self._latest = {pair.typed: pair for pair in (*earlier, *by_times)}
        self.lines = list(self._latest.values())
        self._compile()

    @property
    def word_rules(self) -> list[WordRule]:
        return [*self._competing, *self._fixed.values()]

    def enforce(self) -> None:
        self._add_word_rules()
        self._demote_rivals()
        for reach in REACHES:
            before = dict(self._fixed)
            for pair in self._wrong(self.lines):
                self._fixed |= {x.typed: x for x in self._phrases(self._cut(pair), reach)}
            if self._fixed != before:
                self._compile()
        self._drop_unused()

    def failures(self) -> list[Failure]:
        overruled = {
            (x.typed, x.standards[0]): x
            for x in self._given
            if x.standards[0] != self._latest[x.typed].standards[0]
        }
        reasons = [(x, OVERRULED) for x in self._wrong(list(overruled.values()))]
        for pair in self._wrong(self.lines):
            reasons.append((pair, WOULD_SPOIL if _lone_word(self._cut(pair)) else OUT_OF_REACH))
        return [Failure(pair, self.engine.convert(pair.typed), why) for pair, why in reasons]

    def files(self) -> dict[str, bytes]:
        rows = ((x.typed, x.standards[0], x.source, str(x.line)) for x in self.lines)
        table = "".join("\t".join(row) + "\n" for row in (COLUMNS, *rows))
        return {CORRECTIONS: lzma.compress(table.encode(), preset=1)} if self.lines else {}

    def _compile(self) -> None:
        self.arrays |= compile_word_rules(self._competing, self._script.word_key)
        self.arrays = {x: y for x, y in self.arrays.items() if not x.startswith("listed-")}
        if self._fixed:
            self.arrays |= compile_words({}, self._fixed, self._alphabet, self._script, str.encode)
        self.engine = Engine(open_tables(self._manifest, self.arrays))

    def _wrong(self, pairs: Sequence[Pair]) -> list[Pair]:
        convert, alphabet = self.engine.convert, self._alphabet
        return [
            pair
            for pair in pairs
            if (output := convert(pair.typed)) != pair.standards[0]
            if not is_as_corrected(
                pair.standards[0], output, convert(pair.typed, WITHOUT_SENTENCE_CAPITALS), alphabet
            )
        ]

    def _cut(self, pair: Pair) -> list[Piece]:
        return cut_line(self.engine, pair.typed, pair.standards[0], self._alphabet)

    def _displaces_common_word(self, piece: Piece) -> bool:
        return self._base.is_common(self._base.model.convert(piece.typed.lower(), literal=True))

    def _is_one_word(self, text: str) -> bool:
        return word_spans(self._script, text) == [(0, len(text))]

    def _add_word_rules(self) -> None:
        """For the corrected words that are not even among their token's candidates."""
        counts: Counter[tuple[str, str]] = Counter()
        shares: dict[tuple[str, str], float] = {}
        for pieces in map(self._cut, self._wrong(self.lines)):
            for piece in pieces:
                if piece.is_right or not (self._is_one_word(piece.typed) and _fits(piece)):
                    continue
                is_common = self._displaces_common_word(piece)
                if piece.typed != piece.standard and (not is_common or _lone_word(pieces)):
                    words = piece.typed.lower(), self._without_added_capital(piece, True)
                    counts[words] += 1
                    shares[words] = AGAINST_COMMON_WORD if is_common else 1
        made = Counter(rule.typed for rule in self._competing)
        for (typed, standard), count in counts.most_common():
            fold = self._alphabet.fold
            offered = self.engine.segments(typed, PLAIN, lambda segment: segment.tokens(True))
            texts = {fold(x.text) for tokens in offered for t in tokens for x in t.candidates}
            if fold(standard) not in texts and made[typed] < MOST_RULES_FOR_WORD:
                made[typed] += 1
                chance = shares[typed, standard] * count / (count + UNSEEN_SIGHTINGS)
                kind = WordRuleKind.LEARNED
                self._competing.append(WordRule(typed, standard, standard, kind, count, chance))
        self._compile()

    def _demote_rivals(self) -> None:
        """A common word that wins a line of one word becomes less likely as a whole sentence."""
        lone = [x for x in self.lines if len(word_spans(self._script, x.typed)) == 1]
        sentences = LoneSentences(self.arrays)
        for _ in range(DEMOTIONS):
            rivals = set()
            for pair in self._wrong(lone):
                piece = _lone_word(self._cut(pair))
                if piece and piece.output.lower() != piece.standard.lower():
                    form = FORM.unpack(self.engine.form_of(piece.output.lower()))
                    if self._base.is_common(piece.output) and not form["flags"] & layout.RARE_WORD:
                        rivals.add((form["symbols"] & layout.WORD_MASK, "?" in pair.typed))
            if not (rivals and sentences.demote(sorted(rivals))):
                return
            self.arrays |= sentences.arrays
            self._compile()

    def _phrases(self, pieces: list[Piece], reach: int) -> Iterator[WordRule]:
        for run in _runs(pieces, reach, self._is_typed_side):
            typed = "".join(piece.typed for piece in run)
            standard = "".join(piece.standard for piece in run)
            whole = run[0]._replace(typed=typed, standard=standard)
            is_lone = sum(piece.is_word for piece in run) < 2 and " " not in typed
            if not _fits(whole) or (is_lone and any(map(self._displaces_common_word, run))):
                continue
            if typed == standard:
                typed = typed.lower() if self._is_one_word(typed) else typed
                yield WordRule(typed, typed, typed, WordRuleKind.KEPT, 1)
                continue
            standard = self._without_added_capital(whole, self._is_one_word(typed))
            typed = typed.lower() if self._is_one_word(typed) else typed
            yield WordRule(typed, standard, standard, WordRuleKind.FIXED, 1)

    def _is_typed_side(self, piece: Piece) -> bool:
        """Standard letters are never converted, so no phrase has them."""
        alphabet = self._alphabet
        letters = (x for x in piece.typed.lower() if x.isalpha())
        return alphabet.same_script or not any(x in alphabet.standard for x in letters)

    def _without_added_capital(self, piece: Piece, follows_typed_case: bool) -> str:
        """The standard side as it is in mid-sentence."""
        text, first = piece.standard, piece.standard.split()[0]
        if follows_typed_case and piece.typed.isupper() and text.isupper():
            return text
        is_added = piece.gets_capital or (follows_typed_case and piece.typed[0].isupper())
        flags = FORM.unpack(self.engine.form_of(first.lower().rstrip(",.;!")))["flags"]
        is_name = flags & layout.CAPITAL_MASK >= layout.USUALLY_CAPITAL
        is_plain = first[0].lower() in self._alphabet.standard and first[1:] == first[1:].lower()
        return text[0].lower() + text[1:] if is_added and is_plain and not is_name else text

    def _drop_unused(self) -> None:
        """Wider phrases have taken the place of some."""
        if not self._fixed:
            return
        used = {
            form
            for pair in self.lines
            for tokens in self.engine.segments(pair.typed, PLAIN, lambda x: x.tokens(False))
            for token in tokens
            for typed in [pair.typed[token.start : token.end]]
            for form in (typed, typed.lower())
        }
        self._fixed = {typed: rule for typed, rule in self._fixed.items() if typed in used}
        self._compile()


def _on_one_line(pair: Pair) -> Pair:
    """A spreadsheet's cell may hold line ends and TABs."""
    typed, standard = (" ".join(re.split(r"[\t\r\n]+", x)) for x in (pair.typed, pair.standards[0]))
    return pair._replace(typed=typed, standards=(standard,))


def _lone_word(pieces: Sequence[Piece]) -> Piece | None:
    words = [piece for piece in pieces if piece.is_word]
    return words[0] if len(words) == 1 and " " not in words[0].typed else None


def _fits(piece: Piece) -> bool:
    is_short = len(piece.typed) <= layout.MAX_TYPED and len(piece.standard) <= layout.MAX_TEXT
    return is_short and bool(piece.standard.strip())


def _runs(
    pieces: list[Piece], reach: int, is_usable: Callable[[Piece], bool]
) -> Iterator[list[Piece]]:
    """The wrong pieces with `reach` words to either side, in runs that fit a phrase."""
    words = [at for at, piece in enumerate(pieces) if piece.is_word]
    is_taken = [False] * len(pieces)
    for at in (at for at, piece in enumerate(pieces) if not piece.is_right):
        before, after = words[: bisect_left(words, at)], words[bisect_right(words, at) :]
        # At a line's edge, the other side gives what this one lacks.
        near = [at, *before[-reach * (1 + (not after)) :], *after[: reach * (1 + (not before))]]
        is_taken[min(near) : max(near) + 1] = [True] * (max(near) + 1 - min(near))
    runs: list[list[Piece]] = [[]]
    for piece, is_wanted in zip(pieces, is_taken, strict=True):
        run = runs[-1]
        # A phrase that opens a sentence gets a capital, unless all of it stays as typed.
        stays = bool(run) and run[0] is pieces[0] and run[0].standard[:1].islower()
        stays = stays and all(x.typed == x.standard for x in run)
        is_full = sum(len(x.typed) for x in (*run, piece)) > layout.MAX_TYPED
        is_wanted = is_wanted and is_usable(piece)
        if not is_wanted or is_full or (stays and piece.typed != piece.standard):
            runs.append([])
        if (
            is_wanted
            and (runs[-1] or piece.is_word or not piece.is_right)
            and not (piece.typed[0].isspace() and not runs[-1])
        ):
            runs[-1].append(piece)
    for run in runs:
        while run and not run[-1].is_word and (run[-1].is_right or run[-1].typed.isspace()):
            run.pop()
        if not all(piece.is_right for piece in run):
            yield run
