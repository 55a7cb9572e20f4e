"""Hands a model's arrays and its manifest's numbers to the kernels."""

from collections.abc import Mapping

from g2g_ngram.core.features import Feature
from g2g_ngram.core.model import ModelTables
from g2g_ngram.model.folder import Array, Manifest

FEATURES = tuple(feature.name.lower() for feature in Feature)
OTHER_LANGUAGES = {
    "other_margin": 9.0,
    "other_word_cost": 10.0,
    "other_letter_cost": 1.7,
    "other_word_gain": 7.0,
}
LARGEST_NUMBER = 1000
LEAST_PRIOR = 1e-9  # the kernels divide by sums of priors, in single precision


def weights_of(manifest: Manifest) -> list[float]:
    weights = {"copied_span": 1.0} | manifest["weights"]
    return [weights[name] for name in FEATURES]


def open_tables(manifest: Manifest, arrays: Mapping[str, Array]) -> ModelTables:
    weights = weights_of(manifest)
    priors = list(manifest["styles"].values())
    calibration = manifest["calibration"]
    numbers = [*weights, *priors, *(number for line in calibration for number in line)]
    if not all(abs(number) <= LARGEST_NUMBER for number in numbers):
        raise ValueError("a weight is out of range")
    if priors and (min(priors) < 0 or max(priors) < LEAST_PRIOR):
        raise ValueError("the styles' priors are out of range")
    return ModelTables(
        arrays,
        settings=OTHER_LANGUAGES | manifest["search"],
        weights=weights,
        style_priors=priors,
        calibration=calibration,
        question_mark=ord(manifest["question_mark"]),
        laughter=manifest["alphabet"]["letters"].index(manifest["laughter"]),
    )
