"""Training from start to end."""

import os
from collections.abc import Iterator, Sequence

from g2g_ngram.convert.options import for_kernel
from g2g_ngram.convert.trace import trace_line
from g2g_ngram.errors import InputError
from g2g_ngram.files.output import replaceable_folder
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.inputs import read_inputs
from g2g_ngram.learn.data.letters import choose_alphabet
from g2g_ngram.learn.data.made_pairs import MADE_WORDS, made_pairs, sampled_words
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.progress import Progress, progress_bars
from g2g_ngram.learn.trainer import Build, Trainer
from g2g_ngram.learn.trials import choose_trials
from g2g_ngram.learn.tuning.budget import fits, shrinking
from g2g_ngram.learn.tuning.weights import tune, word_accuracy
from g2g_ngram.model.folder import Manifest, write_folder

CONFIDENT = 0.9


def train(recipe: Recipe, output: str | os.PathLike[str], *, progress: bool = False) -> Manifest:
    """Trains a model into the folder `output`, and returns its manifest."""
    replaceable_folder(output)
    with progress_bars(progress) as bars:
        build = _trained(recipe, bars)
    return write_folder(output, build.manifest, build.files())


def _trained(recipe: Recipe, progress: Progress) -> Build:
    inputs = read_inputs(recipe, progress)
    alphabet = choose_alphabet(
        inputs.pairs, inputs.dev, inputs.mapping, inputs.standard, inputs.symbols, recipe
    )
    teaching = inputs.pairs or made_pairs(
        inputs.mapping, alphabet, sampled_words(inputs.standard, MADE_WORDS), seed=1
    )
    for smaller in shrinking(recipe):
        trainer = Trainer(inputs, alphabet, smaller, progress)
        build = trainer.build(teaching, trainer.language(inputs.pairs))
        if not recipe.size or fits(build.files(), recipe.size):
            break
    try:
        build.engine()
    except (ValueError, OverflowError) as error:
        raise InputError(f"the recipe's settings make no model: {error}") from None
    tuned_on, trials = choose_trials(trainer, build, teaching)
    with progress.step("Tuning"):
        tuned = tune(trials) if trials else {}
    if guessed := list(_confident_pairs(build.adding(tuned), inputs.unlabelled)):
        build = trainer.build([*inputs.pairs, *guessed], build.language)
        if inputs.dev:
            trials = [build.adding(tuned).trial(trials[0].pairs)]
            with progress.step("Tuning"):
                tuned = tune(trials)
    report = {"tuning": {"on": tuned_on, **word_accuracy(trials, tuned)}} if trials else {}
    return build.adding(tuned | report)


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
