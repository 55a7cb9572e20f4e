"""Checks that the columns of a table of pairs hold what their places say.

Ids, labels or swapped columns would otherwise be scored and learned like any text.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.scripts import main_script
from g2g_ngram.files.text import StrPath

Rows = Sequence[tuple[int, Sequence[str]]]
"""Line numbers and cells: typed, standard, and any others."""

WORD = re.compile(r"[^\W\d_]+")
SERIAL = re.compile(r"[\da-f-]{12,}|\d+")
NAME_THE_COLUMNS = "add a header that names the right columns typed and standard"
LONGEST_NAME = 3  # words, of a column
RARE = 0.05  # of the rows
# Two references for one text have at least this percentage of their letters in common.
LEAST_ALIKE = 40
LEAST_COMPARED = 3  # rows, since two right spellings of one short word may have little in common


def check_sides(path: StrPath, rows: Rows) -> None:
    """For a table with no header, whose first two columns must be typed and standard text."""
    are_ids = [_are_ids([cells[place] for _, cells in rows]) for place in (0, 1)]
    if sum(are_ids) == 1:
        place = are_ids.index(True)
        cause = f"column {place + 1} holds numbers or ids, such as {rows[-1][1][place][:40]!r}"
        raise InputError.at(path, rows[-1][0], f"{cause}; {NAME_THE_COLUMNS}")
    typed, standard = _usual_script(rows, 0), _usual_script(rows, 1)
    if standard == "LATIN" and typed not in ("", standard):
        cause = f"column 1 is in {typed.title()} letters and column 2 in Latin ones"
        fix = f"the columns go typed TAB standard, so swap them, or {NAME_THE_COLUMNS}"
        raise InputError.at(path, rows[0][0], f"{cause}; {fix}")
    check_first_row(path, rows)


def check_first_row(path: StrPath, rows: Rows) -> None:
    """A header of unknown names shows by being the one row that is not in the standard script."""
    (line, first), *rest = rows
    script = _new_script(first[1], first[0])
    others = [found for _, cells in rest if (found := _new_script(cells[1], cells[0]))]
    is_short = all(len(cell.split()) <= LONGEST_NAME for cell in first)
    if script and is_short and others.count(script) < RARE * len(others):
        cause = f"{', '.join(map(repr, first))} looks like a header with other names"
        fix = "name the columns typed and standard, or if it is data, add such a header above it"
        raise InputError.at(path, line, f"{cause}; {fix}")


def check_references(
    path: StrPath, rows: Rows, names: Sequence[str], places: Iterable[int]
) -> None:
    """The columns at `places` must be other ways to write the second. `names` may be too few."""
    for place in places:
        name = names[place] if place < len(names) else ""
        filled = [row for row in rows if any(row[1][place : place + 1])]
        script = _usual_script(rows, 1)
        strays = [row for row in filled if _is_in_other_script(row[1], place, script)]
        cause = "is not in the standard script" + f" ({script.title()})" * bool(script)
        if 2 * len(strays) < len(filled) and not name and len(filled) >= LEAST_COMPARED:
            strays = [row for row in filled if _is_unlike(row[1], place)]
            cause = "is nothing like the standard text"
        if strays and 2 * len(strays) >= len(filled):
            line, cells = strays[0]
            raise InputError.at(
                path,
                line,
                f"column {repr(name) if name else place + 1}, with {cells[place][:40]!r}, {cause}, "
                "so it is no reference; a header such as typed, standard, note passes over it",
            )


def check_script(path: StrPath, rows: Rows, standard_letters: Collection[str]) -> None:
    """The standard side must be in the script that a model writes."""
    found, wanted = _usual_script(rows, 1), main_script(standard_letters)
    if found and found != wanted:
        raise InputError.at(
            path,
            None,
            f"the standard text is in {found.title()} letters, but the model writes "
            f"{wanted.title()}; the columns go typed TAB standard, and another language needs "
            "its own model",
        )


def _new_script(text: str, *others: str) -> str:
    """The script of the words that only `text` has. Links and foreign words are on both sides."""
    shared = set(WORD.findall(" ".join(others).casefold()))
    return main_script("".join(x for x in WORD.findall(text.casefold()) if x not in shared))


def _usual_script(rows: Rows, side: int) -> str:
    scripts = Counter(_new_script(cells[side], cells[1 - side]) for _, cells in rows)
    del scripts[""]
    return max(scripts, key=scripts.__getitem__, default="")


def _are_ids(cells: list[str]) -> bool:
    """Most have no letters, or differ from each other only in a number."""
    frames = Counter(SERIAL.sub("", x) for x in set(cells) if SERIAL.search(x) and " " not in x)
    bare = sum(not WORD.search(SERIAL.sub("", x)) and any(map(str.isdigit, x)) for x in cells)
    alike = max(frames.values(), default=0)
    return 2 * bare > len(cells) or (alike > 1 and 2 * alike > len(cells))


def _is_in_other_script(cells: Sequence[str], place: int, script: str) -> bool:
    if not WORD.search(cells[place]):
        return cells[place] not in cells[:2]
    return _new_script(cells[place], *cells[:2]) not in ("", script or main_script(cells[1]))


def _is_unlike(cells: Sequence[str], place: int) -> bool:
    from rapidfuzz.fuzz import ratio

    return all(ratio(cells[place].casefold(), x.casefold()) < LEAST_ALIKE for x in cells[:2])
