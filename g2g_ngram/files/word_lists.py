"""The user's word list, as `--words` takes it."""

import re
from collections.abc import Iterator

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import MISSING_VALUES
from g2g_ngram.files.small_tables.dialect import NUMBER
from g2g_ngram.files.tables import read_table
from g2g_ngram.files.text import StrPath

COMMENT = "#"
HEADER = ("typed", "word", "standard")
NO_SPELLINGS = frozenset(("count", "id", "label", "note", "notes", "comment"))
# A count is only passed over, so any way of writing one will do: 1,200, .35, 1.2E+03, 4%, 12k.
COUNT = re.compile(rf"[.,]?{NUMBER.pattern}[%kKM]?")


def read_listed_words(path: StrPath) -> Iterator[tuple[str, str, str]]:
    """Rows of (word, typed, origin). `typed` is "" unless the row gives its fixed spelling."""
    names, table = read_table(path, HEADER, 0, True, None)
    has_spellings = not names or (len(names) > 1 and names[1] in HEADER)
    # Beside `word`, a column such as `output` could hold spellings as well as notes.
    is_clear = has_spellings or not any(names[1:]) or NO_SPELLINGS.intersection(names)
    if not is_clear or (names[:1] == ["standard"] and "count" not in names):
        cause = "the header is unclear; name the columns word and count, or typed and standard"
        raise InputError.at(path, None, f"{cause}; a column named note is passed over")
    rows = [
        (line, cells[0], cells[1] if has_spellings and len(cells) > 1 else "")
        for line, cells in table
        if not cells[0].startswith(COMMENT)
    ]
    has_counts = 2 * sum(1 for _, _, x in rows if x and COUNT.fullmatch(x)) >= len(rows)
    place = f"{path}, line "
    if rows and not names and all(COUNT.fullmatch(first) and second for _, first, second in rows):
        cause = "numbers stand before the words; put the words first, or name their column `word`"
        raise InputError.at(path, rows[0][0], cause)
    for line, first, second in rows:
        is_missing = has_counts and (second in MISSING_VALUES or second in ("-", "?", "inf"))
        if second and not (is_missing or COUNT.fullmatch(second)):
            yield second, first, f"{place}{line}"
        elif first:
            yield first, "", f"{place}{line}"
        else:
            raise InputError.at(path, line, "the word is empty; fill it in or drop the row")
