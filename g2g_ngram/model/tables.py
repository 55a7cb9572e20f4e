"""Hands a model's arrays and its manifest's numbers to the kernels.

What a stored model lacks, because it is older than a part, a setting or an array, gets the neutral
value of that row in the schema.
"""

from collections.abc import Iterable, Mapping

from g2g_ngram.core.tables.model import ModelTables
from g2g_ngram.model.folder import Array, Manifest
from g2g_ngram.schema.arrays import ARRAYS, LISTED_ARRAYS
from g2g_ngram.schema.conventions import Conventions
from g2g_ngram.schema.parts import PARTS
from g2g_ngram.schema.settings import SETTINGS

LARGEST_NUMBER = 1000
LEAST_PRIOR = 1e-9  # the kernels divide by sums of priors, in single precision
EMPTY_ARRAYS = dict.fromkeys((*LISTED_ARRAYS, *(x.name for x in ARRAYS if x.is_optional)), b"")


def weights_of(manifest: Manifest) -> list[float]:
    return [manifest["weights"].get(part.name, part.neutral) for part in PARTS]


def settings_of(manifest: Manifest) -> dict[str, float]:
    # Format 1 used the beam for the lexicon wherever it had a model over units.
    stored = {"lexicon_beam": int(manifest["weights"].get("sequence", 0) > 0)}
    stored |= manifest["search"]
    settings = {x.name: stored.get(x.name, x.default) for x in SETTINGS}
    for setting in SETTINGS:
        least, most = setting.limits
        if not least <= settings[setting.name] <= most:
            raise ValueError(
                f"the search setting {setting.name} must be between {least} and {most}"
            )
    return settings


def open_tables(manifest: Manifest, arrays: Mapping[str, Array]) -> ModelTables:
    weights = weights_of(manifest)
    priors = list(manifest["styles"].values())
    calibration = manifest["calibration"]
    numbers = [*weights, *priors, *(number for line in calibration for number in line)]
    if not all(abs(number) <= LARGEST_NUMBER for number in numbers):
        raise ValueError("a weight is out of range")
    if priors and (min(priors) < 0 or max(priors) < LEAST_PRIOR):
        raise ValueError("the styles' priors are out of range")
    sources = manifest.get("pair_sources", [])
    if not isinstance(sources, list) or not all(isinstance(name, str) for name in sources):
        raise ValueError("the sources of pairs are no list of names")
    return ModelTables(
        {**EMPTY_ARRAYS, **arrays},
        settings=settings_of(manifest),
        weights=weights,
        style_priors=priors,
        calibration=calibration,
        conventions=_conventions(manifest),
    )


def _conventions(manifest: Manifest) -> Conventions:
    alphabet = manifest["alphabet"]

    def codes(letters: Iterable[str]) -> bytes:
        return bytes(map(alphabet["letters"].index, letters))

    return Conventions(
        question_mark=ord(manifest["question_mark"]),
        punctuation=[(ord(x), ord(y)) for x, y in dict(manifest.get("punctuation", {})).items()],
        question_key=ord(manifest.get("question_key") or "\0"),
        dead_keys=[ord(key) for key in str(manifest.get("dead_keys", "")).ljust(2, "\0")],
        laughter=alphabet["letters"].index(manifest["laughter"]),
        # Format 1 took every letter with a mark for a vowel, and an apostrophe for an accent.
        vowels=codes(manifest.get("vowels", alphabet["marks"])),
        has_apostrophe_accent=bool(manifest.get("apostrophe_accent", True)),
        digraphs=[codes(pair) for pair in manifest.get("digraphs", ())],
        lookalikes=[codes(pair) for pair in dict(manifest.get("lookalikes", {})).items()],
        clitics=[codes(word) for word in manifest.get("clitics", ())],
        drops_vowels=bool(manifest.get("dropped_vowels")),
        stress_reach=manifest.get("stress_reach", 0),
        consonant_run=manifest.get("consonant_run", 0),
    )
