"""Which lines of a pair file get better or worse from one model to another."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Unpack

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import OptionKeywords
from g2g_ngram.evaluate.metrics import score
from g2g_ngram.files.tables import Pair

Verdict = Literal["better", "worse", "different"]
WORST_FIRST: tuple[Verdict, ...] = ("worse", "better", "different")


class Change(NamedTuple):
    """A line whose output changed. It is "different" if it has as many word errors as before."""

    line: int
    typed: str
    standards: tuple[str, ...]
    before: str
    after: str
    verdict: Verdict


class Comparison(NamedTuple):
    lines: int
    wer_before: float
    wer_after: float
    changes: list[Change]


def compare_models(
    before: Model, after: Model, pairs: Sequence[Pair], **options: Unpack[OptionKeywords]
) -> Comparison:
    """Converts the pairs with both models. The lines that got worse are listed first."""
    typed = [pair.typed for pair in pairs]
    references = [pair.standards for pair in pairs]
    old, new = (model.convert_many(typed, **options) for model in (before, after))
    old_errors, new_errors = (score(outputs, references).word_edits for outputs in (old, new))
    rows = zip(pairs, old, new, old_errors.needed, new_errors.needed, strict=True)
    changes = [
        Change(pair.line, pair.typed, pair.standards, was, now, _verdict(errors_now - errors_were))
        for pair, was, now, errors_were, errors_now in rows
        if was != now
    ]
    changes.sort(key=lambda change: WORST_FIRST.index(change.verdict))
    return Comparison(len(pairs), old_errors.rate, new_errors.rate, changes)


def _verdict(more_errors: int) -> Verdict:
    return "worse" if more_errors > 0 else "better" if more_errors else "different"
