"""Makes the corrected lines come out as corrected, where mixing them in was not enough.

Each remedy reaches no further than it must. A spelling that the rules cannot give becomes a rule
for the whole word, which still competes. What is wrong after that is fixed together with its
neighbours, as a phrase. A line's first word, where no phrase can hold it, wins
because the wrong opening is made less likely.
"""

import lzma
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from g2g_ngram.core.engine import Engine
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.core.text.words import word_spans
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.openings import Opening, Openings
from g2g_ngram.learn.adapt.phrases import stretches
from g2g_ngram.learn.adapt.pieces import (
    WITHOUT_SENTENCE_CAPITALS,
    Piece,
    cut_line,
    is_as_corrected,
)
from g2g_ngram.learn.rules.channel import MOST_RULES_FOR_WORD, UNSEEN_SIGHTINGS
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.folder import Array, Folder, Manifest
from g2g_ngram.model.listed_words import compile_fixed
from g2g_ngram.model.tables import open_tables
from g2g_ngram.model.word_rules import WordRule, compile_word_rules
from g2g_ngram.schema import layout
from g2g_ngram.schema.options import PLAIN
from g2g_ngram.schema.records import FORM, WordRuleKind

CORRECTIONS = "corrections.tsv.xz"
COLUMNS = ("typed", "standard", "source", "line")
FIXING = (WordRuleKind.FIXED, WordRuleKind.KEPT)
# How many words to either side a phrase takes in, round after round.
REACHES = (1, 1, 2, 2), (4, 8, 8)
DEMOTIONS = 12
AGAINST_COMMON_WORD = 0.02  # of the probability that a rule for the whole word would else have
OVERRULED = "another line corrects the same text differently"
WOULD_SPOIL = "it would change a common word everywhere; correct it inside a line"
OUT_OF_REACH = "it changes what is never converted, or keeps the line's first word as typed"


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
        # Each of the two may set the other's words in a new context.
        for reaches in REACHES:
            self._demote_openings()
            for reach in reaches:
                self._add_phrases(reach)
        self._drop_unused()

    def failures(self) -> list[Failure]:
        overruled = {
            (x.typed, x.standards[0]): x
            for x in self._given
            if x.standards[0] != self._latest[x.typed].standards[0]
        }
        reasons = [(x, OVERRULED) for x in self._wrong(list(overruled.values()))]
        for pair in self._wrong_lines():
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
            self.arrays |= compile_fixed(self._fixed, self._script)
        self.engine = Engine(open_tables(self._manifest, self.arrays))
        self._still_wrong: list[Pair] | None = None

    def _wrong_lines(self) -> list[Pair]:
        if self._still_wrong is None:
            self._still_wrong = self._wrong(self.lines)
        return self._still_wrong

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
        for pieces in map(self._cut, self._wrong_lines()):
            for piece in pieces:
                if piece.is_right or not (self._is_one_word(piece.typed) and _fits(piece)):
                    continue
                if not all(map(self._is_one_word, piece.standard.split(" "))):
                    continue
                is_common = self._displaces_common_word(piece)
                if not piece.stays and (not is_common or _lone_word(pieces)):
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

    def _add_phrases(self, reach: int) -> None:
        cuts = map(self._cut, self._wrong_lines())
        found = {x.typed: x for pieces in cuts for x in self._phrases(pieces, reach)}
        if not found.items() <= self._fixed.items():
            self._fixed |= found
            self._compile()

    def _demote_openings(self) -> None:
        """Step by step, until each line's first word is right. What does not help is undone."""
        # Those of one word that are right are watched too, as another's step may undo them.
        is_lone = {x: len(word_spans(self._script, x.typed)) == 1 for x in self.lines}
        lines = [x for x in self.lines if is_lone[x]]
        alike = (x for x in self._wrong_lines() if x.typed[:1] == x.standards[0][:1])
        lines += [x for x in alike if not is_lone[x] and self._wrong_opening(x)]
        openings, steps = Openings(self.arrays), Counter[tuple[str, Opening]]()

        def apply(hopeless: Container[str]) -> None:
            kept = Counter[Opening]()
            for (typed, opening), count in steps.items():
                kept[opening] = max(kept[opening], count * (typed not in hopeless))
            self.arrays |= openings.demoted(kept)
            self._compile()

        for _ in range(DEMOTIONS):
            wrong = {x.typed: y for x in self._wrong(lines) if (y := self._wrong_opening(x))}
            if not wrong:
                return
            steps.update(wrong.items())
            apply(())
        apply({x.typed for x in self._wrong(lines) if not self._cut(x)[0].is_right})

    def _wrong_opening(self, pair: Pair) -> Opening | None:
        """The tokens that open the output, if its first word is wrong and no phrase can help."""
        pieces = [x for x in self._cut(pair) if not x.typed.isspace()]
        first, after = pieces[0], "".join(x.standard for x in pieces[1:2]).strip()
        if first.output.lower() == first.standard.lower() or not self._has_token(first.output):
            return None
        if not (first.stays or _lone_word(pieces)):
            return None
        if after[:1].isalpha():
            is_standard = after[0].lower() in self._alphabet.standard
            second = self._token(after.split()[0]) if is_standard else layout.FOREIGN_FORM
        elif pieces[1:] and pieces[1].typed.startswith("?"):
            second = layout.QUESTION_FORM
        else:
            second = layout.PAUSE_FORM if after.startswith(",") else layout.END_FORM
        return self._token(first.output), second

    def _form(self, word: str) -> dict[str, int]:
        return FORM.unpack(self.engine.form_of(word.lower()))

    def _token(self, word: str) -> int:
        return self._form(word)["symbols"] & layout.WORD_MASK

    def _has_token(self, word: str) -> bool:
        """Whether the word model knows the word itself, and not only its ending."""
        is_rare = self._form(word)["flags"] & layout.RARE_WORD
        return self._token(word) >= layout.MARKER_FORMS and not is_rare

    def _phrases(self, pieces: list[Piece], reach: int) -> Iterator[WordRule]:
        for run in stretches(pieces, reach, self._alphabet):
            typed = "".join(piece.typed for piece in run)
            standard = "".join(piece.standard for piece in run)
            whole = run[0]._replace(typed=typed, standard=standard)
            is_lone = sum(piece.is_word for piece in run) < 2 and " " not in typed
            if not _fits(whole) or (is_lone and any(map(self._displaces_common_word, run))):
                continue
            # A rule for one word holds in any case, and one for a phrase only as it was typed.
            is_one_word = self._is_one_word(typed)
            key = typed.lower() if is_one_word else typed
            if whole.stays:
                yield WordRule(key, key, key, WordRuleKind.KEPT, 1)
            else:
                standard = self._without_added_capital(whole, is_one_word)
                yield WordRule(key, standard, standard, WordRuleKind.FIXED, 1)

    def _without_added_capital(self, piece: Piece, follows_typed_case: bool) -> str:
        """The standard side as it is in mid-sentence."""
        text, first = piece.standard, piece.standard.split()[0]
        if follows_typed_case and piece.typed.isupper() and text.isupper():
            return text
        is_added = piece.gets_capital or (follows_typed_case and piece.typed[0].isupper())
        flags = self._form(first.rstrip(",.;!"))["flags"]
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
