"""Draws a model's alphabet from its data."""

import string
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.scripts import main_script, script_of
from g2g_ngram.files.tables import Pair, check_pairs_suit
from g2g_ngram.learn.data.distinct import distinct_pairs
from g2g_ngram.learn.data.inputs import StandardData
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.model.alphabet import APOSTROPHES, RESERVED, Alphabet
from g2g_ngram.schema.layout import MARKERS, OUTSIDE

NO_SCRIPT = ("COMBINING", "ZERO")
# A letter of the corpus that is rarer than this is taken for dirt.
LEAST_SHARE = 2e-5
LEAST_IN_SCRIPT = 0.1  # of the letters of the corpus's and the lexicon's words
MOST_LEFT_OUT = 0.002  # of the letters in use, for want of codes
SAMPLED_PAIRS = 20_000


def choose_alphabet(
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    mapping: Mapping,
    data: StandardData,
    symbols: str,
    recipe: Recipe,
) -> Alphabet:
    pairs = distinct_pairs(pairs, SAMPLED_PAIRS)
    mapped_typed, mapped_standard = ("".join(x[side] for x in mapping.weights) for side in (0, 1))
    typed = _letter_counts([mapped_typed, *(pair.typed for pair in pairs)])
    given = _letter_counts([mapped_standard, *(pair.standards[0] for pair in pairs)])
    if not typed or not given:
        raise InputError("the pairs and the mapping hold no letters")
    script = main_script(given)
    dev_files = ", ".join(map(str, recipe.files("dev")))
    check_pairs_suit(dev_files, dev, [x for x in given if script_of(x) == script])

    listed = (word for frequencies in data.frequencies for word in frequencies.counts)
    found = _letter_counts([*data.words[len(MARKERS) :], *data.dictionary, *listed])
    in_script = sum(count for letter, count in found.items() if script_of(letter) == script)
    if in_script < LEAST_IN_SCRIPT * found.total() or not (found or pairs):
        raise InputError(
            f"the standard side is in {script.title()} letters, but the corpus and lexicon are "
            "not; the columns go typed TAB standard, and a corpus is standard text"
        )
    least = LEAST_SHARE * found.total()
    common = Counter({letter: count for letter, count in found.items() if count >= least})
    forms = "".join(f"{k}{v}" for table in (recipe.marks, recipe.finals) for k, v in table.items())
    standard = [
        x for x, _ in (given + common).most_common() if script_of(x) in (script, *NO_SCRIPT)
    ]
    typed_script = main_script(typed)
    typed_forms = [x for x in forms if script_of(x) == typed_script != script]
    standard_forms = [x for x in forms if x not in typed_forms]
    compounds = "".join(recipe.compounds).lower()
    standard = [*standard_forms, *mapped_standard.lower(), *compounds, *standard]

    typeable = [x for x, _ in typed.most_common() if script_of(x) in (typed_script, *NO_SCRIPT)]
    typeable += typed_forms
    wanted = [*RESERVED, *string.digits, *string.ascii_lowercase, *mapped_typed.lower(), *standard]
    wanted[len(RESERVED) : len(RESERVED)] = symbols
    wanted = [x for x in dict.fromkeys([*wanted, *typeable]) if x == "'" or x not in APOSTROPHES]
    letters = set(wanted[:OUTSIDE]) - set(RESERVED)
    for used in (given, common, typed):
        _check_room(used, set(wanted[OUTSIDE:]), len(wanted) - len(RESERVED))
    strangers = [x for x in _neighbours(typeable[0]) if x not in letters]
    letters.update(strangers[: OUTSIDE - len(RESERVED) - len(letters)])
    if not letters >= set(forms + recipe.laughter + mapped_standard.lower()) - set(
        " " + APOSTROPHES
    ):
        raise InputError(f"the recipe names a letter that no word has, or more than {OUTSIDE}")
    same_script = typed_script == script
    typeable += [*mapped_typed.lower(), *(standard if same_script else ())]
    typed_letters = letters.intersection(typeable) - set(string.digits + string.punctuation)
    return Alphabet(
        RESERVED + "".join(sorted(letters)),
        "".join(sorted(typed_letters.union(symbols))),
        "".join(sorted(letters.intersection(standard))),
        dict(recipe.marks),
        dict(recipe.finals),
        same_script,
    )


def _check_room(used: Counter[str], left_out: set[str], needed: int) -> None:
    """No word with a letter that has no code can be read or written."""
    lost = Counter({letter: used[letter] for letter in sorted(left_out)})
    if lost.total() > MOST_LEFT_OUT * used.total():
        raise InputError(
            f"the data has {needed} different letters and digits, but a model holds at most "
            f"{OUTSIDE - len(RESERVED)}, so {main_script(+lost).title()} text does not fit; "
            "write its characters as smaller parts, or leave out the words with rare ones"
        )


def _neighbours(letter: str) -> list[str]:
    """The letters of this one's script and Unicode page, which other keyboards may have.

    With a code of its own, such a letter is a wildcard; without, it would make its word foreign.
    Latin letters never do that.
    """
    page = map(chr, range(ord(letter) & ~0xFF, (ord(letter) | 0xFF) + 1))
    return [x for x in page if script_of(x) == script_of(letter) != "LATIN" and x == x.lower()]


def _letter_counts(texts: Iterable[str]) -> Counter[str]:
    text = "".join(texts).lower().encode("utf-32-le", "replace")
    counts = np.bincount(np.frombuffer(text, np.uint32))
    return Counter({chr(x): int(counts[x]) for x in np.flatnonzero(counts) if script_of(chr(x))})
