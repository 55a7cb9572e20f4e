"""Counts and scripts at the edge of what a model can hold."""

import random
import unicodedata

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.mapping import read_mappings

MAPPING = "d\tд\na\tа\nn\tн\ne\tе\n"
ADLAM = list(zip("adlmbsp", map(chr, range(0x1E922, 0x1E929)), strict=True))
AMHARIC = [
    (consonant + vowel, chr(first + order))
    for consonant, first in (("l", 0x1208), ("m", 0x1218), ("sh", 0x1238), ("ch", 0x1278))
    for order, vowel in enumerate(["e", "u", "i", "a", "ie"])
]
HANGUL = [(unicodedata.name(chr(x)).split()[-1].lower(), chr(x)) for x in range(0xAC00, 0xD7A4)]


def lines_of(letters, count, words=1):
    """Pairs of random words, each of three letters."""
    generator = random.Random(0)
    lines = [[generator.choices(letters, k=3) for _ in range(words)] for _ in range(count)]
    return [
        [" ".join("".join(letter[side] for letter in word) for word in line) for side in (0, 1)]
        for line in lines
    ]


def table(rows):
    return "\n".join(map("\t".join, rows))


@pytest.mark.parametrize("count", ["0", "1e15"])
def test_the_least_and_the_largest_counts_make_a_converter(train_on, count):
    pairs = f"da\tда\t{count}\nne\tне\t{count}\n"
    model = train_on({"pairs": pairs, "lexicon": f"дан\t{count}\nнед\t{count}"})
    assert model.convert("ne da dan", literal=True) == "не да дан"
    assert model.folder.manifest["rules"]["word_pairs"] == 2 * max(float(count), 1)


@pytest.mark.parametrize("count", ["1" + "0" * 19, "9" * 5000, "1e308", "inf"], ids=len)
@pytest.mark.parametrize(
    "role, row", [("pairs", "da\tда"), ("lexicon", "да"), ("mapping", "d\tд")], ids=lambda x: x[0]
)
def test_a_huge_count_is_refused_at_its_line(train_on, role, row, count):
    texts = {"mapping": MAPPING, "lexicon": "да", role: f"{row}\t1\n{row}\t1\n{row}\t{count}\n"}
    with pytest.raises(InputError, match=rf"{role}\.txt, line 3: .* 1e\+15"):
        train_on(texts)


@pytest.mark.parametrize("weight", ["0", "1e-320"])
def test_a_weight_of_zero_loses_to_any_other_but_serves_alone(train_on, weight):
    model = train_on({"mapping": f"t\tд\t{weight}\nd\tд\na\tа\t{weight}\n", "lexicon": "да"})
    assert model.convert("da", literal=True) == "да"
    assert model.contents.rulebook.fired("d", "д", b"").probability > 0.9


@pytest.mark.parametrize(
    "row, message", [("from\tto", "looks like a header"), ("t\tд\t1,200", "fraction or thousands")]
)
def test_a_mapping_that_reads_in_two_ways_is_refused(tmp_path, row, message):
    (tmp_path / "mapping.tsv").write_text(f"{row}\n{MAPPING}", "utf-8")
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read_mappings([tmp_path / "mapping.tsv"])


@pytest.mark.parametrize("letters", [ADLAM, AMHARIC], ids=["Adlam", "Amharic"])
@pytest.mark.parametrize("role", ["pairs", "mapping"])
def test_lines_in_another_kind_of_script_are_learned(train_on, letters, role):
    lines = lines_of(letters, 120, words=3)
    taught = table(lines[20:] if role == "pairs" else letters)
    model = train_on({role: taught, "corpus": "\n".join(standard for _, standard in lines)})
    typed, standard = zip(*lines[:20], strict=True)
    assert model.convert_many(typed, literal=True) == list(standard)


@pytest.mark.parametrize(
    "letters, message",
    [
        (HANGUL, "at most 251, so Hangul text does not fit"),
        ([("ha", chr(x)) for x in range(0x1200, 0x1348)], "at most 251, so Ethiopic"),
        ([x for x in HANGUL if len(x[0]) > 5][:20], "typed with at most 4 letters"),
    ],
    ids=["Hangul", "all of Ethiopic", "long syllables"],
)
def test_a_script_beyond_the_limits_is_refused(train_on, letters, message):
    with pytest.raises(InputError, match=message):
        train_on({"pairs": table(lines_of(letters, 500))})
