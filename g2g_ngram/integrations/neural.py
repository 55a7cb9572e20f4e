"""Scoring readings with a Hugging Face masked or causal language model. Extra: `[neural]`."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rapidfuzz.distance import Levenshtein

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra

with needs_extra("neural"):
    import torch
    import transformers

CONTEXT_WORDS = (16, 8, 4, 2)  # on each side of a change: the most that fit the network
MAX_TOKENS = 512  # in a change with its context
MAX_MASKED = 64


class NeuralScorer:
    """Scores each reading by its changes to the first, each change in the first's context.

    Readings share most of their words and changes, so this takes far fewer passes than scoring
    each one whole, and a line may be longer than the network's window.
    """

    def __init__(self, name: str) -> None:
        """`name` is a folder, or a model on the Hugging Face hub. No code of its own is run."""
        safely = {"trust_remote_code": False}
        try:
            config = transformers.AutoConfig.from_pretrained(name, **safely)
            self.is_masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
            self.is_masked &= not getattr(config, "is_decoder", False)
            kind: Any = transformers.AutoModelForCausalLM
            if self.is_masked:
                kind = transformers.AutoModelForMaskedLM
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, **safely)
            self.network, loading = kind.from_pretrained(name, output_loading_info=True, **safely)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError.at(name, None, f"cannot be loaded for rescoring ({cause})") from None
        if loading["missing_keys"] or config.is_encoder_decoder:
            raise InputError.at(name, None, "is not a masked or causal language model")
        self.max_tokens = min(MAX_TOKENS, self.tokenizer.model_max_length, _positions(self.network))

    def __call__(self, texts: Sequence[str]) -> list[float]:
        first = texts[0].split()

        @cache
        def score(start: int, end: int, words: str, context: int) -> float | None:
            before = "".join(f"{word} " for word in first[max(start - context, 0) : start])
            after = "".join(f" {word}" for word in first[end : end + context])
            with torch.inference_mode():
                if self.is_masked:
                    return self._masked(before, words, after)
                return self._causal(before + words + after)

        def gain(start: int, end: int, words: str) -> float:
            for context in CONTEXT_WORDS:
                old = score(start, end, " ".join(first[start:end]), context)
                if old is not None and (new := score(start, end, words, context)) is not None:
                    return new - old
            return 0

        return [sum(gain(*change) for change in _changes(first, text.split())) for text in texts]

    def _causal(self, text: str) -> float | None:
        ids = self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
        starts = (self.tokenizer.bos_token_id, self.tokenizer.eos_token_id)
        row = torch.tensor([token for token in starts if token is not None][:1] + ids)
        if len(row) > self.max_tokens:
            return None
        return _log_probability(self.network(row[None]).logits[0, :-1], row[1:])

    def _masked(self, before: str, words: str, after: str) -> float | None:
        """The chance of `words`, a piece at a time, each with the later pieces still hidden."""
        encoded = self.tokenizer(before + words + after, return_offsets_mapping=True, verbose=False)
        places = [
            place
            for place, (start, end) in enumerate(encoded["offset_mapping"])
            if end > len(before) and start < len(before) + len(words)
        ]
        ids = torch.tensor(encoded["input_ids"])
        if len(ids) > self.max_tokens or not 0 < len(places) <= MAX_MASKED:
            return None
        rows = ids.repeat(len(places), 1)
        for row, place in zip(rows, places, strict=True):
            row[place : places[-1] + 1] = self.tokenizer.mask_token_id

        def keep_asked_places(_module: Any, _inputs: Any, output: Any) -> None:
            # Predicting the whole vocabulary at every place would cost more than all the rest.
            output["last_hidden_state"] = output[0][range(len(places)), places][:, None]

        with self.network.base_model.register_forward_hook(keep_asked_places):
            return _log_probability(self.network(rows).logits[:, 0], ids[places])


def _positions(network: Any) -> int:
    """The longest input that the network takes. Many tokenizers do not know it."""
    config = network.config.get_text_config()
    stated = (getattr(config, name, None) for name in ("max_position_embeddings", "max_seq_len"))
    positions: int = next((size for size in stated if size and size > 0), MAX_TOKENS)
    # RoBERTa and its kin number positions from after that of padding.
    table = getattr(getattr(network.base_model, "embeddings", None), "position_embeddings", None)
    padding: int | None = getattr(table, "padding_idx", None)
    return positions if padding is None else positions - padding - 1


def _log_probability(logits: torch.Tensor, ids: torch.Tensor) -> float:
    return -float(torch.nn.functional.cross_entropy(logits.float(), ids, reduction="sum"))


def _changes(first: list[str], other: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each run of words, `first[start:end]`, that `other` replaces, and the words that it has."""
    start = other_start = 0
    for same in Levenshtein.opcodes(first, other).as_matching_blocks():
        if (same.a, same.b) != (start, other_start):
            # Words that are only added or only dropped are scored together with a neighbour.
            one_sided = same.a == start or same.b == other_start
            left, right = one_sided and start > 0, one_sided and start == 0
            words = other[other_start - left : same.b + right]
            yield start - left, same.a + right, " ".join(words)
        start, other_start = same.a + same.size, same.b + same.size
