"""Prints how often the likeliest spellings of a word hold the one that was really typed.

    python benchmarks/spellings.py PAIRS [--model DIR]

A word counts if its line has as many typed words as standard ones, it is in standard letters, and
it was typed in none of them. Case and the punctuation around it are left out; typos stay in.
"""

import argparse
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from workload import print_header, print_row

import g2g_ngram
from g2g_ngram.files.tables import read_pairs
from g2g_ngram.learn.synthesize import Typist

RANKS = (1, 3, 5, 10, 20, 100)
SAMPLES = 300
TIMED_WORDS = 20_000


def word_pairs(model: g2g_ngram.Model, path: str) -> Iterator[tuple[str, str]]:
    letters = set(model.contents.alphabet.standard) - set(".,")
    for pair in read_pairs(path):
        typed, standard = pair.typed.lower().split(), pair.standards[0].lower().split()
        if len(typed) == len(standard):
            for one, other in zip(map(bare, typed), map(bare, standard), strict=True):
                if one and other and set(other) <= letters and letters.isdisjoint(one):
                    yield one, other


def bare(word: str) -> str:
    return word.strip("".join(x for x in word if unicodedata.category(x)[0] in "PS"))


def sampled(model: g2g_ngram.Model, words: Sequence[str]) -> dict[str, list[str]]:
    typed = Typist.of_model(model).type("".join(f"{word}\n" * SAMPLES for word in words))
    lines = iter(typed.split("\n"))
    counts = {word: Counter(next(lines) for _ in range(SAMPLES)) for word in words}
    return {word: [text for text, _ in seen.most_common()] for word, seen in counts.items()}


def print_shares(name: str, pairs: Sequence[tuple[str, str]], lists: dict[str, list[str]]) -> None:
    hits = (sum(typed in lists[word][:k] for typed, word in pairs) for k in RANKS)
    print_row(name, *(f"{100 * count / len(pairs):.2f}" for count in hits))


def words_a_second(call: Callable[[str], object], words: Sequence[str]) -> float:
    start = time.process_time()
    for word in words:
        call(word)
    return len(words) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs")
    parser.add_argument("--model")
    given = parser.parse_args()
    model = g2g_ngram.load(given.model)
    pairs = list(word_pairs(model, given.pairs))
    words = sorted({word for _, word in pairs})
    exact = {word: [x.text for x in model.spellings(word, max(RANKS))] for word in words}
    print_header(f"% of {len(pairs):,} words", *(f"Top {k}" for k in RANKS))
    print_shares("`spellings`", pairs, exact)
    print_shares(f"The commonest of {SAMPLES} samples", pairs, sampled(model, words))
    print_shares("`spellings`, each distinct pair once", sorted(set(pairs)), exact)
    many = [word for word in model.contents.vocabulary if word.isalpha()][-TIMED_WORDS:]
    rate = words_a_second(g2g_ngram.load(given.model).spellings, many)
    print(f"\nTop 5 of {len(many):,} different words: {rate:,.0f} words a second of CPU time")


if __name__ == "__main__":
    main()
