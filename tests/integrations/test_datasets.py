import pytest

from g2g_ngram import InputError

datasets = pytest.importorskip("datasets")

from g2g_ngram.integrations.datasets import convert_dataset  # noqa: E402


def test_in_two_processes_and_as_a_stream(model, texts):
    dataset = datasets.Dataset.from_dict({"text": texts})
    expected = [text and model.convert(text) for text in texts]
    result = convert_dataset(dataset, "text", into="greek", num_proc=2)
    assert result.to_dict() == {"text": texts, "greek": expected}
    stream = convert_dataset(dataset.to_iterable_dataset(), "text")
    assert [row["text"] for row in stream] == expected


@pytest.mark.parametrize("into", [None, "greek"])
def test_a_first_batch_of_missing_values(into):
    dataset = datasets.Dataset.from_dict({"text": [None, "kalimera"]})
    result = convert_dataset(dataset, "text", into=into, batch_size=1)
    assert list(result[into or "text"]) == [None, "Καλημέρα"]


def test_the_cache_does_not_outlive_the_model(train_on, tmp_path):
    datasets.Dataset.from_dict({"text": ["fili"]}).save_to_disk(tmp_path / "data")
    for word in ("φιλι", "φιλη"):
        dataset = datasets.load_from_disk(tmp_path / "data")
        assert convert_dataset(dataset, "text", train_on(word), literal=True)[0]["text"] == word


def posts(label="good"):
    kinds = {"id": "int64", "text": "string", "at": "timestamp[ns]"}
    features = {name: datasets.Value(kind) for name, kind in kinds.items()}
    features["label"] = datasets.ClassLabel(names=["bad", label])
    columns = {"id": [2**53 + 1, None], "text": ["nero", None], "at": [1, 2], "label": [1, 0]}
    return datasets.Dataset.from_dict(columns, datasets.Features(features))


@pytest.mark.parametrize("into", [None, "greek"])
@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("form", [None, "pandas", "polars", "arrow", "numpy"])
def test_the_format_and_the_other_columns_stay(form, streamed, into):
    if form == "polars":
        pytest.importorskip(form)
    dataset = (posts().to_iterable_dataset() if streamed else posts()).with_format(form)
    result = convert_dataset(dataset, "text", into=into)
    assert type(next(result.iter(2))) is type(next(dataset.iter(2)))
    assert result.features == {**dataset.features, into or "text": datasets.Value("string")}
    found = next(result.with_format("arrow").iter(2)).to_pydict()
    assert found == posts().data.to_pydict() | {into or "text": ["Νερό", None]}


def test_hidden_columns_stay_hidden_and_are_kept():
    result = convert_dataset(posts().with_format("pandas", ["label"]), "text", into="greek")
    assert list(result[:].columns) == ["label", "greek"]
    assert result.with_format(None)[0]["id"] == 2**53 + 1


@pytest.mark.parametrize("streamed", [False, True])
def test_each_split_keeps_its_own_features(streamed):
    splits = {"a": posts(), "b": posts("fine").remove_columns("id"), "c": posts().select([])}
    dataset = datasets.DatasetDict(splits)
    if streamed:
        dataset = datasets.IterableDatasetDict({x: splits[x].to_iterable_dataset() for x in "ab"})
    result = convert_dataset(dataset, "text", into="greek", remove_columns="text")
    assert type(result) is type(dataset)
    for name, split in dataset.items():
        expected = {**split.remove_columns("text").features, "greek": datasets.Value("string")}
        assert result[name].features == expected
    assert next(iter(result["b"]))["greek"] == "Νερό"


@pytest.mark.parametrize("streamed", [False, True])
def test_a_column_without_text_is_refused(no_text, streamed):
    dataset = datasets.Dataset.from_dict({"body": no_text})
    with pytest.raises(InputError, match=r"the column 'body' holds \w+, not text"):
        list(convert_dataset(dataset.to_iterable_dataset() if streamed else dataset, "body"))
