"""The optional header of a small table: finding it, and putting the columns in its order."""

from collections.abc import Sequence
from itertools import chain, islice

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.dialect import HEADER_SEARCH_ROWS, NumberedCells, column_name
from g2g_ngram.files.text import StrPath

SYNONYMS = {
    **dict.fromkeys(("greeklish", "romanized", "romanised"), "typed"),
    **dict.fromkeys(("greek", "ελληνικά", "replacement", "spelling"), "standard"),
    **dict.fromkeys(("frequency", "freq", "counts"), "count"),
    "words": "word",
}
# These show that a row is a header, but not which column is which: a `source` may be a web site.
OTHER_NAMES = """
    id index text message sentence term input output source target src tgt from to original raw
    gold reference expected correct clean noisy normalized latin roman native transliteration
    translation label note notes comment
"""
USUAL_NAMES = frozenset([*SYNONYMS, *SYNONYMS.values(), *OTHER_NAMES.split()])


def split_off_header(
    path: StrPath, rows: NumberedCells, names: list[str], min_fields: int
) -> tuple[list[str], NumberedCells]:
    """The header's names and the rows below it, with the columns in the order of `names`.

    The first `min_fields` of those must be there. Without a header, no names are given.
    """
    top = list(islice(rows, HEADER_SEARCH_ROWS if names else 0))
    has_title = False
    for index, (line, cells) in enumerate(top):
        filled = sum(bool(cell.strip()) for cell in cells)
        found = own_names(cells)
        # Further down a list of words, or beside its count, "word" is one more word.
        is_alone = filled == 1 and not has_title and column_name(cells[0]) == names[0]
        usual = {SYNONYMS.get(name, name) for name in found if name in USUAL_NAMES or name in names}
        if is_alone or len(usual) > 1:
            places = [found.index(name) for name in names if name in found]
            if missing := [name for name in names[:min_fields] if name not in found]:
                raise header_error(path, line, cells, missing[0])
            if not places:
                raise header_error(path, line, cells, *names[:2])
            # Files that were joined each bring their header.
            below = (row for row in chain(top[index + 1 :], rows) if is_alone or row[1] != cells)
            body = _reordered(chain([(line, found)], below), places)
            return next(body)[1], body
        if filled > 1 and not cells[0].startswith("# "):
            _refuse_late_header(path, top[index + 1 :])
            break
        has_title = has_title or filled > 0
    return [], chain(top, rows)


def header_error(path: StrPath, line: int, cells: Sequence[str], *missing: str) -> InputError:
    shown = ", ".join(repr(cell.strip()) for cell in cells if cell.strip())
    cause = f"the header has no column {' or '.join(map(repr, missing))}, only {shown}"
    return InputError.at(path, line, f"{cause}; rename the column that is meant")


def _refuse_late_header(path: StrPath, rows: Sequence[tuple[int, list[str]]]) -> None:
    """The rows above it could be data, or the upper half of a header."""
    for line, cells in rows:
        if len(set(own_names(cells)).intersection(SYNONYMS.values())) > 1:
            cause = "this header has rows of several cells above it; move it up, or delete them"
            raise InputError.at(path, line, cause)


def own_names(cells: list[str]) -> list[str]:
    """The names as we know them. A synonym stands in only for a name that no other column has."""
    names = [column_name(cell) for cell in cells]
    for place, name in enumerate(names):
        stem = name.rstrip("0123456789 _-")
        if stem in SYNONYMS and (own := SYNONYMS[stem] + name[len(stem) :]) not in names:
            names[place] = own
    return names


def _reordered(rows: NumberedCells, places: list[int]) -> NumberedCells:
    """The cells at `places`, then the others that stand to the right of the first of those."""
    if places == list(range(len(places))):
        return rows
    first, end = min(places), max(places) + 1
    order = places + [place for place in range(first, end) if place not in places]
    return (
        (line, [cells[place] if place < len(cells) else "" for place in order] + cells[end:])
        for line, cells in rows
    )
