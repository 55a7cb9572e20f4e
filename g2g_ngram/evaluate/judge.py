"""Which tokens of a result are right, and whether their confidence said so."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from g2g_ngram.convert.result import Result
from g2g_ngram.evaluate.pieces import piece_spans, split_pieces

CALIBRATION_BINS = 10


def token_verdicts(result: Result, reference: str) -> list[bool]:
    """For each token, whether every word and mark of its output is found in the reference.

    Case and accents count. Punctuation that only the reference has is no token's fault.
    """
    output = result.output
    spans = piece_spans(output)
    wrong = bytearray(len(output))
    for edit in LCSseq.editops(
        [output[start:end] for start, end in spans], split_pieces(reference)
    ):
        if edit.tag == "delete":
            start, end = spans[edit.src_pos]
            wrong[start:end] = b"\1" * (end - start)
    verdicts = []
    end = 0
    for token in result.tokens:
        start = output.index(token.output, end)
        end = start + len(token.output)
        verdicts.append(not any(wrong[start:end]))
    return verdicts


def calibration_error(results: Sequence[Result], references: Sequence[Sequence[str]]) -> float:
    """The expected calibration error of `confidence`, from 0 to 1, over bins of equal width.

    Each token is judged once against each reference of its line.
    """
    excess = [0.0] * CALIBRATION_BINS
    judged = 0
    for result, wanted in zip(results, references, strict=True):
        for reference in wanted:
            for token, right in zip(result.tokens, token_verdicts(result, reference), strict=True):
                place = min(int(token.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
                excess[place] += token.confidence - right
                judged += 1
    return sum(map(abs, excess)) / max(judged, 1)
