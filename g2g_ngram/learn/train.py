"""Training from start to end: which pairs teach, which tune, and the report."""

import os
import zlib
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from g2g_ngram.convert.options import for_kernel
from g2g_ngram.convert.trace import trace_line
from g2g_ngram.errors import InputError
from g2g_ngram.files.folders import replaceable_folder
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.inputs import read_inputs
from g2g_ngram.learn.data.made_pairs import (
    hold_out_sentences,
    made_pairs,
    sampled_words,
    with_slips,
)
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.progress import progress_bars
from g2g_ngram.learn.trainer import Build, Trainer
from g2g_ngram.learn.tuning.budget import fits, shrinking
from g2g_ngram.learn.tuning.weights import word_accuracy
from g2g_ngram.model.folder import write_folder

MOST_TUNED_WORDS = 8_000
# With few pairs one held-out part is too small to tune on, so each part is held out in turn.
FEW_WORDS = 3_000
PARTS = 4
LEAST_HELD_OUT = 20  # pairs in all, for holding any out
CONFIDENT = 0.9
MADE_WORDS = 4_000  # that a mapping types, for want of pairs


def train(
    recipe: Recipe, output: str | os.PathLike[str], *, progress: bool = False
) -> dict[str, Any]:
    """Trains a model into the folder `output`, and returns its manifest."""
    replaceable_folder(output)
    with progress_bars(progress) as bars:
        trainer = Trainer(read_inputs(recipe, bars), bars)
        inputs = trainer.inputs
        for inputs.recipe in shrinking(recipe):
            census, language = trainer.language(inputs.pairs)
            teaching = inputs.pairs or made_pairs(
                inputs, trainer.alphabet, sampled_words(inputs, MADE_WORDS), seed=1
            )
            build = trainer.build(teaching, census, language)
            if not recipe.size or fits(build.files(), recipe.size):
                break
        try:
            build.engine()
        except (ValueError, OverflowError) as error:
            raise InputError(f"the recipe's settings make no model: {error}") from None
        if inputs.dev:
            tuned_on, trials = "dev pairs", [(build, _at_most(inputs.dev))]
        elif len(inputs.pairs) < LEAST_HELD_OUT and inputs.mapping.weights:
            tuned_on, trials = "text typed by the mapping", [_made_trial(trainer, build, teaching)]
        else:
            tuned_on, trials = "held-out pairs", list(_held_out(trainer))
        tuned = trainer.tune(trials) if trials else {}
        build.manifest |= tuned
        if guessed := list(_confident_pairs(build, inputs.unlabelled)):
            build = trainer.build([*inputs.pairs, *guessed], census, language)
            build.manifest |= tuned
            if inputs.dev:
                trials = [(build, trials[0][1])]
                build.manifest |= trainer.tune(trials)
        if trials:
            figures = word_accuracy([(trial.engine(), pairs) for trial, pairs in trials])
            build.manifest["tuning"] = {"on": tuned_on, **figures}
        return write_folder(output, build.manifest, build.files())


def _words(pairs: Sequence[Pair]) -> int:
    return sum(pair.typed.count(" ") + 1 for pair in pairs)


def _at_most(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """An even sample. Where there are many lone words and many lines, neither drowns the other."""
    kinds = [[pair for pair in pairs if (" " in pair.typed) == is_line] for is_line in (0, 1)]
    if min(map(_words, kinds)) < FEW_WORDS:
        kinds = [list(pairs)]
    most = MOST_TUNED_WORDS // len(kinds)
    return [pair for kind in kinds for pair in kind[:: _words(kind) // (most + 1) + 1]]


def _made_trial(
    trainer: Trainer, build: Build, teaching: Sequence[Pair]
) -> tuple[Build, Sequence[Pair]]:
    """Typed sentences with a model that has not seen them, or with no corpus, typed words."""
    inputs = trainer.inputs
    rest, lines = hold_out_sentences(inputs, MADE_WORDS)
    if lines:
        blind = copy(trainer)
        blind.inputs = rest
        build = blind.build(teaching, *blind.language(inputs.pairs))
    lines = lines or sampled_words(inputs, MADE_WORDS)
    return build, with_slips(made_pairs(inputs, trainer.alphabet, lines, seed=2))


def _held_out(trainer: Trainer) -> Iterator[tuple[Build, Sequence[Pair]]]:
    """Models that lack a part of the pairs, each with that part."""
    pairs = trainer.inputs.pairs
    if len(pairs) < LEAST_HELD_OUT:
        return
    words = _words(pairs)
    parts = PARTS if words < FEW_WORDS else max(PARTS, words // FEW_WORDS)
    # All spellings of a word are held out together, or the tuner would think every word known.
    places = [zlib.crc32(pair.standards[0].encode()) % parts for pair in pairs]
    # If the language is known from elsewhere, one model of it, without any pair, serves all parts.
    inputs = trainer.inputs
    is_known = inputs.corpora or inputs.frequencies or inputs.dictionary
    shared = trainer.language([]) if is_known and words < FEW_WORDS else None
    for part in range(parts if words < FEW_WORDS else 1):
        held = [pair for pair, place in zip(pairs, places, strict=True) if place == part]
        rest = [pair for pair, place in zip(pairs, places, strict=True) if place != part]
        if held and rest:
            yield trainer.build(rest, *(shared or trainer.language(rest))), held


def _confident_pairs(build: Build, lines: Sequence[str]) -> Iterator[Pair]:
    """Unlabelled lines, cut down to the words that the model is sure of."""
    engine, literal = build.engine(), for_kernel({"literal": True})
    for line in lines:
        sure = [
            token
            for token in trace_line(engine, line, literal, []).tokens
            if token.language == "typed" and token.confidence >= CONFIDENT
            if " " not in token.typed + token.output
        ]
        if sure:
            typed, output = (
                " ".join(x) for x in zip(*((t.typed, t.output) for t in sure), strict=True)
            )
            yield Pair(typed, (output,), 1, 0)
