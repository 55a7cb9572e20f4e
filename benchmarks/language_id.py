"""What normalising gives a language identifier, after Ahmadi and Anastasopoulos (2023).

The identifier is a linear model over letter n-grams, trained on clean text only. It tells Sindhi
and Kashmiri from Arabic, Persian and Urdu. Needs the extra `benchmarks`.
"""

import argparse
import random
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import g2g_ngram as g2g
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.data.recipe import read_recipe

RECIPES = Path(__file__).parent.parent / "data"
FOLDERS = {"sd": "sindhi", "kas": "kashmiri"}
NOISES = (20, 60, 100)
TRAINING_LINES = 4_800  # of each language, as many as the dominant ones have


class Line(NamedTuple):
    text: str
    language: str


def read_labelled(path: Path) -> list[Line]:
    return [Line(*row.split("\t")[:2]) for row in read_lines(path)]


def unseen_corpus(data: Path, language: str, test: Sequence[Line]) -> list[str]:
    """The language's corpus without the test's lines."""
    (path,) = read_recipe(RECIPES / FOLDERS[language] / "recipe.toml", data).files("corpus")
    known = {line.text for line in test}
    return [line for line in read_lines(path) if line not in known]


def normaliser(data: Path, language: str, corpus: Sequence[str], scratch: Path) -> g2g.Model:
    """Without the recipe's lexicon, which was counted in the whole corpus."""
    recipe = read_recipe(RECIPES / FOLDERS[language] / "recipe.toml", data)
    path = scratch / f"{language}.txt"
    path.write_text("\n".join(corpus), "utf-8")
    mapping = replace(recipe, sources=tuple(recipe.of("mapping")))
    return g2g.train(scratch / language, recipe=mapping, corpus=path)


def trained_identifier(lines: Sequence[Line]) -> Any:
    features = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), min_df=2, sublinear_tf=True)
    return make_pipeline(features, LinearSVC(random_state=0)).fit(*zip(*lines, strict=True))


def answers(identifier: Any, versions: Mapping[str, Sequence[str]], raw: Sequence[str]) -> Any:
    """Each language is scored on the version of the text that its own model wrote, if any."""
    scores = identifier.decision_function(raw)
    for language, texts in versions.items():
        column = list(identifier.classes_).index(language)
        scores[:, column] = identifier.decision_function(texts)[:, column]
    return identifier.classes_[scores.argmax(axis=1)]


def f1(lines: Sequence[Line], found: Sequence[str]) -> float:
    """The mean of the two minority languages'."""
    languages = [line.language for line in lines]
    return float(f1_score(languages, found, labels=list(FOLDERS), average="macro"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    folder = data / "other/langid"
    clean = read_labelled(folder / "test-clean.tsv.xz")
    dominant = [line for line in clean if line.language not in FOLDERS]
    corpora = {language: unseen_corpus(data, language, clean) for language in FOLDERS}
    training = read_labelled(folder / "train-clean-dominant.tsv.xz")
    for language, corpus in corpora.items():
        sample = random.Random(0).sample(corpus, min(TRAINING_LINES, len(corpus)))
        training += [Line(text, language) for text in sample]
    identifier = trained_identifier(training)
    best = f1(clean, identifier.predict([line.text for line in clean]))

    print(
        "| Noise | Clean | Noisy | Normalised | Loss regained | Language unknown | Loss regained |"
    )
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        models = {x: normaliser(data, x, corpus, Path(scratch)) for x, corpus in corpora.items()}
        for noise in NOISES:
            lines = read_labelled(folder / f"test-noisy-{noise}.tsv.xz") + dominant
            raw = [line.text for line in lines]
            versions = {x: model.convert_many(raw, literal=True) for x, model in models.items()}
            own = [versions.get(line.language, raw)[at] for at, line in enumerate(lines)]
            noisy = f1(lines, identifier.predict(raw))
            cells = [f"{best:.3f}", f"{noisy:.3f}"]
            for found in (identifier.predict(own), answers(identifier, versions, raw)):
                score = f1(lines, found)
                cells += [f"{score:.3f}", f"{(score - noisy) / (best - noisy):.0%}"]
            print(f"| {noise} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
