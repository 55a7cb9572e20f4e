"""Fits the weights of the score's parts, and the confidences, to pairs that the model has not seen.

For each token with a choice, the search gives the best path through each of its readings. The
weights are those that make the paths with the fewest word errors likeliest: a logistic regression.
New weights change the paths, so the two steps alternate.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from g2g_ngram.convert.trace import trace_line
from g2g_ngram.core.engine import Engine
from g2g_ngram.evaluate.judge import token_verdicts
from g2g_ngram.evaluate.pieces import is_word, split_pieces
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.arrays import Flags, Floats, Ints, runs
from g2g_ngram.model.folder import Array, Manifest
from g2g_ngram.model.tables import open_tables
from g2g_ngram.schema.options import PLAIN
from g2g_ngram.schema.parts import PART_NAMES, PARTS
from g2g_ngram.schema.trace import Group

ROUNDS = 3
NEWTON_STEPS = 8
IMMOVABLE = 1e12
FIRMNESS = np.array([part.kind.firmness for part in PARTS])
LOWEST = np.array([part.kind.least for part in PARTS])
HIGHEST = np.array([part.kind.most for part in PARTS])
UNCALIBRATED = [[1.0, 0.0]] * Group.GIVEN_WORD + [[0.0, 9.0]]
CALIBRATION_FIRMNESS = np.array([4.0, 0.3])


class Trial(NamedTuple):
    """A model, and pairs that it has not seen."""

    manifest: Manifest
    arrays: Mapping[str, Array]
    pairs: Sequence[Pair]


class Choices(NamedTuple):
    """Groups of competing paths, end to end."""

    values: Floats
    is_best: Flags
    sizes: Ints


def words_only(text: str) -> list[str]:
    """No weight has a say in case or punctuation."""
    return list(filter(is_word, split_pieces(text.lower())))


def gather_choices(engine: Engine, pairs: Sequence[Pair]) -> Choices:
    values, is_best, sizes = [], [], []
    for pair in pairs:
        segments = engine.segments(pair.typed, PLAIN, lambda segment: segment.variations())
        if len(segments) > 1:
            continue
        references = [words_only(reference) for reference in pair.standards]
        for texts, rows in segments[0]:
            outputs = map(words_only, texts)
            errors = [sum(Levenshtein.distance(x, y) for y in references) for x in outputs]
            least = min(errors)
            # A copy's score stands in for the words', so it moves with the weights as theirs does.
            copies = np.frombuffer(rows, np.float32)[
                PART_NAMES.index("copied_span") :: len(PART_NAMES)
            ]
            if max(errors) > least and not np.ptp(copies):
                values.append(rows)
                is_best += [count == least for count in errors]
                sizes.append(len(errors))
    table = np.frombuffer(b"".join(values), np.float32).reshape(-1, len(PART_NAMES))
    return Choices(table.astype(float), np.array(is_best, bool), np.array(sizes, int))


def fit_weights(
    choices: Sequence[Choices], start: Floats, centre: Floats, firmness: Floats, noise: float
) -> Floats:
    """Damped Newton steps from `start`, with a pull toward `centre` that data can outweigh.

    References have slips and whims, so one that is found less likely than `noise` stops counting.
    """
    values, is_best, sizes = map(np.concatenate, zip(*choices, strict=True))
    if not len(sizes):
        return start
    group, firsts = runs(sizes)[0], np.cumsum(sizes) - sizes
    values = values - values[firsts][group]

    def shares(weights: Floats) -> tuple[Floats, Floats, Floats, float]:
        scores = values @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[group]) + 1e-12
        total, best = np.add.reduceat(odds, firsts), np.add.reduceat(odds * is_best, firsts)
        right = best / total
        loss = firmness @ (weights - centre) ** 2 / 2 - np.log(right + noise).sum()
        return (
            odds / total[group],
            odds * is_best / best[group],
            right / (right + noise),
            loss,
        )

    weights = start
    for _ in range(NEWTON_STEPS):
        believed, wanted, trust, loss = shares(weights)
        gradient = ((believed - wanted) * trust[group]) @ values + firmness * (weights - centre)
        means = np.add.reduceat(values * believed[:, None], firsts)
        spread = (values.T * believed * trust[group]) @ values - (means.T * trust) @ means
        curvature = spread + np.diag(firmness)
        step = np.linalg.solve(curvature, gradient)
        trials = (np.clip(weights - step / 2**halvings, LOWEST, HIGHEST) for halvings in range(6))
        weights = next((trial for trial in trials if shares(trial)[-1] < loss), weights)
    rounded: Floats = np.round(weights, 3) + 0.0  # never -0.0
    return rounded


def tuned_weights(
    trials: Sequence[tuple[Manifest, Mapping[str, Array], Sequence[Pair]]], noise: float
) -> dict[str, float]:
    """One set of weights for all the models, each tried on its pairs, from the first one's own."""
    named: dict[str, float] = trials[0][0]["weights"]
    centre = weights = np.array([named[name] for name in PART_NAMES], float)
    firmness = FIRMNESS.copy()
    # Where the part `sequence` is off it stays so, with `units`, which offsets its bias to length.
    if not named["sequence"]:
        firmness[[PART_NAMES.index("sequence"), PART_NAMES.index("units")]] = IMMOVABLE
    choices: list[Choices] = []
    # Earlier rounds' paths are kept, or the weights would swing toward what the search now prunes.
    for done in range(ROUNDS):
        choices += [
            gather_choices(Engine(open_tables(manifest | {"weights": named}, arrays)), pairs)
            for manifest, arrays, pairs in trials
        ]
        weights = fit_weights(choices, weights, centre, (done + 1) * firmness, noise)
        named = dict(zip(PART_NAMES, weights.tolist(), strict=True))
    return named


def gather_verdicts(engine: Engine, pairs: Sequence[Pair]) -> Iterator[tuple[int, float, bool]]:
    """For each word and reference: its group, the search's log odds, and the verdict."""
    for pair in pairs:
        result = trace_line(engine, pair.typed, PLAIN, [])
        segments = engine.segments(pair.typed, PLAIN, lambda segment: segment.tokens(False))
        tokens = [token for tokens in segments for token in tokens]
        # One reference a line, or a few lines with many would outweigh all the others.
        reference = pair.standards[pair.line % len(pair.standards)]
        for token, is_right in zip(tokens, token_verdicts(result, reference), strict=True):
            if token.group != Group.GIVEN_WORD:
                yield token.group, token.log_odds, is_right


def fit_calibration(verdicts: Sequence[tuple[int, float, bool]]) -> list[list[float]]:
    """For each group, the line from the search's log odds to those of being right."""
    table = np.array(verdicts, float).reshape(-1, 3)

    def fitted(rows: Floats, centre: Floats) -> Floats:
        inputs = np.column_stack([rows[:, 1], np.ones(len(rows))])
        line = centre
        for _ in range(4 * NEWTON_STEPS):
            believed = 1 / (1 + np.exp(-inputs @ line))
            gradient = (believed - rows[:, 2]) @ inputs + CALIBRATION_FIRMNESS * (line - centre)
            curvature = (inputs.T * np.maximum(believed * (1 - believed), 0.03)) @ inputs
            line = line - np.linalg.solve(curvature + np.diag(CALIBRATION_FIRMNESS), gradient)
        return line

    overall = fitted(table, np.array([0.7, 0.0]))
    lines = [fitted(table[table[:, 0] == group], overall) for group in range(Group.GIVEN_WORD)]
    return [*np.round(lines, 3).tolist(), UNCALIBRATED[-1]]


def tune(trials: Sequence[Trial], noise: float) -> Manifest:
    """The weights and the calibration, as entries of a manifest."""
    tuned: Manifest = {"weights": tuned_weights(trials, noise)}
    verdicts = [
        verdict
        for manifest, arrays, pairs in trials
        for verdict in gather_verdicts(Engine(open_tables(manifest | tuned, arrays)), pairs)
    ]
    return tuned | {"calibration": fit_calibration(verdicts)}


def word_accuracy(trials: Sequence[Trial], tuned: Manifest) -> dict[str, float]:
    """The share of the references' words that come out right, and that any reading reaches."""
    words = errors = unreachable = 0
    for manifest, arrays, pairs in trials:
        engine = Engine(open_tables(manifest | tuned, arrays))
        for pair in pairs:
            references = [words_only(reference) for reference in pair.standards]
            output = words_only(engine.convert(pair.typed))
            segments = engine.segments(pair.typed, PLAIN, lambda segment: segment.tokens(True))
            texts = (x.text for tokens in segments for token in tokens for x in token.candidates)
            reached = {*output, *words_only(" ".join(texts))}
            for reference in references:
                words += len(reference)
                errors += Levenshtein.distance(output, reference)
                unreachable += sum(word not in reached for word in reference)
    return {
        "words": words,
        "accuracy": round(max(1 - errors / max(words, 1), 0), 4),
        "coverage": round(1 - unreachable / max(words, 1), 4),
    }
