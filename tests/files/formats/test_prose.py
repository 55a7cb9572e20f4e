import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.files.formats.escapes import ENTITIES
from g2g_ngram.files.formats.prose import END, NOTHING, SPACE, convert_pieces

SPELLINGS = {"th": "θ", "u": "ου", "tp": "τέλος πάντων", "'": "' ", "?": ";"}


def spell(texts):
    for typed, standard in SPELLINGS.items():
        texts = [text.replace(typed, standard) for text in texts]
    return texts


def converted(cut, convert=spell):
    pieces = cut.split("|")
    return "|".join(convert_pieces(pieces, [NOTHING] * (len(pieces) - 1) + [END], convert))


@pytest.mark.parametrize(
    "cut, expected",
    [
        ("th|elw nero", "θ|elw nero"),
        ("mu|siki", "mου|siki"),
        ("thith|ola|th", "θiθ|ola|θ"),
        ("|tp| pame |thes|?", "|τέλος πάντων| pame |θes|;"),
        ("tp |pame| tp", "τέλος πάντων |pame| τέλος πάντων"),
        ("s'|agapw|", "s' |agapw|"),
        ("(|thth|),ela", "(|θθ|),ela"),
        ("ththth\n|ela", "θθθ\n|ela"),
    ],
)
def test_markup_stays_between_the_same_letters(cut, expected):
    assert converted(cut) == expected


@given(st.text("thup'? \n|a", max_size=30))
def test_the_pieces_say_what_the_whole_text_would(cut):
    assert converted(cut).replace("|", "") == spell([cut.replace("|", "")])[0]


def test_a_phrase_holds_where_another_word_becomes_two():
    def protecting(texts):
        return [x.replace("θe θe", "the the") for x in spell(texts)]

    assert converted("tp |the| the |tp", protecting) == "τέλος πάντων |the| the |τέλος πάντων"


def test_a_joined_word_does_not_take_a_line_break_in():
    def join(texts):
        return [text.replace("a b", "AB") for text in texts]

    assert convert_pieces(["a", "b"], [SPACE, END], join) == ["a", "b"]


def test_words_are_not_joined_across_a_line_break():
    def join(texts):
        return ["".join(text.split()).upper() for text in texts]

    assert convert_pieces(["a b", "c"], [SPACE, END], join) == ["AB", "C"]


@pytest.mark.parametrize(
    "source, output, expected",
    [
        ("a&amp;b&#38;c&d", "α&β&γ&δ", "α&amp;β&#38;γ&δ"),
        ("a &alpha;", "α α", "α &alpha;"),
        ("a&#63;", "α;", "α;"),
        ("<β", "<b", "&lt;b"),
        ("a &unknown; R&D", "α &unknown; R&D", "α &unknown; R&D"),
    ],
)
def test_escapes_keep_their_spelling(source, output, expected):
    assert ENTITIES.write(source, ENTITIES.read(source), output) == expected
