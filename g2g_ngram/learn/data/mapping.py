"""A letter table: what is known about how a language is typed before any pair is seen."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.headers import own_names
from g2g_ngram.files.small_tables.pair_columns import check_first_row
from g2g_ngram.files.tables import LARGEST_COUNT, read_rows
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.characters import BASIC_PLANE
from g2g_ngram.model.contexts import LetterClasses, guessed_vowels
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule, Unit
from g2g_ngram.schema.layout import MAX_CHUNK, MAX_STYLES, OUTSIDE

HEADER = ["typed", "standard"]
NOTE_COLUMNS = ("note", "notes", "comment", "example", "")
COMMA_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
# A spelling that one style never uses still keeps this weight there, beside 1 for a usual one.
FOREIGN_TO_STYLE = 0.002
# Of its weight, what a spelling that has only rows with a context counts for overall.
CONTEXT_SHARE = 0.1
MOST_BEFORE, MOST_AFTER = 2, 1  # letters or classes of a context


class Mapping(NamedTuple):
    styles: tuple[str, ...]
    weights: dict[Unit, tuple[float, ...]]
    """By style; one weight if there are no styles."""
    contexts: tuple[Rule, ...] = ()
    """The rows that give a weight for some places only. It stands in `probability`."""

    def probabilities(self, alphabet: Alphabet) -> dict[Unit, list[float]]:
        """P(typed | standard) by style, for folded units.

        Across scripts, a letter that the table lacks is typed like the plain letter that it is a
        form of.
        """
        weights = self._folded(alphabet)
        totals = self._totals(weights)
        return {
            unit: [weight / total for weight, total in zip(row, totals[unit[1]], strict=True)]
            for unit, row in weights.items()
        }

    def rulebook(self, alphabet: Alphabet | None = None) -> Rulebook:
        """The table as rules. Without an alphabet, it has that of its own letters."""
        if alphabet is None:
            typed, standard = self.letters(0), self.letters(1)
            if len(standard) > OUTSIDE - len(RESERVED):
                raise InputError(f"a mapping has at most {OUTSIDE - len(RESERVED)} letters")
            same_script = any(map(str.isalpha, set(typed) & set(standard)))
            forms = {} if same_script else self._forms("".join(map(chr, range(BASIC_PLANE))))
            alphabet = Alphabet(RESERVED + standard, typed, standard, forms, {}, same_script)
        book = Rulebook(
            alphabet,
            (
                Rule(*unit, probability=sum(row) / len(row), styles=tuple(row))
                for unit, row in self.probabilities(alphabet).items()
            ),
        )
        if self.contexts:
            vowels = guessed_vowels(rules[b""] for rules in book.units.values())
            classes = LetterClasses(alphabet, vowels, {})
            book.edit(self._context_rules(alphabet, classes), classes)
        return book

    def letters(self, side: int) -> str:
        """Those of the typed side, 0, or of the standard one, 1."""
        found = {letter for unit in self.weights for letter in unit[side].lower()}
        return "".join(sorted(found - set(RESERVED)))

    def _folded(self, alphabet: Alphabet) -> dict[Unit, list[float]]:
        fold = alphabet.fold
        forms = {} if alphabet.same_script else self._forms(fold(alphabet.standard))
        merged: dict[Unit, list[float]] = {}
        for (typed, standard), weights in self.weights.items():
            for letters in product(*(x + forms.get(x, "") for x in fold(standard))):
                unit = fold(typed), "".join(letters)
                merged[unit] = list(map(max, weights, merged.get(unit, weights)))
        return merged

    def _totals(self, weights: dict[Unit, list[float]]) -> dict[str, list[float]]:
        """For each standard side, by style, the weight that stands for certainty."""
        totals: dict[str, list[float]] = defaultdict(lambda: [0.0] * max(len(self.styles), 1))
        for (_, standard), row in weights.items():
            totals[standard] = [a + b for a, b in zip(totals[standard], row, strict=True)]
        # A letter that stands for nothing competes with typing nothing, which weighs 1.
        totals[""] = [total + 1 for total in totals[""]]
        # What several letters' weights leave short of 1 is the share that is typed one by one.
        totals |= {x: [max(total, 1) for total in row] for x, row in totals.items() if len(x) > 1}
        return totals

    def _context_rules(self, alphabet: Alphabet, classes: LetterClasses) -> Iterator[Rule]:
        """The rows with a context, with their weights on the scale of the probabilities."""
        totals = self._totals(self._folded(alphabet))
        added: dict[tuple[str, str], float] = defaultdict(float)
        for row in self.contexts:
            added[row.before, row.after] += 0 if row.standard else row.probability
        for row in self.contexts:
            _check_context(row, classes)
            typed, standard = alphabet.fold(row.typed), alphabet.fold(row.standard)
            total = fmean(totals[standard]) if standard else 1 + added[row.before, row.after]
            yield row._replace(typed=typed, standard=standard, probability=row.probability / total)

    def _forms(self, letters: str) -> dict[str, str]:
        """For the table's standard letters, their marked and final forms that it lacks."""
        mapped = set(self.letters(1))
        forms: dict[str, str] = defaultdict(str)
        for letter in sorted(set(letters) - mapped):
            if (plain := unicodedata.normalize("NFD", letter.casefold())[0]) in mapped:
                forms[plain] += letter
        return forms


class _Row(NamedTuple):
    place: Rule
    """The unit, any context, and the file and line."""
    weights: dict[str, float]
    """By style; that of the column `weight` is under ""."""


def read_mappings(paths: Sequence[Path]) -> Mapping:
    """Rows of `typed`, `standard` and perhaps a weight; below a header, a weight for each style."""
    rows = [row for path in paths for row in _rows(path)]
    styles = tuple(dict.fromkeys(name for _, weights in rows for name in weights if name))
    if len(styles) >= MAX_STYLES:
        raise InputError.at(paths[0], None, f"a mapping has at most {MAX_STYLES - 1} styles")
    everywhere = {
        (place.typed, place.standard): tuple(
            weights.get(style) or weights.get("") or FOREIGN_TO_STYLE for style in styles or [""]
        )
        for place, weights in rows
        if not place.has_context
    }
    contexts = {
        place.window: place._replace(probability=max(weights.values()))
        for place, weights in rows
        if place.has_context
    }
    in_places = {
        (row.typed, row.standard): (CONTEXT_SHARE * row.probability,) * max(len(styles), 1)
        for row in sorted(contexts.values(), key=lambda row: row.probability)
        if row.probability and (row.typed, row.standard) not in everywhere
    }
    nowhere_else = (Rule(*unit) for unit in in_places)
    weights = everywhere | in_places
    known = (row for row in contexts.values() if (row.typed, row.standard) in weights)
    return Mapping(styles, weights, (*nowhere_else, *known))


def _check_context(row: Rule, classes: LetterClasses) -> None:
    try:
        before, after = classes.before(row.before), classes.after(row.after)
    except InputError as error:
        raise InputError(f"{row.origin}: {error}") from None
    if len(before) > MOST_BEFORE or len(after) > MOST_AFTER:
        raise InputError(
            f"{row.origin}: before holds up to {MOST_BEFORE} letters or classes, and after "
            f"{MOST_AFTER}; put a choice of letters in [ ]"
        )


def _rows(path: Path) -> Iterator[_Row]:
    rows = list(read_rows(path, strip=False))
    names = ["typed", "standard", "weight"]
    for index, (_, fields) in enumerate(rows):
        if set(HEADER) <= set(found := own_names(fields)):
            names, rows = found, rows[index + 1 :]
            break
    else:
        # The first row is a header if it has several letters, all of them in another script.
        if len(rows) > 1 and len("".join(rows[0].fields[1:2])) > 1:
            check_first_row(path, [row for row in rows if len(row.fields) > 1])
    if not rows:
        raise InputError.at(path, None, "has no rows; each line should be typed TAB standard")
    for line, fields in rows:
        cells = dict(zip(names, fields + [""] * len(names), strict=False))
        typed, standard = cells.pop("typed"), cells.pop("standard").strip()
        before, after = (cells.pop(name, "").strip() for name in ("before", "after"))
        if not (typed.strip(" `") or standard) or max(len(typed), len(standard)) > MAX_CHUNK:
            cause = f"each side has up to {MAX_CHUNK} letters, with a TAB between the two"
            raise InputError.at(path, line, f"{cause} (a title needs the header typed, standard)")
        if typed[:1].isspace() or "\0" in typed + standard:
            cause = "a space counts on the typed side, and may only follow a letter"
            raise InputError.at(path, line, cause if typed[:1].isspace() else "holds a NUL")
        weights = {
            "" if name == "weight" else name: _weight(path, line, cell)
            for name, cell in cells.items()
            if name not in NOTE_COLUMNS
        }
        has_weight = any(cells[name].strip() for name in cells if name not in NOTE_COLUMNS)
        place = Rule(typed, standard, before, after, origin=f"{path}, line {line}")
        yield _Row(place, weights if has_weight else {"": 1})


def _weight(path: Path, line: int, cell: str) -> float:
    try:
        weight = float(cell.strip().replace(",", ".") or 0)
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= LARGEST_COUNT:
        cause = f"the weight {cell[:40]!r} must be a number from 0 to {LARGEST_COUNT:.0e}"
        raise InputError.at(path, line, cause)
    if COMMA_OR_THOUSANDS.fullmatch(cell.strip()):
        cause = f"the weight {cell!r} could be a fraction or thousands; write it without a comma"
        raise InputError.at(path, line, cause)
    return weight if weight * LARGEST_COUNT >= 1 else 0
