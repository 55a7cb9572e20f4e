import pytest

from g2g_ngram import InputError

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


def test_categories_keep_their_order_if_they_still_have_one():
    def converted(*categories):
        return convert_series(pd.Series(pd.Categorical(["nero"], categories, ordered=True))).dtype

    assert converted("oxi", "ohi", "nero") == pd.CategoricalDtype(["Όχι", "Νερό"], ordered=True)
    assert converted("oxi", "nero", "ohi") == pd.CategoricalDtype(["Όχι", "Νερό"], ordered=False)


def test_a_column_without_text_is_refused(no_text):
    with pytest.raises(InputError, match=r"the column 'body' holds \w+, not text"):
        convert_series(pd.Series(no_text, name="body"))


@pytest.mark.parametrize("values", [[], [None, pd.NA, pd.NaT], [float("nan")]])
def test_a_column_with_no_values_is_fine(values):
    pd.testing.assert_series_equal(convert_series(pd.Series(values)), pd.Series(values))
