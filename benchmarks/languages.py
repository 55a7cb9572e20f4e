"""Trains a model for each of the other languages, and scores it on files that it never saw.

Only the section `phonetisaurus` needs more than the project: `pip install phonetisaurus`.
"""

import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count
from pathlib import Path

from workload import run_sections

import g2g_ngram as g2g
from g2g_ngram.evaluate.metrics import Scores, score
from g2g_ngram.evaluate.ranking import accuracy_at, distances
from g2g_ngram.files.tables import Pair, read_counts, read_pairs
from g2g_ngram.files.text import read_lines, split_lines
from g2g_ngram.languages import language_codes
from g2g_ngram.learn.data.mapping import read_mappings
from g2g_ngram.learn.data.recipe import Recipe, read_recipe
from g2g_ngram.learn.synthesize import Typist

RECIPES = Path(__file__).parent.parent / "data"
CURVE_SIZES = (50, 200, 1_000, 3_000, 10_000)
NOISES = (20, 40, 60, 80, 100)
DAKSHINA = ("bengali", "tamil")
# For each recipe, its test files.
PERSO_ARABIC = {
    "sorani/from-persian": ("test", "test_flores"),
    "sorani/from-arabic": ("test", "test_flores"),
    "sindhi/recipe": ("test",),
    "kashmiri/recipe": ("test",),
}
# For languages of the package, real typing that none of their training files has.
REAL_TYPING = {
    "hi": "other/hindi/dev.tsv",
    "fa": "other/persian/dev.tsv",
    "bn": "other/bengali/test_sentences.tsv.xz",
    "ta": "other/tamil/test_sentences.tsv.xz",
    "ar": "other/arabizi/test_full.tsv",
    "el": "greeklish/test.tsv",
}
HALF_SPACE = "\u200c"

Row = Sequence[object]


def without(recipe: Recipe, *roles: str) -> Recipe:
    return replace(recipe, sources=tuple(x for x in recipe.sources if x.role not in roles))


def pairs_alone(recipe: Recipe) -> Recipe:
    return Recipe(tuple(recipe.of("pairs")))


def references(pairs: Sequence[Pair]) -> list[tuple[str, ...]]:
    return [pair.standards for pair in pairs]


def scored(model: g2g.Model, pairs: Sequence[Pair], *, literal: bool = True) -> Scores:
    outputs = model.convert_many([pair.typed for pair in pairs], literal=literal)
    return score(outputs, references(pairs))


def accuracy(outputs: Iterable[str], pairs: Sequence[Pair]) -> str:
    return f"{accuracy_at(1, [[output] for output in outputs], references(pairs)):.1f}"


def bleu_chrf(scores: Scores) -> str:
    return f"{scores.bleu:.1f} / {scores.chrf:.1f}"


def cer_wer(scores: Scores) -> str:
    return f"{scores.cer:.1f} / {scores.wer:.1f}"


def timed(*command: object, stdin: str = "") -> tuple[float, str]:
    """The seconds that a Python module takes as a command, and what it prints."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-2000:]}")
    return time.perf_counter() - start, done.stdout


class Benchmark:
    """Each section yields a table, with its header first."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.other, self.scratch = data, data / "other", scratch
        self._numbers = count()
        self._models: dict[str, g2g.Model] = {}

    def recipe(self, name: str) -> Recipe:
        return read_recipe(RECIPES / f"{name}.toml", self.data)

    def model(self, recipe: Recipe) -> g2g.Model:
        if repr(recipe) not in self._models:
            self._models[repr(recipe)] = g2g.train(self.new_path(), recipe=recipe)
        return self._models[repr(recipe)]

    def language(self, code: str) -> g2g.Model:
        return g2g.train(self.new_path(), language=code)

    def new_path(self) -> Path:
        return self.scratch / str(next(self._numbers))

    def saved(self, rows: Iterable[tuple[str, str]]) -> Path:
        path = self.new_path()
        path.write_text("".join(f"{typed}\t{standard}\n" for typed, standard in rows), "utf-8")
        return path

    def filipino(self) -> Iterator[Row]:
        yield "Lexicon", "Rank", "Accuracy at 1 / 3 / 5", "Distance: least / mean / most"
        recipe = self.recipe("filipino/recipe")
        pairs = read_pairs(self.other / "filipino/test.tsv")
        vocabulary, lines = self.other / "filipino/vocab_with_test.tsv", self.new_path()
        # Some entries are phrases, and only a corpus tells the model which words go together.
        lines.write_text("\n".join(entry for entry, _ in read_counts(vocabulary)), "utf-8")
        answers = {"lexicon": [vocabulary], "corpus": [lines]}
        for name, variant in (
            ("lexicon.tsv", recipe),
            ("vocab_with_test.tsv", without(recipe, "lexicon").adding(answers)),
        ):
            model = self.model(variant)
            for rank in ("combined", "distance", "likelihood"):
                lists = (model.nbest(pair.typed, 5, literal=True, rank=rank) for pair in pairs)
                ranked = [[reading.text for reading in readings] for readings in lists]
                found = (f"{accuracy_at(k, ranked, references(pairs)):.0f}" for k in (1, 3, 5))
                apart = (f"{x:.2f}" for x in distances(ranked, references(pairs)))
                yield name, rank, " / ".join(found), " / ".join(apart)

    def perso_arabic(self) -> Iterator[Row]:
        yield "Set, BLEU / chrF", "Input", "Published", "g2g"
        for name, files in PERSO_ARABIC.items():
            model, folder = self.model(self.recipe(name)), name.removesuffix("/recipe")
            for file in files:
                pairs = read_pairs(self.other / folder / f"{file}.tsv")
                theirs = self.other / folder / f"{file}.published.txt"
                baselines = (
                    [pair.typed for pair in pairs],
                    theirs.exists() and [*read_lines(theirs)],
                )
                before = (bleu_chrf(score(x, references(pairs))) if x else "" for x in baselines)
                yield f"{folder}/{file}.tsv", *before, bleu_chrf(scored(model, pairs))

    def dakshina(self) -> Iterator[Row]:
        yield "Set", "Trained on", "CER / WER", "Words-only WER"
        for language in DAKSHINA:
            recipe = self.recipe(f"{language}/recipe")
            for file, name, variant in (
                ("test.tsv", "words.toml", self.recipe(f"{language}/words")),
                ("test.tsv", "pairs alone", pairs_alone(recipe)),
                ("test_sentences.tsv.xz", "recipe.toml", recipe),
            ):
                pairs = read_pairs(self.other / language / file)
                scores = scored(self.model(variant), pairs, literal=False)
                bare = f"{scores.words_only_wer:.1f}"
                yield f"{language}/{file}", name, cer_wer(scores), bare

    def no_pairs(self) -> Iterator[Row]:
        yield "Language", "Set", "CER / WER", "Words-only WER", "The same, half-spaces aside"
        for code, file in REAL_TYPING.items():
            model, pairs = self.language(code), read_pairs(self.data / file)
            outputs = model.convert_many([pair.typed for pair in pairs])
            scores = score(outputs, references(pairs))
            closed = score([x.replace(HALF_SPACE, "") for x in outputs], references(pairs))
            aside = f"{closed.words_only_wer:.1f}" * (code == "fa")
            yield code, file, cer_wer(scores), f"{scores.words_only_wer:.1f}", aside

    def language_time(self) -> Iterator[Row]:
        yield "Language", "Words", "Training, CPU s", "MB"
        for code in language_codes():
            start = time.process_time()
            manifest = self.language(code).folder.manifest
            seconds = time.process_time() - start
            size = sum(file["bytes"] for file in manifest["files"].values()) / 1e6
            yield code, f"{manifest['language_model']['words']:,}", f"{seconds:.0f}", f"{size:.0f}"

    def windows(self) -> Iterator[Row]:
        yield "Longest window, units", *(f"{name}, dev WER (rules)" for name in DAKSHINA)
        for longest in range(1, 7):
            cells = []
            for language in DAKSHINA:
                recipe = pairs_alone(self.recipe(f"{language}/recipe"))
                model = self.model(replace(recipe, window=longest - 1, sequence_order=longest))
                wer = scored(model, read_pairs(self.other / language / "dev.tsv")).wer
                cells.append(f"{wer:.1f} ({model.folder.manifest['rules']['rules']:,})")
            yield longest, *cells

    def arabizi(self) -> Iterator[Row]:
        yield "Set, accuracy", "Published", "g2g"
        model = self.model(self.recipe("arabizi/recipe"))
        for file in ("test", "test_full"):
            pairs = read_pairs(self.other / f"arabizi/{file}.tsv")
            theirs = self.other / f"arabizi/{file}.published.txt"
            published = accuracy(read_lines(theirs), pairs) if theirs.exists() else ""
            ours = accuracy(model.convert_many([pair.typed for pair in pairs], literal=True), pairs)
            yield f"arabizi/{file}.tsv", published, ours

    def curves(self) -> Iterator[Row]:
        yield "Word pairs", "Greek, words-only WER", "Bengali, WER"
        # No mapping and no dev file, so that the pairs alone teach how words are typed.
        greek = self.recipe("greek/recipe")
        light = [x for x in greek.sources if x.role == "foreign" or "/chat/" in x.name]
        greek = replace(greek, sources=tuple(light))
        bengali = without(self.recipe("bengali/recipe"), "pairs", "dev")
        greek_rates = self._curve(greek, "greeklish/train.tsv", "greeklish/dev.tsv")
        bengali_rates = self._curve(bengali, "other/bengali/train.tsv.xz", "other/bengali/dev.tsv")
        yield from zip(map("{:,}".format, CURVE_SIZES), greek_rates, bengali_rates, strict=True)

    def _curve(self, recipe: Recipe, training: str, dev: str) -> Iterator[str]:
        pairs = read_pairs(self.data / training)
        random.Random(0).shuffle(pairs)
        totals = list(accumulate(len(pair.typed.split()) for pair in pairs))
        for size in CURVE_SIZES:
            some = pairs[: sum(total <= size for total in totals)]
            path = self.saved((pair.typed, pair.standards[0]) for pair in some)
            model = self.model(recipe.adding({"pairs": [path]}))
            yield f"{scored(model, read_pairs(self.data / dev), literal=False).words_only_wer:.1f}"

    def noise(self) -> Iterator[Row]:
        yield "Sorani, BLEU / chrF", "Noise", "Input", "g2g"
        for name in ("sorani/from-persian", "sorani/from-arabic"):
            model = self.model(self.recipe(name))
            mapping = read_mappings([self.other / name / "mapping.tsv"])
            clean = references(read_pairs(self.other / name / "dev.tsv"))
            block = "".join(f"{line[0]}\n" for line in clean)
            for noise in NOISES:
                typed = split_lines(Typist.of_mapping(mapping, noise=noise).type(block))
                outputs = typed, model.convert_many(typed, literal=True)
                yield name, noise, *(bleu_chrf(score(lines, clean)) for lines in outputs)

    def training_time(self) -> Iterator[Row]:
        yield "Filipino, best of 3", "Seconds"
        recipe = RECIPES / "filipino/recipe.toml"
        command = "g2g_ngram", "train", recipe, "--data", self.data, "-o", self.new_path()
        yield "`g2g train`, start to exit", f"{min(timed(*command)[0] for _ in range(3)):.2f}"

    def phonetisaurus(self) -> Iterator[Row]:
        """Both systems run as commands, on the same pairs and the same distinct words."""
        yield "Language", "System", "CER / WER", "Training, s", "Words/s"
        for language in DAKSHINA:
            training = read_pairs(self.other / language / "train.tsv.xz")
            pairs = read_pairs(self.other / language / "test.tsv")
            words = list(dict.fromkeys(pair.typed for pair in pairs))
            seconds = []
            for name, run in (("Phonetisaurus", self._run_theirs), ("g2g", self._run_ours)):
                to_train, to_convert, outputs = run(training, words)
                scores = score([outputs.get(pair.typed, "") for pair in pairs], references(pairs))
                speed = f"{len(words) / to_convert:,.0f}"
                yield language, name, cer_wer(scores), f"{to_train:.1f}", speed
                seconds.append((to_train, to_convert))
            ratios = (f"{theirs / ours:.1f}x" for theirs, ours in zip(*seconds, strict=True))
            yield language, "g2g is faster by", "", *ratios

    def _run_ours(self, pairs: list[Pair], words: list[str]) -> tuple[float, float, dict[str, str]]:
        path, model = self.saved((x.typed, x.standards[0]) for x in pairs), self.new_path()
        to_train, _ = timed("g2g_ngram", "train", "--pairs", path, "-o", model)
        command = "g2g_ngram", "convert", "--literal", "--jobs", 1, "--model", model
        to_convert, text = timed(*command, stdin="\n".join(words))
        return to_train, to_convert, dict(zip(words, split_lines(text), strict=True))

    def _run_theirs(
        self, pairs: list[Pair], words: list[str]
    ) -> tuple[float, float, dict[str, str]]:
        path = self.saved((x.typed, " ".join(x.standards[0])) for x in pairs)
        model = self.new_path()
        to_train, _ = timed("phonetisaurus", "train", "--model", model, path)
        command = "phonetisaurus", "predict", "--model", model
        to_convert, text = timed(*command, stdin="\n".join(words))
        rows = (line.split(" ") for line in split_lines(text))
        return to_train, to_convert, {word: "".join(letters) for word, *letters in rows}


SECTIONS = {
    "no-pairs": Benchmark.no_pairs,
    "language-time": Benchmark.language_time,
    "filipino": Benchmark.filipino,
    "perso-arabic": Benchmark.perso_arabic,
    "dakshina": Benchmark.dakshina,
    "windows": Benchmark.windows,
    "arabizi": Benchmark.arabizi,
    "curves": Benchmark.curves,
    "noise": Benchmark.noise,
    "training-time": Benchmark.training_time,
    "phonetisaurus": Benchmark.phonetisaurus,
}


if __name__ == "__main__":
    run_sections(__doc__, Benchmark, SECTIONS)
