"""Scores the Greek model on the lines that its recipe keeps out of both training and tuning.

python benchmarks/held_out.py DATA

The lines are typed by the mapping, in all its styles and with slips. For `--restore-accents` they
lose their accents instead. Case and punctuation do not count.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import g2g_ngram as g2g
from g2g_ngram.evaluate.metrics import score
from g2g_ngram.files.text import read_lines
from g2g_ngram.learn.data.held_out import lot
from g2g_ngram.learn.data.mapping import read_mappings
from g2g_ngram.learn.data.recipe import read_recipe
from g2g_ngram.learn.made_pairs import typed_lines
from g2g_ngram.learn.tuning.weights import words_only

RECIPE = Path(__file__).parents[1] / "data" / "greek" / "recipe.toml"
LEAST_LINES = 500


def error_rate(references: Sequence[str], outputs: Sequence[str]) -> float:
    def bare(lines: Sequence[str]) -> list[str]:
        return [" ".join(words_only(line)) for line in lines]

    return score(bare(outputs), [(line,) for line in bare(references)]).wer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that the recipe's paths start from")
    parser.add_argument("--model", default="el")
    arguments = parser.parse_args()
    recipe, model = read_recipe(RECIPE, arguments.data), g2g.load(arguments.model)
    alphabet, mapping = model.contents.alphabet, read_mappings(recipe.files("mapping"))
    plain = {mark: letter for letter, marks in alphabet.marks.items() for mark in marks}
    unaccented = str.maketrans(
        plain | {x.upper(): y.upper() for x, y in plain.items() if x not in "ΐΰ"}
    )
    print("| Corpus | Words | WER %, typed | Words right %, accents restored |\n|---|---|---|---|")
    for source in recipe.of("corpus"):
        lines = [
            line
            for path in source.files
            for line in read_lines(path)
            if recipe.hold_out / 2 <= lot(line) < recipe.hold_out
        ]
        if len(lines) < LEAST_LINES:
            continue
        pairs = typed_lines(mapping, alphabet, recipe.orthography, lines, seed=4)
        standard = [pair.standards[0] for pair in pairs]
        typed = model.convert_many([pair.typed for pair in pairs], literal=True)
        bare = [line.translate(unaccented) for line in standard]
        restored = model.convert_many(bare, restore_accents=True)
        words = sum(len(words_only(line)) for line in standard)
        rates = error_rate(standard, typed), 100 - error_rate(standard, restored)
        print(f"| {source.files[0].parent.name} | {words:,} | {rates[0]:.2f} | {rates[1]:.2f} |")


if __name__ == "__main__":
    main()
