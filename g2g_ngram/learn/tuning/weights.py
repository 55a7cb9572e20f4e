"""Fits the weights of the score's parts, and the confidences, to pairs that the model has not seen.

For each token with a choice, the search gives the best path through each of its readings. The
weights are those that make the paths with the fewest word errors likeliest: a logistic regression.
New weights change the paths, so the two steps alternate.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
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
from g2g_ngram.schema.parts import EVENT, PART_NAMES, PARTS
from g2g_ngram.schema.trace import Group

ROUNDS = 3
NEWTON_STEPS = 8
IMMOVABLE = 1e12
# How often these happen in made pairs says nothing about people, so there each has an offset.
RATES = [
    PART_NAMES.index(name)
    for name in (
        "foreign",
        "unknown",
        "abbreviation",
        "stretch",
        "doubling",
        "leaning",
        "unknown_name",
        "foreign_case",
        "foreign_name",
    )
]
COPIED_SPAN = PART_NAMES.index("copied_span")
KINDS = [part.kind for part in PARTS] + [EVENT._replace(firmness=0.05)] * len(RATES)
FIRMNESS, LOWEST, HIGHEST = np.array(KINDS).T
UNCALIBRATED = [[1.0, 0.0]] * Group.GIVEN_WORD + [[0.0, 9.0]]
CALIBRATION_FIRMNESS = np.array([4.0, 0.3])


class Trial(NamedTuple):
    """A model, and pairs that it has not seen."""

    manifest: Manifest
    arrays: Mapping[str, Array]
    pairs: Sequence[Pair]
    weight: float = 1
    """Below 1 for pairs that were made, which teach the weights but are not reported on."""

    def engine(self, entries: Manifest) -> Engine:
        return Engine(open_tables(self.manifest | entries, self.arrays))


class Choices(NamedTuple):
    """Groups of competing paths, end to end."""

    values: Floats
    is_best: Flags
    sizes: Ints
    importance: Floats  # of each group

    def varies(self) -> Flags:
        """For each part, whether it differs within some group."""
        firsts = np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)
        differs: Flags = np.any(self.values != self.values[firsts], axis=0)
        return differs


def words_only(text: str) -> list[str]:
    """No weight has a say in case or punctuation."""
    return [word for chunk in text.split() for word in _words_in(chunk)]


@lru_cache(maxsize=1 << 16)
def _words_in(chunk: str) -> tuple[str, ...]:
    """Rival paths share most of their words, and each round meets them again."""
    return tuple(filter(is_word, split_pieces(chunk.lower())))


def _in_typed_order(pairs: Sequence[Pair]) -> list[Pair]:
    """Words that start alike are spelt faster one after another."""
    return sorted(pairs, key=lambda pair: pair.typed)


def gather_choices(engine: Engine, pairs: Sequence[Pair], weight: float = 1) -> Choices:
    values, is_best, sizes = [], [], []
    for pair in _in_typed_order(pairs):
        segments = engine.segments(pair.typed, PLAIN, lambda segment: segment.variations())
        if len(segments) > 1:
            continue
        references = [words_only(reference) for reference in pair.standards]
        for texts, rows in segments[0]:
            outputs = map(words_only, texts)
            errors = [sum([Levenshtein.distance(x, y) for y in references]) for x in outputs]
            least = min(errors)
            # A copy's score stands in for the words', so it moves with the weights as theirs does.
            copies = memoryview(rows).cast("f")[COPIED_SPAN :: len(PART_NAMES)]
            if max(errors) > least and min(copies) == max(copies):
                values.append(rows)
                is_best += [count == least for count in errors]
                sizes.append(len(errors))
    table = np.frombuffer(b"".join(values), np.float32).reshape(-1, len(PART_NAMES))
    table = np.hstack([table, table[:, RATES] * (weight < 1)])
    return Choices(
        table,
        np.array(is_best, bool),
        np.array(sizes, int),
        np.full(len(sizes), weight),
    )


def fit_weights(
    choices: Sequence[Choices], start: Floats, centre: Floats, firmness: Floats, noise: float
) -> Floats:
    """Damped Newton steps from `start`, with a pull toward `centre` that data can outweigh.

    References have slips and whims, so one that is found less likely than `noise` stops counting.
    """
    values, is_best, sizes, importance = map(np.concatenate, zip(*choices, strict=True))
    if not len(sizes):
        return start
    group, firsts = runs(sizes)[0], np.cumsum(sizes) - sizes
    # Most parts never differ within a group, and then only their pull moves them.
    varying = np.flatnonzero(np.any([x.varies() for x in choices], axis=0))
    values = values[:, varying].astype(float)
    values -= values[firsts][group]

    def shares(weights: Floats) -> tuple[Floats, Floats, Floats, float]:
        scores = values @ weights[varying]
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[group]) + 1e-12
        total, best = np.add.reduceat(odds, firsts), np.add.reduceat(odds * is_best, firsts)
        right = best / total
        loss = firmness @ (weights - centre) ** 2 / 2 - importance @ np.log(right + noise)
        return (
            odds / total[group],
            odds * is_best / best[group],
            importance * right / (right + noise),
            loss,
        )

    weights = start
    for _ in range(NEWTON_STEPS):
        believed, wanted, trust, loss = shares(weights)
        gradient, curvature = firmness * (weights - centre), np.diag(firmness)
        gradient[varying] += ((believed - wanted) * trust[group]) @ values
        means = np.add.reduceat(values * believed[:, None], firsts)
        spread = (values.T * (believed * trust[group])) @ values - (means.T * trust) @ means
        curvature[np.ix_(varying, varying)] += spread
        step = np.linalg.solve(curvature, gradient)
        trials = (np.clip(weights - step / 2**halvings, LOWEST, HIGHEST) for halvings in range(6))
        better = next((trial for trial in trials if shares(trial)[-1] < loss), None)
        if better is None:
            break
        weights = better
    rounded: Floats = np.round(weights, 3) + 0.0  # never -0.0
    return rounded


def tuned_weights(trials: Sequence[Trial], noise: float, scale: float = 0) -> dict[str, float]:
    """One set of weights for all the models, each tried on its pairs, from the first one's own."""
    named: dict[str, float] = trials[0].manifest["weights"]
    centre = weights = np.array([named[name] for name in PART_NAMES] + [0] * len(RATES), float)
    firmness = FIRMNESS.copy()
    # Where the part `sequence` is off it stays so, with `units`, which offsets its bias to length.
    if not named["sequence"]:
        firmness[[PART_NAMES.index("sequence"), PART_NAMES.index("units")]] = IMMOVABLE
    choices: list[Choices] = []
    # Earlier rounds' paths are kept, or the weights would swing toward what the search now prunes.
    for done in range(ROUNDS):
        choices += [gather_choices(x.engine({"weights": named}), x.pairs, x.weight) for x in trials]
        weights = fit_weights(choices, weights, centre, (done + 1) * firmness, noise)
        named = _scaled(dict(zip(PART_NAMES, weights.tolist(), strict=False)), scale)
    return named


def _scaled(weights: dict[str, float], scale: float) -> dict[str, float]:
    """The same choices, with scores on the scale that the search's limits are meant for."""
    factor = scale / (weights["language_model"] + weights["frequency"]) if scale else 1
    scaled = (np.clip(factor * weights[x.name], x.kind.least, x.kind.most) for x in PARTS)
    return {name: round(float(x), 3) + 0.0 for name, x in zip(PART_NAMES, scaled, strict=True)}


def gather_verdicts(engine: Engine, pairs: Sequence[Pair]) -> Iterator[tuple[int, float, bool]]:
    """For each word and reference: its group, the search's log odds, and the verdict."""
    for pair in _in_typed_order(pairs):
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


def _real(trials: Sequence[Trial]) -> Iterator[Trial]:
    return (trial for trial in trials if trial.weight == 1)


def tune(trials: Sequence[Trial], noise: float, scale: float = 0) -> Manifest:
    """The weights and the calibration, as entries of a manifest."""
    tuned: Manifest = {"weights": tuned_weights(trials, noise, scale)}
    verdicts = [
        verdict for x in _real(trials) for verdict in gather_verdicts(x.engine(tuned), x.pairs)
    ]
    return tuned | {"calibration": fit_calibration(verdicts)}


def word_accuracy(trials: Sequence[Trial], tuned: Manifest) -> dict[str, float]:
    """The share of the references' words that come out right, and that any reading reaches."""
    words = errors = unreachable = 0
    for trial in _real(trials):
        engine = trial.engine(tuned)
        for pair in _in_typed_order(trial.pairs):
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
