"""Chooses what the weights are tuned on: pairs, each with a model that has not seen them."""

import zlib
from collections.abc import Iterator, Sequence

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.distinct import distinct_pairs
from g2g_ngram.learn.made_pairs import (
    MADE_WORDS,
    hold_out_sentences,
    kept_pairs,
    made_pairs,
    sampled_words,
    typed_lines,
    with_slips,
)
from g2g_ngram.learn.trainer import Build, Trainer
from g2g_ngram.learn.tuning.weights import Trial

MOST_TUNED_WORDS = 8_000
MADE_WEIGHT = 0.25  # of a line that the mapping typed, beside 1 for a real one
FOREIGN_SHARE = 0.05  # of made words, where there is a list of foreign ones
# With few pairs one held-out part is too small to tune on, so each part is held out in turn.
FEW_WORDS = 3_000
PARTS = 4
STEM = 5  # letters
LEAST_HELD_OUT = 20  # different pairs in all, for holding any out
LEAST_TO_REFIT = 1_000  # words of pairs; fewer only spoil weights that fit real typing already


def choose_trials(
    trainer: Trainer, build: Build, teaching: Sequence[Pair]
) -> tuple[str, list[Trial]]:
    """What the report calls the trials, and the trials. `build` has learned from `teaching`."""
    inputs = trainer.inputs
    if inputs.dev:
        return "dev pairs", [build.trial(_at_most(inputs.dev)), *_corpus_trials(trainer, build)]
    distinct = distinct_pairs(inputs.pairs)
    if trainer.recipe.fitted_weights and _words(distinct) < LEAST_TO_REFIT:
        return "nothing", []
    if len(distinct) >= LEAST_HELD_OUT:
        return "held-out pairs", list(_held_out(trainer))
    if inputs.mapping.weights:
        return "text typed by the mapping", [_made_trial(trainer, build, teaching)]
    return "nothing", []


def _words(pairs: Sequence[Pair]) -> int:
    return sum(pair.typed.count(" ") + 1 for pair in pairs)


def _at_most(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """An even sample. Where there are many lone words and many lines, neither drowns the other."""
    kinds = [[pair for pair in pairs if (" " in pair.typed) == is_line] for is_line in (0, 1)]
    if min(map(_words, kinds)) < FEW_WORDS:
        kinds = [list(pairs)]
    most = MOST_TUNED_WORDS // len(kinds)
    return [pair for kind in kinds for pair in kind[:: _words(kind) // (most + 1) + 1]]


def _corpus_trials(trainer: Trainer, build: Build) -> Iterator[Trial]:
    """The corpora's held-out lines, typed by the mapping. They have what a small dev set lacks."""
    inputs, orthography = trainer.inputs, trainer.recipe.orthography
    for lines in inputs.standard.held_out if inputs.mapping.weights else ():
        if pairs := typed_lines(inputs.mapping, trainer.alphabet, orthography, lines, seed=3):
            yield build.trial(_at_most(pairs))._replace(weight=MADE_WEIGHT)


def _made_trial(trainer: Trainer, build: Build, teaching: Sequence[Pair]) -> Trial:
    """Typed sentences with a model that has not seen them, or with no corpus, typed words."""
    inputs = trainer.inputs
    rest, lines = hold_out_sentences(inputs.standard, MADE_WORDS)
    if lines:
        blind = trainer._replace(inputs=inputs._replace(standard=rest))
        build = blind.build(teaching, blind.language(inputs.pairs))
    lines = lines or sampled_words(inputs.standard, MADE_WORDS)
    pairs = made_pairs(inputs.mapping, trainer.alphabet, lines, seed=2)
    kept = kept_pairs([*inputs.foreign, *inputs.borrowed], round(FOREIGN_SHARE * _words(pairs)))
    return build.trial([*with_slips(pairs, clitics=trainer.recipe.clitics), *kept])


def _held_out(trainer: Trainer) -> Iterator[Trial]:
    """Models that lack a part of the pairs, each with that part."""
    pairs, data = trainer.inputs.pairs, trainer.inputs.standard
    words = _words(distinct_pairs(pairs))
    parts = PARTS if words < FEW_WORDS else max(PARTS, words // MOST_TUNED_WORDS)
    # Words of one stem are held out together, or the tuner would think every word nearly known.
    places = [zlib.crc32(pair.standards[0][:STEM].encode()) % parts for pair in pairs]
    # Beside a corpus the pairs add little, so one model of the language serves all parts.
    shared = trainer.language([]) if data.corpora and words < FEW_WORDS else None
    for part in range(parts if words < FEW_WORDS else 1):
        held = [pair for pair, place in zip(pairs, places, strict=True) if place == part]
        rest = [pair for pair, place in zip(pairs, places, strict=True) if place != part]
        if held and rest:
            build = trainer.build(rest, shared or trainer.language(rest))
            yield build.trial(distinct_pairs(held))
