"""How much of the accuracy that Greeklish costs a Greek classifier comes back by converting.

Trains on Greek tweets labelled offensive or not, and scores other tweets as Greek, as synthetic
Greeklish, and converted back. Needs the extra `[benchmarks]`.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import Pipeline, make_pipeline, make_union

import g2g_ngram as g2g
from g2g_ngram.files.text import read_lines, split_lines
from g2g_ngram.learn.synthesize import Typist

TWEETS_IN_CORPUS = "greek/corpus/chat/tweets-ogtd.txt.xz"
SHARED_RUN = 6  # words in a row, for a tweet to count as seen
SEEDS = range(5)
CLASSIFIERS = {"ignores accents": "unicode", "sees accents": None}


class Tweet(NamedTuple):
    text: str
    label: str


def read_tweets(path: Path) -> list[Tweet]:
    return [Tweet(*line.rsplit("\t", 1)) for line in read_lines(path)]


def word_runs(line: str, model: g2g.Model) -> set[tuple[str, ...]]:
    words = re.findall("[α-ω]+", model.fold(line))
    return set(zip(*(words[skip:] for skip in range(SHARED_RUN)), strict=False))


def train_classifier(tweets: Sequence[Tweet], strip_accents: str | None) -> Pipeline:
    common = {"sublinear_tf": True, "strip_accents": strip_accents}
    features = make_union(
        TfidfVectorizer(**common),
        TfidfVectorizer(**common, analyzer="char_wb", ngram_range=(3, 5), min_df=2),
    )
    regression = LogisticRegression(C=4, class_weight="balanced", solver="liblinear")
    return make_pipeline(features, regression).fit(*zip(*tweets, strict=True))


def macro_f1(classifier: Pipeline, versions: Sequence[list[str]], labels: list[str]) -> float:
    """The mean over several versions of the same tweets."""
    return fmean(100 * f1_score(labels, classifier.predict(x), average="macro") for x in versions)


def report(name: str, training: Sequence[Tweet], scored: Sequence[Tweet], model: g2g.Model) -> None:
    texts, labels = map(list, zip(*scored, strict=True))
    block = "".join(f"{text}\n" for text in texts)
    typed = [split_lines(Typist.of_model(model, seed=seed).type(block)) for seed in SEEDS]
    converted = [model.convert_many(version) for version in typed]
    for kind, strip_accents in CLASSIFIERS.items():
        classifier = train_classifier(training, strip_accents)
        greek, lost, back = (macro_f1(classifier, x, labels) for x in ([texts], typed, converted))
        figures = f"{greek:.1f} | {lost:.1f} | {back:.1f} | {(back - lost) / (greek - lost):.1%}"
        print(f"| {len(scored):,} {name} | {kind} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    model = g2g.load()
    training, test = (read_tweets(data / f"greek/moderation/{x}.tsv") for x in ("train", "test"))
    corpus = {run for line in read_lines(data / TWEETS_IN_CORPUS) for run in word_runs(line, model)}
    for name, tweets in (("train.tsv", training), ("test.tsv", test)):
        seen = sum(not corpus.isdisjoint(word_runs(tweet.text, model)) for tweet in tweets)
        print(f"{name}: {len(tweets):,} tweets, {seen:,} of them in the converter's corpus")

    print("\n| Tweets | Classifier | Greek | Greeklish | Converted | Recovered |")
    print("|---" * 6 + "|")
    report("of test.tsv", training, test, model)


if __name__ == "__main__":
    main()
