"""Pairs that a model guesses from typed text with no answers."""

from collections.abc import Iterator, Sequence

from g2g_ngram.convert.options import for_kernel
from g2g_ngram.convert.trace import trace_line
from g2g_ngram.core.engine import Engine
from g2g_ngram.files.tables import Pair

CONFIDENT = 0.9


def confident_pairs(engine: Engine, lines: Sequence[str]) -> Iterator[Pair]:
    """Unlabelled lines, cut down to the words that the model is sure of."""
    literal = for_kernel({"literal": True})
    for line in lines:
        sure = [
            token
            for token in trace_line(engine, line, literal, []).tokens
            if token.language == "typed" and token.confidence >= CONFIDENT
            if " " not in token.typed + token.output
        ]
        if sure:
            typed, output = (
                " ".join(x) for x in zip(*((t.typed, t.output) for t in sure), strict=True)
            )
            yield Pair(typed, (output,), 1, 0, "unlabelled")
