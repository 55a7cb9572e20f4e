import pytest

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
