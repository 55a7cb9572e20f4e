import pytest

pd = pytest.importorskip("pandas")

from g2g_ngram.integrations.pandas import convert_series  # noqa: E402


@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]", "category"])
def test_only_the_texts_change(model, texts, dtype):
    def series(values):
        return pd.Series(values, index=[5, 5, 3, 2, 1], name="text", dtype=dtype)

    expected = series([text and model.convert(text) for text in texts])
    pd.testing.assert_series_equal(convert_series(series(texts)), expected)


def test_convert_many_takes_a_column_as_it_is(model):
    column = pd.Series(["kalimera", pd.NA, float("nan"), 7])
    assert pd.Series(model.convert_many(column)).equals(column.replace("kalimera", "Καλημέρα"))
