"""An ARPA file with any damage is refused by name, or trains a model that converts."""

from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram import InputError

LINES = [
    *("\\data\\", "ngram 1=5", "ngram 2=3", "ngram 3=1", "\\1-grams:", "-1 <unk>", "-99 <s> -0.3"),
    *("-0.7 </s>", "-0.5 α -0.2", "-0.6 αβ -0.1", "\\2-grams:", "-0.2 <s> α -0.1", "-0.3 α αβ"),
    *("-0.1 αβ </s>", "\\3-grams:", "-0.1 <s> α αβ", "\\end\\"),
]
WORDS = ["<s>", "</s>", "<unk>", "<x>", "α", "Α", "αβ", "x", ".", "?", "1", "\0", "α" * 300]
NUMBERS = ["0", "-0", "1", "-inf", "nan", "-1e999", "-1e-99", "1=0", "2=" + "9" * 30, "", "\n"]
CHANGES = st.tuples(
    st.integers(0, len(LINES) - 1), st.integers(0, 3), st.sampled_from(WORDS + NUMBERS)
)


@given(st.lists(CHANGES, max_size=3), st.sampled_from(WORDS), st.sampled_from(WORDS))
def test_any_damage_is_refused_or_harmless(train_on, changes, old, new):
    rows = [[new if field == old else field for field in line.split()] for line in LINES]
    for row, column, field in changes:
        rows[row][column : column + 1] = [field]
    try:
        model = train_on({"mapping": "a\tα\nb\tβ\n", "arpa": "\n".join(map(" ".join, rows))})
    except InputError as error:
        assert "arpa.txt" in str(error)
    else:
        assert model.explain("a ab").output == model.convert("a ab")
