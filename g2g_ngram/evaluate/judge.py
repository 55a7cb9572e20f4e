"""Which tokens of a result are right, and whether their confidence said so."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rapidfuzz.distance import LCSseq

from g2g_ngram.convert.result import Outline, Result
from g2g_ngram.evaluate.pieces import split_pieces

CALIBRATION_BINS = 10


def token_verdicts(result: Result | Outline, reference: str) -> list[bool]:
    """For each token, whether every word and mark of its output is found in the reference.

    Case and accents count. Punctuation that only the reference has is no token's fault.
    """
    output, verdicts = result.output, [True] * len(result.tokens)
    if output == reference:
        return verdicts
    pieces = split_pieces(output)
    edits = LCSseq.editops(pieces, split_pieces(reference))
    if not (wrong := [edit.src_pos for edit in edits if edit.tag == "delete"]):
        return verdicts
    # Pieces and tokens both cover all but white space, so their places are counted without it.
    texts = [token.output for token in result.tokens]
    if not (joined := "".join(texts)).isprintable() or " " in joined:
        texts = ["".join(text.split()) for text in texts]
    piece_ends, token_ends = (list(accumulate(map(len, x))) for x in (pieces, texts))
    for place in wrong:
        end = piece_ends[place]
        first = bisect_right(token_ends, end - len(pieces[place]))
        for token in range(first, min(bisect_left(token_ends, end) + 1, len(texts))):
            verdicts[token] = not texts[token]
    return verdicts


def calibration_error(
    results: Iterable[Result | Outline], references: Sequence[Sequence[str]]
) -> float:
    """The expected calibration error of `confidence`, from 0 to 1, over bins of equal width.

    Each token is judged once against each reference of its line.
    """
    import numpy as np

    confidences, verdicts = array("d"), bytearray()
    for result, wanted in zip(results, references, strict=True):
        for reference in wanted:
            confidences.fromlist([token.confidence for token in result.tokens])
            verdicts.extend(token_verdicts(result, reference))
    confidence = np.array(confidences)
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    excess = np.bincount(bins, confidence - np.array(verdicts))
    return float(np.abs(excess).sum() / max(len(verdicts), 1))
