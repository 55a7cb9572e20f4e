import zipfile

import pytest

import g2g_ngram
from g2g_ngram import InputError
from g2g_ngram.model.alphabet import RESERVED, Alphabet
from g2g_ngram.model.contexts import LetterClasses


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("_V", "κ_α", "α_κ"),
        ("_V", "_ο", "α_"),
        ("C_", "ακ_", "_κ"),
        ("/ V __ V", "α_ο", "α_κ"),
        ("^_", "_α", "α_α"),
        ("#C_#", "κ_", "ακ_"),
        ("_Ός$", "_οσ", "_οσο"),
        ("_ο\u0301", "_ο", "_α"),
        ("_[voiceless]", "_τ", "_δ"),
        ("_voiceless", "_τ", "_"),
        ("{nasal}_[π, τ]V", "μ_πα", "μ_πλ"),
        ("ρ", "α_ρ", "ρα_α"),
        ("V$", "κ_α", "α_κ"),
        ("^", "_α", "α_"),
    ],
)
def test_patterns(tiny, pattern, inside, outside):
    context = tiny.contents.letter_classes.parse(pattern)
    assert context.matches(*inside.split("_"))
    assert not context.matches(*outside.split("_"))


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("_v", r"'v' is no standard letter and no class; .*: V, C, \[voiceless\]"),
        ("_voicless", "'voicless' is no standard letter"),
        ("_[dental]", "'dental' is no standard letter"),
        ("α_β_γ", "two gaps"),
        ("_[πτ", r"bracket \[ has no partner"),
        ("_[]", "no standard letter"),
        ("$_", "can only end"),
        ("α^_", "can only begin"),
        ("_", "is empty"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(tiny, pattern, cause):
    with pytest.raises(InputError, match=f"cannot be understood: .*{cause}"):
        tiny.contents.letter_classes.parse(pattern)


def test_latin_standard_letters_are_told_from_classes():
    classes = LetterClasses(Alphabet(RESERVED + "acelnsv", "", "acelnsv"), "ae", {})
    assert classes.parse("_V").matches("", "a")
    assert classes.parse("_v").matches("", "v")
    for pattern in ("_nasal", "_[nasal]"):
        with pytest.raises(InputError, match="'nasal' is no standard letter and no class"):
            classes.parse(pattern)


def test_without_vowels_there_are_no_classes():
    with pytest.raises(InputError, match="knows no vowels"):
        LetterClasses(Alphabet(RESERVED + "αβ", "", "αβ"), "", {}).parse("C_")


def test_a_recipe_names_classes(train_on):
    texts = {"pairs": "ta\tτα\nda\tδα\n"}
    model = train_on(texts, letter_classes={"dental": "ΤΔ", "V": "α"})
    assert model.contents.letter_classes.parse("[dental]_V").matches("δ", "α")
    for table, cause in (({"d": "τ"}, "named by a word"), ({"dental": 3}, "as one text")):
        with pytest.raises(InputError, match=cause):
            train_on(texts, letter_classes=table)


def test_a_model_of_format_1_has_vowels_and_consonants(data_folder, tmp_path):
    zipfile.ZipFile(data_folder / "format-1.zip").extractall(tmp_path)
    classes = g2g_ngram.load(next(tmp_path.iterdir())).contents.letter_classes
    assert classes.members["V"] == set("αεηιουω")
    assert classes.members["C"] >= set("κλμ")
