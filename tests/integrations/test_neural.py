"""Some of these download two small models from the Hugging Face hub, and are skipped without it."""

import pytest

from g2g_ngram import InputError
from g2g_ngram.integrations.rescoring import Rescorer, load_scorer

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
hub = pytest.importorskip("huggingface_hub")


def downloaded(name):
    try:
        hub.hf_hub_download(name, "config.json")
    except OSError:
        pytest.skip(f"{name} cannot be downloaded")
    return load_scorer(name)


@pytest.fixture(scope="module")
def causal():
    return downloaded("distilbert/distilgpt2")


@pytest.fixture(scope="module")
def masked():
    return downloaded("distilbert/distilbert-base-uncased")


def test_a_causal_score_is_the_networks_own(causal):
    def own(text):
        ids = causal.tokenizer(causal.tokenizer.bos_token + text, return_tensors="pt").input_ids
        return -causal.network(ids, labels=ids).loss.item() * (ids.shape[1] - 1)

    texts = ["I ate a peace of cake", "I ate a piece of cake", "I ate a peace cake"]
    assert causal(texts) == pytest.approx([own(x) - own(texts[0]) for x in texts], abs=1e-3)


def test_a_masked_score_is_the_networks_own(masked):
    ids = masked.tokenizer("I ate a [MASK] of cake", return_tensors="pt").input_ids
    logits = masked.network(ids).logits[0, 4]
    peace, piece = logits[masked.tokenizer.convert_tokens_to_ids(["peace", "piece"])].tolist()
    texts = ["I ate a peace of cake", "I ate a piece of cake"]
    assert masked(texts) == pytest.approx([0, piece - peace], abs=1e-3)


def test_an_uncased_model_has_no_opinion_on_accents_or_case(masked):
    assert masked(["που είσαι", "πού είσαι", "Που εισαι"]) == [0, 0, 0]


@pytest.mark.parametrize("kind", ["causal", "masked"])
def test_a_line_may_be_longer_than_the_window(request, kind):
    scorer, long = request.getfixturevalue(kind), "It was late . " * 400
    assert scorer([f"{long}a peace of cake", f"{long}a piece of cake"])[1] > 0
    assert scorer([f"{'!' * 9000} a peace of cake", f"{'!' * 9000} a piece of cake"]) == [0, 0]


def test_the_part_is_in_the_trace(model, masked):
    token = Rescorer(model, masked).explain("to filo").tokens[1]
    assert any(candidate.parts.get("rescore") for candidate in token.candidates)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        load_scorer(tmp_path)


@pytest.mark.parametrize("kind", ["GPT2LMHeadModel", "BertForMaskedLM", "RobertaForMaskedLM"])
def test_a_small_window_gets_less_context(tmp_path, kind):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "c"]
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path)
    network = getattr(transformers, kind)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = network.config_class(vocab_size=8, max_position_embeddings=12, pad_token_id=0, **sizes)
    torch.manual_seed(0)
    network(config).save_pretrained(tmp_path)
    scorer = load_scorer(tmp_path)
    for before in range(20):
        assert scorer([f"{'a ' * before}a {word}" for word in "bc"])[1] != 0
