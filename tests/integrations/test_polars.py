import pytest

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
