"""Pairs made from a mapping and standard text, for a language that has no real ones."""

import random
import re
from collections import Counter
from collections.abc import Container, Sequence

import numpy as np

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.inputs import Counts, StandardData
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.lm.kneser_ney import START
from g2g_ngram.learn.synthesize import FULL_NOISE, Typist
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rules import MADE_SOURCE
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.schema.layout import MARKERS

# Within one script, a writer may have some of the standard letters on the keyboard.
SAME_SCRIPT_NOISES = (100, 100, 100, 70, 40)
MADE_WORDS = 4_000  # that a mapping types, for want of pairs
CONTEXT_WORDS = 20_000  # that it types if it has contexts
REAL_WORD_WORTH = 10  # made ones
MOST_TYPINGS = 5  # of each word of a small lexicon
LARGEST_HELD_OUT_SHARE = 0.2
TYPO_SHARE = LOST_SPACE_SHARE = 0.02  # of words
FUSED_SHARE = 0.2  # of the spaces beside a clitic
RARE_LOST_SPACE_SHARE = 0.003
WORD = re.compile(r"'?[^\W\d_]+['.]?")
LINE_WORDS = range(2, 40)
MARKS = {"<number>": "1", "<pause>": ","}


def made_pairs(mapping: Mapping, alphabet: Alphabet, lines: list[str], seed: int) -> list[Pair]:
    noises = SAME_SCRIPT_NOISES if alphabet.same_script else (FULL_NOISE,)
    rows = [
        row.split("\t")
        for part, noise in enumerate(noises)
        for row in Typist.of_mapping(mapping, alphabet, noise=noise, seed=[seed, part])
        .pairs("\n".join(lines[part :: len(noises)]))
        .splitlines()
    ]
    return [Pair(typed, (standard,), 1, 0, MADE_SOURCE) for typed, standard in rows]


def context_pairs(
    mapping: Mapping, alphabet: Alphabet, data: StandardData, real: Sequence[Pair]
) -> list[Pair]:
    """Enough typed words to show the mapping's contexts. They give way as real pairs come."""
    real_words = sum(len(pair.typed.split()) for pair in real)
    wanted = CONTEXT_WORDS * CONTEXT_WORDS // (CONTEXT_WORDS + REAL_WORD_WORTH * real_words)
    words = sampled_words(data, wanted)
    typings = min(wanted // max(len(words), 1), MOST_TYPINGS)
    return made_pairs(mapping, alphabet, words * typings, seed=4)


def kept_pairs(foreign: Sequence[Counts], most: int) -> list[Pair]:
    """Foreign words as their own answers, or tuning would conclude that none is ever kept."""
    words = sampled_words(StandardData(MARKERS, (), frozenset(), foreign, None), most)
    return [Pair(word, (word,), 1, 0, MADE_SOURCE) for word in words]


def typed_lines(
    mapping: Mapping, alphabet: Alphabet, orthography: Orthography, lines: Sequence[str], seed: int
) -> list[Pair]:
    """Real sentences as people might type them: in any style, with slips, mostly in small letters.

    A line is left out if it is long, or if its own spelling is careless.
    """

    def is_careful(line: str) -> bool:
        words = WORD.findall(line)
        standard = (x.lower() for x in words if x[-1] in alphabet.standard and x[-1] != ".")
        return (
            len(words) in LINE_WORDS
            and 2 * sum(map(str.isupper, words)) < len(words)
            and all(
                orthography.is_well_formed(orthography.without_second_stress(x)) for x in standard
            )
        )

    careful = filter(is_careful, map(orthography.prepare, lines))
    pairs = with_slips(made_pairs(mapping, alphabet, list(careful), seed), RARE_LOST_SPACE_SHARE)
    return [x._replace(typed=x.typed.lower()) if at % 2 else x for at, x in enumerate(pairs)]


def with_slips(
    pairs: list[Pair], lost_spaces: float = LOST_SPACE_SHARE, clitics: Container[str] = ()
) -> list[Pair]:
    """Adds typos and lost spaces, or tuning would conclude that people never make any."""
    generator = random.Random(0)

    def slipped(word: str) -> str:
        if len(word) < 4 or generator.random() > TYPO_SHARE:
            return word
        at, other = generator.randrange(len(word) - 1), generator.choice(word)
        one, two = word[at], word[at + 1]
        slips = two, other + two, one + other + two, two + one
        return word[:at] + generator.choice(slips) + word[at + 2 :]

    def typed(pair: Pair) -> str:
        words, standard = pair.typed.split(), pair.standards[0].split()
        shares = [lost_spaces] * len(words)
        for at, word in enumerate(standard if len(standard) == len(words) else ()):
            if word in clitics:
                shares[at] = shares[at - 1] = FUSED_SHARE
        spaced = zip(words, shares, strict=True)
        return "".join(slipped(x) + " " * (generator.random() > y) for x, y in spaced).rstrip()

    return [pair._replace(typed=typed(pair)) for pair in pairs]


def sampled_words(data: StandardData, most: int) -> list[str]:
    """Different words of the corpora and lexicons, drawn by how common they are."""
    words, weights = list(data.words), np.zeros(len(data.words))
    for text, weight in data.corpora:
        weights += weight * np.bincount(text, minlength=len(words)) / len(text)
    weights[: len(MARKERS)] = 0
    uncounted = Counts(dict.fromkeys(sorted(data.dictionary), 1.0), 1)
    lists: list[Counts] = [*data.frequencies, uncounted]
    for counts, weight in lists:
        words += counts
        shares = np.fromiter(counts.values(), float) / (sum(counts.values()) or 1)
        weights = np.append(weights, weight * shares)
    lots = np.random.default_rng(0).exponential(size=len(words)) / np.maximum(weights, 1e-300)
    drawn = np.argsort(lots, kind="stable")[: min(most, np.count_nonzero(weights))]
    return list(dict.fromkeys(words[at] for at in drawn.tolist()))


def hold_out_sentences(data: StandardData, most_words: int) -> tuple[StandardData, list[str]]:
    """The data without some sentences of the corpora, and those sentences."""
    words = [MARKS.get(word, "") if word in MARKERS else word for word in data.words]
    total = sum(weight for _, weight in data.corpora)
    corpora, lines = [], []
    for text, weight in data.corpora:
        share = min(most_words * weight / total / len(text), LARGEST_HELD_OUT_SHARE)
        is_held = np.cumsum(text == START) % round(1 / share) == 0
        corpora.append((text[~is_held], weight))
        held = text[is_held]
        for sentence in np.split(held, np.flatnonzero(held == START))[1:]:
            lines.append(" ".join(words[at] for at in sentence.tolist()))
    # A list that was counted from the corpus would give away the words that only they have.
    is_left = np.zeros(len(words), bool)
    for text, _ in corpora:
        is_left[text] = True
    ids = {word: index for index, word in enumerate(data.words)}
    lost = Counter(word for line in lines for word in line.split())
    lost = Counter({x: n for x, n in lost.items() if not is_left[ids.get(x, START)]})
    frequencies = [
        Counts({x: n for x, n in counts.items() if n != lost.get(x)} or counts, weight)
        for counts, weight in data.frequencies
    ]
    return data._replace(corpora=corpora, frequencies=frequencies), lines
