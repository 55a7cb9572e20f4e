"""A letter table: what is known about how a language is typed before any pair is seen."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.headers import own_names
from g2g_ngram.files.small_tables.pair_columns import check_first_row
from g2g_ngram.files.tables import LARGEST_COUNT, read_rows
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.characters import BASIC_PLANE
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule, Unit
from g2g_ngram.schema.layout import MAX_CHUNK, MAX_STYLES, OUTSIDE

HEADER = ["typed", "standard"]
NOTE_COLUMNS = ("note", "notes", "comment", "example", "")
COMMA_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
# A spelling that one style never uses still keeps this weight there, beside 1 for a usual one.
FOREIGN_TO_STYLE = 0.002


class Mapping(NamedTuple):
    styles: tuple[str, ...]
    weights: dict[Unit, tuple[float, ...]]
    """By style; one weight if there are no styles."""

    def probabilities(self, alphabet: Alphabet) -> dict[Unit, list[float]]:
        """P(typed | standard) by style, for folded units.

        Across scripts, a letter that the table lacks is typed like the plain letter that it is a
        form of.
        """
        fold = alphabet.fold
        forms = {} if alphabet.same_script else self._forms(fold(alphabet.standard))
        merged: dict[Unit, list[float]] = {}
        for (typed, standard), weights in self.weights.items():
            for letters in product(*(x + forms.get(x, "") for x in fold(standard))):
                unit = fold(typed), "".join(letters)
                merged[unit] = list(map(max, weights, merged.get(unit, weights)))
        totals: dict[str, list[float]] = defaultdict(lambda: [0.0] * max(len(self.styles), 1))
        for (_, standard), row in merged.items():
            totals[standard] = [a + b for a, b in zip(totals[standard], row, strict=True)]
        # A letter that stands for nothing competes with typing nothing, which weighs 1.
        totals[""] = [total + 1 for total in totals[""]]
        # What several letters' weights leave short of 1 is the share that is typed one by one.
        totals |= {x: [max(total, 1) for total in row] for x, row in totals.items() if len(x) > 1}
        return {
            unit: [weight / total for weight, total in zip(row, totals[unit[1]], strict=True)]
            for unit, row in merged.items()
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
        return Rulebook(
            alphabet,
            (
                Rule(*unit, probability=sum(row) / len(row), styles=tuple(row))
                for unit, row in self.probabilities(alphabet).items()
            ),
        )

    def letters(self, side: int) -> str:
        """Those of the typed side, 0, or of the standard one, 1."""
        found = {letter for unit in self.weights for letter in unit[side].lower()}
        return "".join(sorted(found - set(RESERVED)))

    def _forms(self, letters: str) -> dict[str, str]:
        """For the table's standard letters, their marked and final forms that it lacks."""
        mapped = set(self.letters(1))
        forms: dict[str, str] = defaultdict(str)
        for letter in sorted(set(letters) - mapped):
            if (plain := unicodedata.normalize("NFD", letter.casefold())[0]) in mapped:
                forms[plain] += letter
        return forms


def read_mappings(paths: Sequence[Path]) -> Mapping:
    """Rows of `typed`, `standard` and perhaps a weight; below a header, a weight for each style."""
    rows = [row for path in paths for row in _rows(path)]
    styles = tuple(dict.fromkeys(name for _, weights in rows for name in weights if name))
    if len(styles) >= MAX_STYLES:
        raise InputError.at(paths[0], None, f"a mapping has at most {MAX_STYLES - 1} styles")
    return Mapping(
        styles,
        {
            unit: tuple(
                weights.get(style) or weights.get("") or FOREIGN_TO_STYLE
                for style in styles or [""]
            )
            for unit, weights in rows
        },
    )


def _rows(path: Path) -> Iterator[tuple[Unit, dict[str, float]]]:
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
        yield (typed, standard), weights if has_weight else {"": 1}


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
