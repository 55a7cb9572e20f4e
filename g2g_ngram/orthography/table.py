"""Reads and checks an orthography: a recipe's own table, or the name of one that ships."""

import re
import tomllib
from collections.abc import Iterator
from itertools import product
from typing import Any

from g2g_ngram import languages
from g2g_ngram.checks import check_letter_classes, check_letter_table, checked_table
from g2g_ngram.errors import InputError
from g2g_ngram.orthography.conventions import CapitalRule, Orthography, Replacement

# The keys of each table, with a value of the kind that they take.
KEYS: dict[str, Any] = {
    "name": "",
    "replacements": [],
    "capitals": {},
    "capital_rules": [],
    "stressed": {},
    "syllable": "",
    "glide": "",
    "stress_from": 0,
    "stress_reach": 0,
    "consonant_run": 0,
    "lookalikes": {},
    "leaning_words": (),
    "host_syllables": 0,
    "letter_classes": {},
}
REPLACEMENT_KEYS: dict[str, Any] = {"pattern": "", "by": "", "letters": {}, "lookalikes": False}
CAPITAL_RULE_KEYS = dict.fromkeys(CapitalRule._fields, "")
# A key that would do nothing without these others.
NEEDS = {
    "glide": ("stress_from",),
    "stress_from": ("stressed", "syllable"),
    "stress_reach": ("stressed", "syllable"),
    "host_syllables": ("stressed", "syllable", "leaning_words"),
    "leaning_words": ("host_syllables",),
}


def read_orthography(place: str, given: object) -> Orthography:
    if not isinstance(given, str):
        return _from_table(f"{place}, [orthography]", given)
    shipped = {x.name: x for x in (Orthography(), *shipped_orthographies())}
    if given not in shipped:
        cause = f"there is no orthography {given!r}; there are {', '.join(sorted(shipped))}"
        raise InputError(f"{place}: {cause}, or write an [orthography] table")
    return shipped[given]


def shipped_orthographies() -> Iterator[Orthography]:
    for path in sorted(languages.FOLDER.glob("*/orthography.toml")):
        table = tomllib.loads(path.read_text("utf-8"))
        yield _from_table(str(path), {"name": path.parent.name} | table)


def _from_table(place: str, given: object) -> Orthography:
    table = checked_table(place, given, KEYS)
    for name, needed in NEEDS.items():
        if table.get(name) and (missing := [x for x in needed if not table.get(x)]):
            raise InputError(f"{place}: {name} needs {' and '.join(missing)} too")
    for name in ("stress_from", "stress_reach", "consonant_run", "host_syllables"):
        if not 0 <= table.get(name, 0) < 100:
            raise InputError(f"{place}: {name} is a count, so it cannot be below 0 or above 99")
    for name in ("capitals", "stressed", "lookalikes"):
        check_letter_table(place, name, table.get(name, {}))
    check_letter_classes(place, table.get("letter_classes", {}))
    table |= {x: _pattern(f"{place}, {x}", table[x]) for x in ("syllable", "glide") if x in table}
    table["replacements"] = tuple(
        _replacement(f"{place}, replacement {number}", row, table.get("lookalikes", {}))
        for number, row in enumerate(table.get("replacements", ()), 1)
    )
    table["capital_rules"] = tuple(
        rule
        for number, row in enumerate(table.get("capital_rules", ()), 1)
        for rule in _capital_rules(f"{place}, capital rule {number}", row)
    )
    return Orthography(**table)


def _pattern(place: str, text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"{place}: {text!r} is no regular expression ({error})") from None
    if pattern.match(""):
        raise InputError(f"{place}: {text!r} matches empty text; make it need a character")
    return pattern


def _replacement(place: str, given: object, lookalikes: dict[str, str]) -> Replacement:
    row = checked_table(place, given, REPLACEMENT_KEYS)
    if row.get("lookalikes"):
        row["letters"] = lookalikes
    if "pattern" not in row or ("by" in row) == bool(row.get("letters")):
        raise InputError(f"{place}: needs `pattern`, and either `by` or `letters`")
    by, letters = row.get("by", ""), row.get("letters", {})
    check_letter_table(place, "letters", letters)
    replacement = Replacement(_pattern(place, row["pattern"]), by, str.maketrans(letters))
    try:
        replacement.apply("")
    except (re.error, IndexError) as error:
        cause = f"{by!r} does not suit the pattern ({error}); \\1 is its first group"
        raise InputError(f"{place}: {cause}") from None
    return replacement


def _capital_rules(place: str, given: object) -> Iterator[CapitalRule]:
    """One for each letter of `before` with each of `after`."""
    row = CAPITAL_RULE_KEYS | checked_table(place, given, CAPITAL_RULE_KEYS)
    if not len(row["letter"]) == len(row["capital"]) == 1:
        raise InputError(f"{place}: needs `letter` and `capital`, of one character each")
    for before, after in product(row["before"] or [""], row["after"] or [""]):
        yield CapitalRule(before, row["letter"], after, row["capital"])
