"""Adapting from start to end: a trial without some lines gives the weights and the report."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from g2g_ngram.convert.model import Model
from g2g_ngram.core.engine import Engine
from g2g_ngram.files.tables import Pair
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.adapt.adapter import Adapted, Adapter, Weights
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.census import count_words
from g2g_ngram.learn.adapt.corrections import FIXING
from g2g_ngram.learn.adapt.letters import widened_alphabet
from g2g_ngram.learn.adapt.material import Material, check_recipe, read_material
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.guessed_pairs import confident_pairs
from g2g_ngram.learn.made_pairs import typed_lines
from g2g_ngram.learn.progress import Progress
from g2g_ngram.learn.tuning.weights import words_only
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.folder import Manifest
from g2g_ngram.model.tables import open_tables
from g2g_ngram.orthography.conventions import Orthography

TEXT_WEIGHTS = (0.001, 0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.5)
PAIR_WEIGHTS = (1, 3, 10, 30, 100)
USUAL_WEIGHTS = Weights(text=0.15, pairs=3)
# Held-out lines speak only for the user's own kind of text, and other text pays for each step
# toward it. So a weight need only bring this share of the most that any brings.
ENOUGH_GAIN = 0.75
LEAST_BASE_WORDS = 100_000  # that the base counts as, unless it has seen fewer
MOST_UNLABELLED = 20_000  # lines
SENTENCE_END = re.compile(r"(?<=\w{4}[.!?;])\s+")


def adapt(model: Model, recipe: Recipe, progress: Progress) -> tuple[Manifest, dict[str, bytes]]:
    """The adapted model's manifest and files."""
    check_recipe(recipe)
    with progress.step("Reading the base"):
        base = Base(model)
    if recipe.orthography == Orthography():
        recipe = replace(recipe, orthography=base.orthography)
    material = read_material(recipe, base, progress)
    with progress.step("Reading the unlabelled text"):
        material = material._replace(guessed=_guessed(base, recipe))
    alphabet = widened_alphabet(base.alphabet, material)
    with progress.step("Trying weights on held-out lines"):
        weights, comparisons = _trial(base, material, alphabet, recipe)
    with progress.step("Mixing"):
        adapter = Adapter(base, material, alphabet, recipe)
        adapted = adapter.build(_limited(weights, adapter, base))
    with progress.step("Compiling the lexicon"):
        files = adapter.files(adapted)
    report = _report(base, adapter, adapted) | {"held_out": comparisons}
    return adapted.manifest | {"adapted": report}, files


def _guessed(base: Base, recipe: Recipe) -> list[Pair]:
    lines = [line for path in recipe.files("unlabelled") for line in read_lines(path)]
    engine = Engine(open_tables(base.manifest, base.arrays))
    return list(confident_pairs(engine, lines[:: len(lines) // MOST_UNLABELLED + 1]))


def _limited(weights: Weights, adapter: Adapter, base: Base) -> Weights:
    """A few lines must not make their words the language's commonest."""
    words, seen = len(adapter.language), base.manifest["language_model"].get("corpus_words")
    least = min(seen or LEAST_BASE_WORDS, LEAST_BASE_WORDS)
    return weights._replace(text=min(weights.text, words / (words + least)))


def _least_sufficient(weights: Sequence[float], fits: Sequence[float]) -> float:
    enough = fits[0] + ENOUGH_GAIN * (max(fits) - fits[0])
    return next(weight for weight, fit in zip(weights, fits, strict=True) if fit >= enough)


def _trial(
    base: Base, material: Material, alphabet: Alphabet, recipe: Recipe
) -> tuple[Weights, list[dict[str, Any]]]:
    """The weights, and by kind of held-out text the error rates of the base and the result."""
    weights = USUAL_WEIGHTS
    rest, lines, pairs = material.split()
    if not (lines or pairs):
        return weights, []
    adapter = Adapter(base, rest, alphabet, recipe)
    held_out = count_words(base, rest, [*lines, *(x.standards[0] for x in pairs)], alphabet, recipe)
    fits = adapter.language.likelihoods(held_out, TEXT_WEIGHTS)
    weights = weights._replace(text=_least_sufficient(TEXT_WEIGHTS, fits))
    if pairs and adapter.rules.channel:
        fits = adapter.rules.likelihoods(pairs, PAIR_WEIGHTS)
        weights = weights._replace(pairs=_least_sufficient(PAIR_WEIGHTS, fits))
    engine = adapter.build(_limited(weights, adapter, base)).corrections.engine
    sentences = [sentence for line in lines for sentence in SENTENCE_END.split(line)]
    typed = typed_lines(adapter.rules.mapping, alphabet, recipe.orthography, sentences, seed=3)
    kinds = {"dev pairs" if material.dev else "your pairs": pairs, "your corpus": typed}
    return weights, [
        {
            "on": name,
            "words": words,
            "base": round(_errors(base.model.convert, held) / words, 4),
            "adapted": round(_errors(engine.convert, held) / words, 4),
        }
        for name, held in kinds.items()
        if (words := sum(len(words_only(pair.standards[0])) for pair in held))
    ]


def _errors(convert: Callable[[str], str], pairs: Sequence[Pair]) -> int:
    return sum(
        min(Levenshtein.distance(output, words_only(x)) for x in pair.standards)
        for pair in pairs
        for output in [words_only(convert(pair.typed))]
    )


def _report(base: Base, adapter: Adapter, adapted: Adapted) -> dict[str, Any]:
    corrections, old = adapted.corrections, base.alphabet
    new = adapted.manifest["alphabet"]["standard"][len(old.standard) :]
    typable = "".join(rule.standard for rule in adapted.rules.units) if adapted.rules else ""
    return {
        "base": Path(base.model.folder.path).name,
        "words": adapter.language.corpus_words,
        "new_words": adapter.language.new_words,
        "new_letters": new,
        "letters_without_rule": "".join(x for x in new if x not in typable),
        "text_weight": round(adapted.weights.text, 5),
        "pair_weight": adapted.weights.pairs if adapter.rules.channel else None,
        "corrections": len(corrections.lines),
        "phrases": sum(rule.kind in FIXING for rule in corrections.word_rules),
        "failures": [
            {"source": x.source, "line": x.line, "typed": x.typed, "standard": x.standards[0]}
            | {"output": output, "reason": reason}
            for x, output, reason in corrections.failures()
        ],
    }
