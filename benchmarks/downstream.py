"""How much of the accuracy that Greeklish costs a Greek classifier comes back by converting.

Trains on Greek tweets labelled offensive or not, and scores the test tweets as Greek, as
synthetic Greeklish, and converted back. Needs scikit-learn.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import Pipeline, make_pipeline, make_union

import g2g_ngram as g2g
from g2g_ngram.files.text import read_lines, split_lines
from g2g_ngram.learn.synthesize import Typist

TWEETS_IN_CORPUS = "greek/corpus/chat/tweets-ogtd.txt.xz"
SHARED_RUN = 6  # words in a row, for a tweet to count as seen
HASHTAG = re.compile(r"#[^\s#]*")
SEEDS = range(5)


def read_tweets(path: Path) -> tuple[list[str], list[str]]:
    rows = [line.rpartition("\t") for line in read_lines(path)]
    return [row[0] for row in rows], [row[2] for row in rows]


def count_in_corpus(tweets: Sequence[str], corpus: Path, model: g2g.Model) -> int:
    def runs(line: str) -> set[tuple[str, ...]]:
        words = re.findall("[α-ω]+", model.fold(line))
        return set(zip(*(words[skip:] for skip in range(SHARED_RUN)), strict=False))

    seen = {run for line in read_lines(corpus) for run in runs(line)}
    return sum(not seen.isdisjoint(runs(tweet)) for tweet in tweets)


def with_hashtags_of(standard: str, typed: str) -> str:
    """Converting never touches a hashtag, so this shows what that costs."""
    originals = iter(HASHTAG.findall(standard))
    return HASHTAG.sub(lambda _: next(originals), typed)


def make_classifier(strip_accents: str | None) -> Pipeline:
    common = {"sublinear_tf": True, "strip_accents": strip_accents}
    features = make_union(
        TfidfVectorizer(**common),
        TfidfVectorizer(**common, analyzer="char_wb", ngram_range=(3, 5), min_df=2),
    )
    regression = LogisticRegression(C=4, class_weight="balanced", solver="liblinear")
    return make_pipeline(features, regression)


def macro_f1(classifier: Pipeline, versions: Sequence[list[str]], labels: list[str]) -> float:
    """The mean over several versions of the same tweets."""
    return fmean(100 * f1_score(labels, classifier.predict(x), average="macro") for x in versions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    model = g2g.load()
    training = read_tweets(data / "greek/moderation/train.tsv")
    tweets, labels = read_tweets(data / "greek/moderation/test.tsv")
    block = "".join(f"{tweet}\n" for tweet in tweets)
    blocks = [Typist.of_model(model, seed=seed).type(block) for seed in SEEDS]
    typed = {
        "typed too": [split_lines(x) for x in blocks],
        "left in Greek": [split_lines(with_hashtags_of(block, x)) for x in blocks],
    }

    print("| Classifier | Hashtags | Greek | Greeklish | Converted | Recovered |")
    print("|---" * 6 + "|")
    for name, strip_accents in (("Ignores accents", "unicode"), ("Sees accents", None)):
        classifier = make_classifier(strip_accents).fit(*training)
        greek = macro_f1(classifier, [tweets], labels)
        for hashtags, versions in typed.items():
            lost = macro_f1(classifier, versions, labels)
            back = macro_f1(classifier, [model.convert_many(x) for x in versions], labels)
            figures = (
                f"{greek:.1f} | {lost:.1f} | {back:.1f} | {(back - lost) / (greek - lost):.1%}"
            )
            print(f"| {name} | {hashtags} | {figures} |")
    print(f"\nTweets that share {SHARED_RUN} words in a row with {TWEETS_IN_CORPUS}:")
    for name, some in (("training", training[0]), ("test", tweets)):
        seen = count_in_corpus(some, data / TWEETS_IN_CORPUS, model)
        print(f"{seen:,} of the {len(some):,} {name} tweets")


if __name__ == "__main__":
    main()
