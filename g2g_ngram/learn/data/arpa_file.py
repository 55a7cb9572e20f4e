"""Reads ARPA text, the format that KenLM's lmplz and SRILM write."""

import re
import unicodedata
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.arrays import Floats, Ints, sums_by

MAX_ORDER = 6
MAX_NGRAMS = 30_000_000
COUNT = re.compile(r"ngram +(\d+) *= *(\d+)")
# Other white space, such as a no-break space, can be part of a word.
FIELD = re.compile(r"[^ \t]+")


class Ngrams(NamedTuple):
    """The n-grams of one order."""

    rows: Ints  # a row of word ids for each
    probability: Floats


class Arpa(NamedTuple):
    """Back-off weights are left out: they follow from the probabilities."""

    words: list[str]
    levels: list[Ngrams]

    def unigrams(self) -> Iterator[tuple[str, float]]:
        """Each entry with its probability, but for markers such as `<s>`."""
        for word, probability in zip(self.words, self.levels[0].probability.tolist(), strict=True):
            if not is_marker(word):
                yield word, probability

    def names(self) -> list[str]:
        """The entries that are likelier in mid-sentence with their capitals than without."""
        inside = alone = self.levels[0].probability
        if self.levels[1:]:
            (before, word), chance = self.levels[1].rows.T, self.levels[1].probability
            goes_on = np.array(list(map(_keeps_sentence_open, self.words)))
            inside = sums_by(word, alone[before] * chance * goes_on[before], len(alone))
            # Of an entry that pruning left in no bigram, only its own probability is known.
            inside = np.where(np.bincount(word, minlength=len(alone)), inside, alone)
        usual: dict[str, str] = {}
        for at in np.argsort(-inside, kind="stable")[: np.count_nonzero(inside)].tolist():
            usual.setdefault(self.words[at].lower(), self.words[at])
        # A file that is written in capitals says nothing by them.
        if 2 * sum(map(str.isupper, usual.values())) > sum(not is_marker(x) for x in usual):
            return []
        return [word for word in usual.values() if word[0].isupper()]


def is_marker(word: str) -> bool:
    return word.startswith("<") and word.endswith(">")


def _keeps_sentence_open(entry: str) -> bool:
    """After a stop, a quotation mark or a dash, any word may have a capital."""
    return entry == "," or (entry not in ("<s>", "</s>") and any(map(str.isalnum, entry)))


def read_arpa(path: Path) -> Arpa:
    stripped = enumerate((line.strip(" \t") for line in read_lines(path)), 1)
    lines = ((number, line) for number, line in stripped if line)
    if not any(line == "\\data\\" for _, line in lines):
        raise InputError.at(path, None, "is not ARPA text, which starts with \\data\\")
    counts: list[int] = []
    number, line = _next(path, lines)
    while (stated := COUNT.fullmatch(line)) and int(stated[1]) == len(counts) + 1:
        counts.append(int(stated[2]))
        number, line = _next(path, lines)
    if not counts or not counts[0]:
        raise InputError.at(path, number, "should give the number of words, as in `ngram 1=1000`")
    if len(counts) > MAX_ORDER or sum(counts) > MAX_NGRAMS:
        cause = f"has an order above {MAX_ORDER} or over {MAX_NGRAMS:,} n-grams; see lmplz --prune"
        raise InputError.at(path, None, cause)
    ids: dict[str, int] = {}
    levels = []
    for order, count in enumerate(counts, 1):
        _expect(path, number, line, f"\\{order}-grams:")
        levels.append(_read_level(path, lines, order, count, ids))
        number, line = _next(path, lines)
    _expect(path, number, line, "\\end\\")
    return Arpa([unicodedata.normalize("NFC", word) for word in ids], levels)


def _next(path: Path, lines: Iterator[tuple[int, str]]) -> tuple[int, str]:
    if found := next(lines, None):
        return found
    raise InputError.at(path, None, "ends before \\end\\; it may have been cut short")


def _expect(path: Path, number: int, line: str, heading: str) -> None:
    if line != heading:
        raise InputError.at(path, number, f"should be {heading}, by the counts under \\data\\")


def _read_level(
    path: Path, lines: Iterator[tuple[int, str]], order: int, count: int, ids: dict[str, int]
) -> Ngrams:
    rows, logs = array("i"), array("f")
    for _ in range(count):
        number, line = _next(path, lines)
        fields = FIELD.findall(line)
        if line.startswith("\\"):
            cause = f"comes after {len(logs):,} of the {count:,} {order}-grams under \\data\\"
            raise InputError.at(path, number, cause)
        try:
            log = float(fields[0])
        except ValueError:
            log = np.nan
        if not (log <= 0 and order < len(fields) <= order + 2):
            cause = f"should be a log probability, a {order}-gram and perhaps a back-off weight"
            raise InputError.at(path, number, cause)
        logs.append(log)
        if order == 1 and ids.setdefault(fields[1], len(rows)) != len(rows):
            raise InputError.at(path, number, f"lists {fields[1]!r} a second time")
        try:
            rows.extend([ids[word] for word in fields[1 : order + 1]])
        except KeyError as error:
            raise InputError.at(path, number, f"{error} is not among the 1-grams") from None
    # The floor keeps "never", which is written -99 or -inf, out of divisions by zero.
    probability = 10 ** np.maximum(np.array(logs, float), -30)
    return Ngrams(np.array(rows, np.int32).reshape(-1, order), probability)
