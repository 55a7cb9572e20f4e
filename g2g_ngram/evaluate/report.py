"""Every figure of an evaluation as plain data, for the terminal and for JSON."""

from collections.abc import Sequence
from typing import Any

from g2g_ngram.evaluate.confusions import Speller, errors_by_kind
from g2g_ngram.evaluate.metrics import intervals, score
from g2g_ngram.evaluate.ranking import accuracy_at, distances

USUAL_RANKS = (1, 3, 5, 10)


def measure(
    ranked: Sequence[Sequence[str]], references: Sequence[Sequence[str]], *, k: int, seed: int = 0
) -> dict[str, Any]:
    """The figures for each line's first `k` readings. Error rates are those of the first."""
    ranked = [readings[:k] for readings in ranked]
    scores = score([readings[0] for readings in ranked], references)
    edits = {
        "cer": scores.character_edits,
        "wer": scores.word_edits,
        "words_only_wer": scores.bare_word_edits,
    }
    limits = intervals(list(edits.values()), seed)
    ranks = [rank for rank in USUAL_RANKS if rank < k] + [k]
    return {
        "lines": len(references),
        "references": sum(map(len, references)),
        **{name: counts.rate for name, counts in edits.items()},
        "intervals": dict(zip(edits, map(list, limits), strict=True)),
        "bleu": scores.bleu,
        "chrf": scores.chrf,
        "accuracy_at": {str(rank): accuracy_at(rank, ranked, references) for rank in ranks},
        "distance": distances(ranked, references)._asdict(),
    }


def list_errors(
    outputs: Sequence[str], references: Sequence[Sequence[str]], speller: Speller, *, most: int
) -> list[dict[str, Any]]:
    """Each kind of error with its count and its `most` commonest confusions."""
    return [
        {
            "kind": kind.value,
            "count": confusions.total(),
            "confusions": [
                {**confusion._asdict(), "count": count}
                for confusion, count in confusions.most_common(most)
            ],
        }
        for kind, confusions in errors_by_kind(outputs, references, speller).items()
    ]
