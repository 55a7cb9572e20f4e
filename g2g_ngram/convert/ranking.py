"""N-best lists, and the two simpler rankers of Flores and Radev (2022) beside the whole score."""

import heapq
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter, itemgetter, mul
from typing import TYPE_CHECKING, Literal

from rapidfuzz.distance import DamerauLevenshtein

from g2g_ngram.convert.result import Candidate, Reading, Token
from g2g_ngram.core.engine import Engine, Segment
from g2g_ngram.model.tables import weights_of
from g2g_ngram.schema.options import CAPITALS_ON_SENTENCES, KernelOptions
from g2g_ngram.schema.parts import PARTS
from g2g_ngram.schema.trace import Language, Source, TracedToken, Writing

if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents
    from g2g_ngram.convert.nearest import NearestWords

Rank = Literal["combined", "distance", "likelihood"]

TYPING_PARTS = [at for at, part in enumerate(PARTS) if part.is_typing]
NO_WORDS = (Source.FROM_SPELLING, Source.KEPT_FOREIGN, Source.COPIED)
REMEMBERED_TOKENS = 1 << 17
# After this, a token alone is written as inside a sentence: with a capital only if it is a name.
MID_SENTENCE = "0, "
SENTENCE_START = re.compile(r"(^|[.!?])\W*$")
LOOK_BACK = 16  # characters, for the above
# As plain numbers, since they are tested for every token.
TYPED = int(Language.TYPED_LANGUAGE)
SENTENCE_CAPITAL = 1 << Writing.SENTENCE_CAPITAL
USUAL_CASE = 1 << Writing.USUAL_CASE
SECOND_STRESS = 1 << Writing.SECOND_STRESS

Choices = Sequence[tuple[str, float]]
"""A token's texts with their scores, best first."""


def best_sequences(choices: Sequence[Sequence[Reading]], count: int) -> list[Reading]:
    """The lists' first readings joined, and then the best other ways to take one from each."""
    best: list[tuple[float, tuple[object, str] | None, bool]] = [(0, None, False)]
    for readings in choices:
        # Texts are chained, not joined, so that a long line costs no more than its length.
        longer = (
            (score + x.score, (chain, x.text), pruned or x.pruned)
            for score, chain, pruned in best
            for x in readings
        )
        first = next(longer)
        best = [first, *heapq.nlargest(count - 1, longer, key=lambda entry: entry[0])]
    return [Reading(_joined(chain), score, pruned) for score, chain, pruned in best]


def _joined(chain: object) -> str:
    texts = []
    while isinstance(chain, tuple):
        chain, text = chain
        texts.append(text)
    return "".join(reversed(texts))


class Ranker:
    """Orders each token's words by one measure alone.

    Converting decides what the tokens are and which to leave as typed. The order for each of the
    others depends on that token alone, so it is remembered.
    """

    def __init__(self, engine: Engine, contents: "Contents") -> None:
        self._engine, self._contents = engine, contents
        self._fold = contents.alphabet.fold
        self._channel = itemgetter(*TYPING_PARTS)
        self._weights = self._channel(weights_of(contents.folder.manifest))
        self._choices = lru_cache(REMEMBERED_TOKENS)(self._ranked)

    def readings(self, line: str, rank: Rank, count: int, options: KernelOptions) -> list[Reading]:
        choices: list[list[Reading]] = []
        # Text in which there is no choice is gathered, and goes before the next that has one.
        settled: list[str] = []
        total, done = 0.0, 0
        for tokens in self._engine.segments(line, options, _tokens):
            for token in tokens:
                start, end, output, writing = token.start, token.end, token.output, token.writing
                settled.append(line[done:start])
                done = end
                words = token.language == TYPED and self._choices(
                    line[start:end], rank, count, options
                )
                if not words:
                    settled.append(output)
                    continue
                if writing:
                    words = self._written(
                        words,
                        line,
                        start,
                        output,
                        writing,
                        options.capitals == CAPITALS_ON_SENTENCES,
                    )
                if len(words) == 1:
                    settled.append(words[0][0])
                    total += words[0][1]
                else:
                    before = "".join(settled)
                    choices.append([Reading(before + text, score) for text, score in words])
                    settled.clear()
        last = [Reading("".join(settled) + line[done:], total)]
        return best_sequences([*choices, last], count) if choices else last

    def candidates(
        self, token: Token, rank: Rank, count: int, options: KernelOptions
    ) -> list[Candidate]:
        """For a token that was traced alone, with these options."""
        traced = {word.text: word for word in token.candidates if word.end == token.end}
        words = token.language == "typed" and self._choices(token.typed, rank, count, options)
        if not words:
            return list(token.candidates[:1])
        near = Candidate("", 0, 0, {}, "lexicon", (), (), token.start, token.end)
        return [
            replace(traced[text], score=score, parts={rank: score})
            if text in traced
            else replace(near, text=text, score=score, parts={"distance": score})
            for text, score in words
        ]

    def _written(
        self, words: Choices, line: str, start: int, output: str, writing: int, opens: bool
    ) -> Choices:
        """The words with the capital and the second accent that their place calls for."""
        # A name's own capital hides whether it opens a sentence.
        if writing & SENTENCE_CAPITAL or (
            writing & USUAL_CASE
            and opens
            and SENTENCE_START.search(line, max(start - LOOK_BACK, 0), start)
        ):
            words = [(text[:1].title() + text[1:], score) for text, score in words]
        if writing & SECOND_STRESS:
            words = [(output if self._lacks_accent(x, output) else x, score) for x, score in words]
        if len(words) == 1:
            return words
        distinct: dict[str, float] = {}
        for text, score in words:
            distinct.setdefault(text, score)
        return list(distinct.items())

    def _lacks_accent(self, text: str, output: str) -> bool:
        alike = self._fold(text) == self._fold(output)
        return alike and DamerauLevenshtein.distance(text, output) == 1

    def _ranked(self, typed: str, rank: Rank, count: int, options: KernelOptions) -> Choices:
        line = MID_SENTENCE + typed
        start = len(line) - len(typed)
        found = [
            candidate
            for token in self._engine.segments(line, options, _traced_tokens)[0]
            if token.start == start
            for candidate in token.candidates
            if candidate.end == len(line)
        ]
        # Ties go to the word that the whole score prefers for the token alone.
        found.sort(key=attrgetter("line_score"), reverse=True)
        words = [x for x in found if x.source not in NO_WORDS]
        if not words and self._contents.alphabet.same_script:
            return self._nearest_words(typed, count)
        origin = self._spelt(self._fold(typed)) if rank == "distance" else ""
        scores: dict[str, float] = {}
        for word in words or [x for x in found if x.source == Source.FROM_SPELLING]:
            if (text := word.text) in scores:
                continue
            if rank == "distance":
                scores[text] = float(-DamerauLevenshtein.distance(origin, self._fold(text)))
            else:
                scores[text] = sum(map(mul, self._weights, self._channel(word.values)))
        return tuple(sorted(scores.items(), key=itemgetter(1), reverse=True)[:count])

    @cached_property
    def _spelt(self) -> Callable[[str], str]:
        """Puts a folded token in standard letters, by the commonest rule for each piece."""
        if self._contents.alphabet.same_script:
            return str
        rules = [
            x for x in self._contents.unit_rules if x.typed and x.probability and not x.has_context
        ]
        rules.sort(key=lambda rule: (rule.times, rule.probability))
        # A rule that elides is rare beside its letters' own, but it would win by its length.
        table = {x.typed: x.standard for x in rules if x.standard.strip("'")}
        pieces = re.compile(f"({'|'.join(map(re.escape, sorted(table, key=len, reverse=True)))}|.)")
        return lambda typed: "".join([table.get(x, x) for x in pieces.findall(typed)])

    def _nearest_words(self, typed: str, count: int) -> Choices:
        words, nearest = self._lexicon
        case = str.upper if typed.isupper() else str.capitalize if typed.istitle() else str
        return [(case(words[at]), float(-x)) for x, at in nearest.find(self._fold(typed), count)]

    @cached_property
    def _lexicon(self) -> tuple[list[str], "NearestWords"]:
        from g2g_ngram.convert.nearest import NearestWords

        words = [entry.word for entry in self._contents.lexicon.starting_with("")]
        return words, NearestWords(list(map(self._fold, words)))


def _tokens(segment: Segment) -> list[TracedToken]:
    return segment.tokens(False)


def _traced_tokens(segment: Segment) -> list[TracedToken]:
    return segment.tokens(True)
