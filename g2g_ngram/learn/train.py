"""Training from start to end."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from g2g_ngram.checks import Paths, StrPath, checked_path
from g2g_ngram.convert.model import Model, load
from g2g_ngram.convert.options import for_kernel
from g2g_ngram.convert.trace import trace_line
from g2g_ngram.errors import InputError
from g2g_ngram.files.folders import replaceable_folder
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.habits import with_found_habits
from g2g_ngram.learn.data.inputs import read_inputs
from g2g_ngram.learn.data.letters import choose_alphabet
from g2g_ngram.learn.data.recipe import DEFAULTS, ROLES, Recipe, starting_recipe
from g2g_ngram.learn.made_pairs import MADE_WORDS, made_pairs, sampled_words
from g2g_ngram.learn.progress import Progress, progress_bars
from g2g_ngram.learn.trainer import Build, Trainer
from g2g_ngram.learn.trials import choose_trials
from g2g_ngram.learn.tuning.budget import fits, shrinking
from g2g_ngram.learn.tuning.weights import tune, word_accuracy
from g2g_ngram.model.folder import write_folder

CONFIDENT = 0.9


def train(
    output: StrPath,
    *,
    recipe: StrPath | Recipe | None = None,
    language: str | None = None,
    data: StrPath | None = None,
    pairs: Paths = None,
    corpus: Paths = None,
    lexicon: Paths = None,
    mapping: Paths = None,
    progress: bool = False,
    **more: Any,
) -> Model:
    """Trains a model into the folder `output`, and opens it.

    Every role and setting of a recipe is a keyword. A role takes a path or a list of paths, which
    add to those of `recipe`. `data` is the folder that the recipe's own paths start from.
    `language` is the code of a language whose recipe comes with the package; all else adds to it.
    """
    given = {"pairs": pairs, "corpus": corpus, "lexicon": lexicon, "mapping": mapping, **more}
    if unknown := given.keys() - {*ROLES, *DEFAULTS}:
        known = ", ".join(("recipe", "language", "data", "progress", *ROLES, *DEFAULTS))
        raise TypeError(f"train has no keyword {min(unknown)!r}; there are {known}")
    files = {role: given.pop(role, None) for role in sorted(ROLES)}
    settings = {name: value for name, value in given.items() if value is not None}
    whole = starting_recipe(recipe, data, language).adding(files).setting("train", settings)
    folder = Path(checked_path("output", output))
    replaceable_folder(folder)
    with progress_bars(progress) as bars:
        build = _trained(whole, bars)
    # Made absolute first, as the folder that is replaced may be the current one.
    stored = folder.absolute()
    write_folder(folder, build.manifest, build.files())
    return load(stored)


def _trained(recipe: Recipe, progress: Progress) -> Build:
    inputs = read_inputs(recipe, progress)
    recipe = with_found_habits(recipe, inputs)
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
        tuned = tune(trials, recipe.label_noise, recipe.score_scale) if trials else {}
    if guessed := list(_confident_pairs(build.adding(tuned), inputs.unlabelled)):
        build = trainer.build([*inputs.pairs, *guessed], build.language)
        if inputs.dev:
            manifest = build.adding(tuned).manifest
            trials = [x._replace(manifest=manifest, arrays=build.arrays) for x in trials]
            with progress.step("Tuning"):
                tuned = tune(trials, recipe.label_noise, recipe.score_scale)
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
            yield Pair(typed, (output,), 1, 0, "unlabelled")
