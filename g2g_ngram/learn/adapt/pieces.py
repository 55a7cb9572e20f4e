"""Cuts a corrected line into pieces, each with what the model writes and what it should."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from g2g_ngram.convert.options import for_kernel
from g2g_ngram.convert.trace import trace_line
from g2g_ngram.core.engine import Engine
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.options import PLAIN

WITHOUT_SENTENCE_CAPITALS = for_kernel({"capitals": "names"})


class Piece(NamedTuple):
    """A word, some punctuation or a space; or several, where the two texts are cut differently."""

    typed: str
    standard: str
    output: str
    gets_capital: bool
    """Whether the output's first letter is a capital only because it opens a sentence."""
    is_right: bool

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.typed))

    @property
    def stays(self) -> bool:
        return self.typed == self.standard


def is_as_corrected(standard: str, output: str, bare: str, alphabet: Alphabet) -> bool:
    """`bare` is the output with no capitals to open sentences. A correction may lack those."""
    return standard == output or (
        len(standard) == len(output) == len(bare)
        and all(
            wanted == one or (wanted == other and other in alphabet.standard)
            for wanted, one, other in zip(standard, output, bare, strict=True)
        )
    )


def cut_line(engine: Engine, typed: str, standard: str, alphabet: Alphabet) -> list[Piece]:
    traced = trace_line(engine, typed, PLAIN, [])
    output, bare = traced.output, engine.convert(typed, WITHOUT_SENTENCE_CAPITALS)
    bare = bare if len(bare) == len(output) else output
    places = _matching_places(output, standard, alphabet)
    cuts, shift = [(0, 0, 0)], 0
    for token in traced.tokens:
        grown = len(token.output) - len(token.typed)
        for at, moved in ((token.start, shift), (token.end, shift + grown)):
            written = at + moved
            is_shared = written in places and not _is_inside_word(standard, places[written])
            if is_shared and cuts[-1][0] < at < len(typed):
                cuts.append((at, written, places[written]))
        shift += grown
    cuts.append((len(typed), len(output), len(standard)))

    def pieces() -> Iterator[Piece]:
        for start, stop in pairwise(cuts):
            own, written, wanted = map(slice, start, stop)
            is_right = is_as_corrected(standard[wanted], output[written], bare[written], alphabet)
            gets_capital = output[written][:1] != bare[written][:1]
            yield Piece(typed[own], standard[wanted], output[written], gets_capital, is_right)

    return list(pieces())


def _matching_places(output: str, standard: str, alphabet: Alphabet) -> dict[int, int]:
    """For the places in `output` beside a character that both have: the same in `standard`."""
    folded = alphabet.fold(output), alphabet.fold(standard)
    is_same_length = (len(folded[0]), len(folded[1])) == (len(output), len(standard))
    places: dict[int, int] = {}
    blocks = Levenshtein.opcodes(*folded if is_same_length else (output, standard))
    for start, other, size in blocks.as_matching_blocks():
        # An added mark goes with the word that it touches, and not with a space.
        skip = start in places and not (size and output[start].isspace())
        own, same = (range(at + skip, at + size + 1) for at in (start, other))
        places.update(zip(own, same, strict=True))
    return places


def _is_inside_word(text: str, at: int) -> bool:
    sides = text[max(at - 1, 0) : at + 1]
    return len(sides) == 2 and all(unicodedata.category(x)[0] in "LMN" for x in sides)
