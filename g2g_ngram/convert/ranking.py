"""N-best lists, and the two simpler rankers of Flores and Radev (2022) beside the whole score."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from g2g_ngram.convert.result import Candidate, Reading, Result, Token

if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents

Rank = Literal["combined", "distance", "likelihood"]

CHANNEL_PARTS = (
    *("rules", "sequence", "word_rule_probability", "word_rule", "uncovered_letter"),
    *("extra_letter", "missing_letter", "wrong_letter", "swapped_letters", "split", "join"),
)


def best_sequences(choices: Sequence[Sequence[Reading]], count: int) -> list[Reading]:
    """The best ways to take one reading from each list, with their texts joined."""
    best: list[tuple[float, tuple[object, str] | None]] = [(0, None)]
    for readings in choices:
        # Texts are chained, not joined, so that a long line costs no more than its length.
        longer = ((score + r.score, (chain, r.text)) for score, chain in best for r in readings)
        best = list(heapq.nlargest(count, longer, key=lambda entry: entry[0]))
    return [Reading(_joined(chain), score) for score, chain in best]


def _joined(chain: object) -> str:
    texts = []
    while isinstance(chain, tuple):
        chain, text = chain
        texts.append(text)
    return "".join(reversed(texts))


def reranked(token: Token, rank: Rank, count: int, contents: "Contents") -> list[Candidate]:
    """The token's lexicon words, by one measure alone.

    If the rules reach no word, the nearest words by Damerau-Levenshtein distance stand in.
    Across scripts the distance is taken from the token as the rules spell it.
    """
    own = [candidate for candidate in token.candidates if candidate.end == token.end]
    if own[0].source == "copied":
        return own
    fold = contents.alphabet.fold
    spelt = next((candidate.text for candidate in own if candidate.rules), token.typed)
    origin = fold(token.typed if contents.alphabet.same_script else spelt)
    words = [candidate for candidate in own if candidate.source not in ("unknown", "foreign")]
    if not words:
        rank = "distance"
        nearest = process.extract(
            origin, contents.folded_words, scorer=DamerauLevenshtein.distance, limit=count
        )
        words = [
            Candidate(word, 0, 0, {}, "lexicon", (), (), token.start, token.end)
            for _, _, word in nearest
        ]

    def rescored(word: Candidate) -> Candidate:
        if rank == "distance":
            score = -float(DamerauLevenshtein.distance(origin, fold(word.text)))
        else:
            score = math.fsum(word.parts.get(name, 0) for name in CHANNEL_PARTS)
        return replace(word, score=score, parts={rank: score})

    return sorted(map(rescored, words), key=lambda word: -word.score)[:count] or own


def reranked_readings(
    result: Result, rank: Rank, count: int, contents: "Contents"
) -> list[Reading]:
    choices, end = [], 0
    for token in result.tokens:
        gap = result.typed[end : token.start]
        ranked = reranked(token, rank, count, contents)
        choices.append([Reading(gap + word.text, word.score) for word in ranked])
        end = token.end
    return best_sequences([*choices, [Reading(result.typed[end:], 0)]], count)
