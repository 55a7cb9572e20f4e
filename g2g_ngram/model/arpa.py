"""Writes a stored word model as ARPA text, the format that KenLM and SRILM read."""

import math
from collections.abc import Iterator, Mapping, Sequence

from g2g_ngram.model.folder import Array
from g2g_ngram.schema import layout

NEVER = -99


def arpa_lines(arrays: Mapping[str, Array], vocabulary: Sequence[str]) -> Iterator[str]:
    """The model as it is stored, rounding included, so that both give the same scores."""
    entries, links = (memoryview(arrays[f"words-{x}"]).cast("I") for x in ("entries", "links"))
    contexts = len(links) - 1
    levels = [dict(enumerate(vocabulary))]
    while level := {
        slot: f"{words} {vocabulary[symbol]}"
        for context, words in levels[-1].items()
        if context < contexts
        for slot in range(links[context] >> 8, links[context + 1] >> 8)
        if (symbol := entries[slot] >> layout.SYMBOL_SHIFT) < len(vocabulary)
    }:
        levels.append(level)
    if len(levels) == 1:
        levels.append({})  # KenLM reads nothing below a bigram model.

    yield "\\data\\\n"
    for order, level in enumerate(levels, 1):
        yield f"ngram {order}={len(level)}\n"
    for order, level in enumerate(levels, 1):
        yield f"\n\\{order}-grams:\n"
        for slot, words in level.items():
            score = -(entries[slot] & 0xFFF) / layout.ENTRY_STEPS / math.log(10)
            line = f"{NEVER if words == '<s>' else score:.6f}\t{words}"
            if slot < contexts:
                steps = (links[slot] & 0xFF) - layout.BACKOFF_ZERO
                line += f"\t{steps / layout.BACKOFF_STEPS / math.log(10):.6f}"
            yield line + "\n"
    yield "\n\\end\\\n"
