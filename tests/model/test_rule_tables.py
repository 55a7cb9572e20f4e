"""A rule table is edited by hand, so it may hold anything."""

from hypothesis import given
from hypothesis import strategies as st

import g2g_ngram
from g2g_ngram.model.rules import rule_columns

LETTERS = ["", " ", "a", "a ", "th", "8", "'", "α", "Ά", "ς", "α α", "^α", "α$", "İ", "ααααα"]
NUMBERS = ["0", "1", "0,5", "50%", "1e-320", "nan", "-1", "²", "9" * 30]
CELLS = st.sampled_from([*LETTERS, *NUMBERS, *'^$"#\0']) | st.text(max_size=3)
TYPED, STANDARD = (st.text(letters, max_size=4) for letters in ("aeknq8' ", "αεκνός' "))
CONTEXT = st.text("αε^$", max_size=2)
PROBABILITY = st.sampled_from(["", "0", "1", "0.5", "1e-300"])
ROWS = st.lists(CELLS, max_size=8) | st.tuples(
    TYPED, STANDARD, CONTEXT, CONTEXT, CELLS, PROBABILITY
)


@given(st.lists(ROWS, max_size=4))
def test_any_table_is_refused_by_name_or_converts(tiny, tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "edited-rules.tsv"
    path.write_bytes("\n".join(map("\t".join, [rule_columns([]), *rows])).encode())
    try:
        model = g2g_ngram.load(tiny.folder.path, rules=path)
    except g2g_ngram.InputError as error:
        assert path.name in str(error)
    else:
        line = f"kalimera nero ke q8 a e kne {'a' * 64} {'ke' * 32}"
        assert model.explain(line).output == model.convert(line)
