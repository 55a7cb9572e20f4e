import pytest

from g2g_ngram import InputError

pl = pytest.importorskip("polars")

from g2g_ngram.integrations.polars import convert_column  # noqa: E402


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_a_lazy_query(model, texts, dtype, engine):
    frame = pl.DataFrame({"text": pl.Series(texts, dtype=dtype)})
    result = frame.lazy().with_columns(convert_column("text", literal=True)).collect(engine=engine)
    assert result["text"].to_list() == [x and model.convert(x, literal=True) for x in texts]


def test_convert_many_takes_a_column_as_it_is(model):
    assert model.convert_many(pl.Series(["kalimera", None])) == ["Καλημέρα", None]


def test_a_column_without_text_is_refused(no_text):
    with pytest.raises(InputError, match=r"the column 'body' holds \w+, not text"):
        pl.LazyFrame({"body": no_text}).select(greek=convert_column("body")).collect()


@pytest.mark.parametrize("values", [[], [None], [float("nan")]])
def test_a_column_with_no_values_is_fine(values):
    result = pl.DataFrame({"text": values}).select(convert_column("text"))
    assert result["text"].to_list() == [None] * len(values)
