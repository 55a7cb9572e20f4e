"""Prints the Greek model's error rates beside the published ones.

    python benchmarks/accuracy.py DATA [--model DIR] [--parts]

DATA is the data folder that the recipes use, or a clone of github.com/nlpaueb/greeklish.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from workload import print_header, print_row

import g2g_ngram
from g2g_ngram import Model
from g2g_ngram.evaluate.judge import calibration_error
from g2g_ngram.evaluate.metrics import score
from g2g_ngram.files.tables import Pair, read_pairs
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.tuning.weights import Trial, tuned_weights
from g2g_ngram.model.windows import entries_of

# CER and WER in Toumazatos et al., "Still All Greeklish to Me", LREC-COLING 2024.
SYSTEMS = ("All Greek to Me", "Rules + LSTM", "ByT5-EU", "ByT5-TV", "GPT-4, 6-shot")
PUBLISHED = {
    "europarl": ("2.98 / 11.54", "1.34 / 4.45", "0.64 / 2.30", "1.37 / 3.92", "2.27 / 5.21"),
    "friends": ("7.56 / 19.62", "9.68 / 27.03", "11.36 / 29.74", "3.77 / 11.69", "9.74 / 21.41"),
    "para5": ("5.32 / 16.32", "7.36 / 20.55", "9.80 / 25.04", "3.51 / 9.93", "8.34 / 25.15"),
    "gazzetta-accepted": (
        *("9.71 / 24.54", "14.59 / 33.10", "15.57 / 32.08", "13.19 / 31.11", "8.02 / 18.36"),
    ),
    "gazzetta-rejected": (
        *("11.17 / 28.94", "17.41 / 35.42", "24.65 / 37.70", "22.30 / 35.63", "10.80 / 21.76"),
    ),
    "survivorbot-msc": (
        *("14.66 / 30.48", "19.99 / 50.21", "22.96 / 51.18", "17.70 / 39.78", "9.44 / 22.74"),
    ),
}
# With their names in the paper's repository, which also has larger sets from the same sources.
SYNTHETIC = {"europarl": "europarl_test_300", "friends": "friends_test", "para5": "para5_test"}
TUNED_ON = ("gazzetta-accepted", "dev")
NEVER = -100.0
LABEL_NOISE = 0.1
NO_LEXICON = "the lexicon (rules and character model alone, weights tuned again)"
# What is set to take a part away: weights, then search settings.
PARTS: dict[str, tuple[dict[str, float], dict[str, float]]] = {
    "word n-grams (unigrams stay)": ({"language_model": 0, "sentence_end": 0}, {}),
    "word classes": ({"classes": 0, "classes_unseen": 0}, {}),
    "style": ({"style": 0}, {}),
    "cues": ({"cues": 0}, {}),
    "case as evidence": ({"case": 0, "foreign_case": 0}, {}),
    "second accent": ({"leaning": NEVER}, {}),
    "foreign words": ({"foreign": NEVER}, {}),
    "foreign company": ({"foreign_company": 0}, {}),
    "abbreviations": ({"abbreviation": NEVER}, {}),
    "typo edits": ({}, {"edits": 0}),
    "splits": ({"split": NEVER, "elision": NEVER}, {}),
    "words built from parts": ({"built": NEVER}, {}),
    "unknown names": ({"unknown_name": NEVER}, {}),
    "joins": ({}, {"join": 1}),
    "stretched letters and laughter": (
        {"stretch": NEVER, "doubling": NEVER, "laughter": NEVER},
        {},
    ),
    "unknown words": ({"unknown": NEVER}, {}),
    NO_LEXICON: (
        {"word_rule": NEVER, "abbreviation": NEVER},
        {"steps": 1, "spelling_floor": NEVER, "spelling_beam": 8, "spellings": 6},
    ),
}


class TestSet(NamedTuple):
    name: str
    typed: list[str]
    references: list[tuple[str, ...]]

    def outputs(self, model: Model) -> list[str]:
        return model.convert_many(self.typed, literal=self.name in SYNTHETIC)


def sets_in_data(folder: Path) -> Iterator[TestSet]:
    for name in ("gazzetta-accepted", "dev", "test", *(f"synthetic/{x}" for x in SYNTHETIC)):
        pairs = read_pairs(folder / f"{name}.tsv")
        yield TestSet(Path(name).name, [x.typed for x in pairs], [x.standards for x in pairs])


def sets_in_clone(clone: Path) -> Iterator[TestSet]:
    """The Greek file of a real set holds each annotator's whole version, one after another."""
    real = {
        file.stem.removeprefix("greeklish_").lower().replace("_", "-"): file
        for file in clone.glob("data/**/greeklish/greeklish_*.txt")
    }
    synthetic = {
        name: clone / "data" / "artificial" / "greeklish" / f"greeklish_{stem}.txt"
        for name, stem in SYNTHETIC.items()
    }
    for name in PUBLISHED:
        typed_file = (real | synthetic).get(name)
        if not typed_file or not typed_file.exists():
            continue
        greek_file = typed_file.parents[1] / "greek" / typed_file.name.replace("greeklish", "greek")
        if not greek_file.exists():
            raise SystemExit(f"{greek_file}: is missing; is the clone whole?")
        typed, greek = (
            "\n".join(read_lines(file)).rstrip("\n").split("\n")
            for file in (typed_file, greek_file)
        )
        if len(greek) % len(typed):
            raise SystemExit(f"{greek_file}: {len(greek)} lines are no multiple of {len(typed)}")
        yield TestSet(name, typed, [tuple(greek[at :: len(typed)]) for at in range(len(typed))])


def print_results(model: Model, sets: list[TestSet]) -> None:
    print_header("CER / WER %", "g2g-ngram", "Words only", *SYSTEMS)
    for test in sets:
        found = score(test.outputs(model), test.references)
        name = test.name + " (tuned on)" * (test.name in TUNED_ON)
        ours = f"{found.cer:.2f} / {found.wer:.2f}", f"{found.words_only_wer:.2f}"
        print_row(name, *ours, *PUBLISHED.get(test.name, [""] * len(SYSTEMS)))


def english_f1(model: Model, path: Path) -> float:
    """Rows are a post and the indices of its white-space tokens that are English."""
    hits = kept_count = marked_count = 0
    for line in read_lines(path):
        post, _, indices = line.partition("\t")
        marked = set(map(int, indices.replace(",", " ").split()))
        foreign = [token for token in model.detect(post).tokens if token.language == "foreign"]
        kept = {len(post[: token.start + 1].split()) - 1 for token in foreign}
        hits += len(kept & marked)
        kept_count += len(kept)
        marked_count += len(marked)
    return 2 * hits / (kept_count + marked_count)


def with_windows_under(length: int, model: Model) -> Model:
    """Each longer window charges as the shorter one that it backs off to."""
    contents = model.contents
    longer = [rule.chain for rule in contents.windows if len(rule.chain) >= length]
    table = contents.arrays, contents.rulebook
    costs = np.frombuffer(contents.arrays["window-costs"], "<u2").copy()
    shorter = entries_of([chain[1 - length :] for chain in longer], *table)
    costs[entries_of(longer, *table)] = costs[shorter]
    files = {**model.folder.files, "window-costs.bin": costs.tobytes()}
    return Model(model.folder._replace(files=files))


def print_parts(model: Model, sets: list[TestSet]) -> None:
    tuned = [test for test in sets if test.name in TUNED_ON]
    manifest, arrays = model.folder.manifest, model.folder.arrays()

    def rates(name: str, weights: dict[str, float], search: dict[str, float]) -> list[float]:
        weights = manifest["weights"] | weights
        if not weights["language_model"]:
            weights["frequency"] += manifest["weights"]["language_model"]
        changed = manifest | {"weights": weights, "search": manifest["search"] | search}
        if name == NO_LEXICON:
            pairs = [Pair(x, y, 1, 0) for test in tuned for x, y in zip(*test[1:], strict=True)]
            changed["weights"] = tuned_weights([Trial(changed, arrays, pairs)], LABEL_NOISE)
        return rates_of(Model(model.folder._replace(manifest=changed)))

    def rates_of(variant: Model) -> list[float]:
        return [score(test.outputs(variant), test.references).wer for test in tuned]

    def print_loss(name: str, without: list[float]) -> None:
        print_row(name, *(f"{x - rate:+.2f}" for x, rate in zip(without, whole, strict=True)))

    whole = rates_of(model)
    print_header("WER points lost without", *(test.name for test in tuned))
    for name, changes in PARTS.items():
        print_loss(name, rates(name, *changes))
    for length in sorted({len(rule.chain) for rule in model.contents.windows}, reverse=True):
        print_loss(
            f"windows of {length} units or more", rates_of(with_windows_under(length, model))
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--parts", action="store_true", help="what each part of the score is worth")
    options = parser.parse_args()
    model = g2g_ngram.load(options.model)
    folder = options.data / "greeklish"
    is_data = (folder / "dev.tsv").exists()
    read: Callable[[Path], Iterator[TestSet]] = sets_in_data if is_data else sets_in_clone
    sets = list(read(folder if is_data else options.data))
    if not sets:
        raise SystemExit(f"{options.data}: has neither greeklish/dev.tsv nor data/real_world")
    print_results(model, sets)
    for test in sets:
        if test.name in ("gazzetta-accepted", "test"):
            error = calibration_error(list(map(model.analyse, test.typed)), test.references)
            print(f"\nExpected calibration error on {test.name}: {error:.3f}")
    if is_data:
        print(f"English tokens kept, F1: {english_f1(model, folder / 'english-tokens.tsv'):.3f}")
    if options.parts:
        print_parts(model, sets)


if __name__ == "__main__":
    main()
