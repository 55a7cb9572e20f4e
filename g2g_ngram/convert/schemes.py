"""Fixed transcriptions, such as a national standard: tables in which nothing is left to chance."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import read_records
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule

FOLDER = Path(__file__).parent.parent / "schemes"


def scheme_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.tsv"))


def chosen_style(
    book: Rulebook, styles: Mapping[str, float], style: str | None
) -> tuple[Rulebook, list[float]]:
    """The rules to type by, and a weight for each of their styles. `style` may name a scheme."""
    if style is None or style in styles:
        weights = [share if style is None else float(x == style) for x, share in styles.items()]
        return book, weights or [1.0]
    if style not in scheme_names():
        known = ", ".join([*styles, *scheme_names()])
        raise InputError(f"there is no style {style!r}; there are {known}")
    return read_scheme(style), [1.0]


def read_scheme(name: str) -> Rulebook:
    """A cell may list alternatives, with spaces between. A row with a context overrides the rest.

    Marks are not folded away, as an accent may keep two letters from being a digraph.
    """
    rules: list[Rule] = []
    for _, row in read_records(FOLDER / f"{name}.tsv", ("typed", "standard", "before", "after")):
        cells = (row[column].split() or [""] for column in ("standard", "before", "after"))
        for standard, before, after in product(*cells):
            rivals = {rule.typed for rule in rules if rule.standard == standard}
            rules += [Rule(typed, standard, before, after) for typed in sorted(rivals)]
            rules.append(Rule(row["typed"], standard, before, after, probability=1))
    standard = "".join(sorted({letter for rule in rules for letter in rule.standard}))
    return Rulebook(Alphabet(RESERVED + standard, "", standard), rules)
