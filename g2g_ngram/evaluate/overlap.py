"""BLEU and chrF as sacrebleu defines them by default. The tests compare the two."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from operator import add

import numpy as np

from g2g_ngram.core.measure.cutting import cut_words
from g2g_ngram.core.measure.overlap import shared_ngrams
from g2g_ngram.evaluate.pieces import WORDS_REMEMBERED

WORD_ORDERS, CHARACTER_ORDERS = 4, 6
RECALL_WEIGHT = 2**2
# The tokenizer of mteval-v13a.
ENTITIES = (("<skipped>", ""), ("&quot;", '"'), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"))
CUTS = (
    (re.compile(r"[{-~\[-`!-&(-+:-@/]"), lambda x: f" {x[0]} "),
    (re.compile(r"([^0-9])([.,])"), lambda x: f"{x[1]} {x[2]} "),
    (re.compile(r"([.,])([^0-9])"), lambda x: f" {x[1]} {x[2]}"),
    (re.compile(r"([0-9])-"), lambda x: f"{x[1]} - "),
)


def bleu(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    shared, lengths, wanted_length = [0] * WORD_ORDERS, [], 0
    for output, texts in zip(outputs, references, strict=True):
        found = _tokens(output)
        wanted = [found if text == output else _tokens(text) for text in texts]
        shared = list(map(add, shared, shared_ngrams(found, wanted, WORD_ORDERS)))
        lengths.append(len(found))
        wanted_length += min([(abs(len(x) - len(found)), len(x)) for x in wanted])[1]
    totals = _ngram_counts(lengths, WORD_ORDERS).sum(axis=0).tolist()
    if not any(shared) or not all(totals):
        return 0.0
    # Each order with no match counts for half as much as the one before.
    halves = (0.5**n for n in count(1))
    logs = [math.log((x or next(halves)) / total) for x, total in zip(shared, totals, strict=True)]
    return 100 * math.exp(min(1 - wanted_length / sum(lengths), 0) + sum(logs) / WORD_ORDERS)


def chrf(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Each line counts with the reference that suits it best."""
    matches: list[int] = []
    found_lengths, wanted_lengths = [], []
    for output, texts in zip(outputs, references, strict=True):
        found = "".join(output.split())
        for text in texts:
            wanted = found if text == output else "".join(text.split())
            matches += shared_ngrams(found, [wanted], CHARACTER_ORDERS)
            found_lengths.append(len(found))
            wanted_lengths.append(len(wanted))
    in_references = _ngram_counts(wanted_lengths, CHARACTER_ORDERS)
    in_outputs = _ngram_counts(found_lengths, CHARACTER_ORDERS) * (in_references > 0)
    counts = np.stack([in_outputs, in_references, np.reshape(matches, in_outputs.shape)])
    sizes = np.array(list(map(len, references)))
    if sizes.max() > 1:
        by_line_and_score = np.lexsort((-_f_score(counts), np.arange(len(sizes)).repeat(sizes)))
        counts = counts[:, by_line_and_score[sizes.cumsum() - sizes]]
    return float(_f_score(counts.sum(axis=1, keepdims=True))[0])


def _tokens(text: str) -> list[str]:
    return cut_words(text.rstrip().replace("-\n", "").split(), _word_tokens)


@lru_cache(WORDS_REMEMBERED)
def _word_tokens(word: str) -> list[str]:
    if word[:-1].isalnum() and word[-1] in ".,!?;:":  # Most are such.
        return [word[:-1], word[-1]]
    for entity, character in ENTITIES:
        word = word.replace(entity, character)
    word = f" {word} "
    for pattern, spaced in CUTS:
        word = pattern.sub(spaced, word)
    return word.split()


def _ngram_counts(lengths: Sequence[int], orders: int) -> np.ndarray:
    counts: np.ndarray = np.maximum(np.array(lengths)[:, None] - np.arange(orders), 0)
    return counts


def _f_score(counts: np.ndarray) -> np.ndarray:
    """From the n-grams of the output, of the reference and of both, by line and order."""
    orders = np.maximum((counts[0] > 0).sum(axis=1), 1)
    precision, recall = (counts[2] / np.maximum(counts[:2], 1)).sum(axis=2) / orders
    mean = RECALL_WEIGHT * precision + recall
    scores: np.ndarray = 100 * (1 + RECALL_WEIGHT) * precision * recall / (mean + (mean == 0))
    return scores
