"""Chooses the stretches of a corrected line that are fixed as phrases."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from g2g_ngram.learn.adapt.pieces import Piece
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.schema.layout import MAX_TYPED


def stretches(pieces: Sequence[Piece], reach: int, alphabet: Alphabet) -> Iterator[list[Piece]]:
    """The wrong pieces with `reach` words to either side, cut where a phrase cannot go on."""
    found: list[list[Piece]] = [[]]
    for piece, is_near in zip(pieces, _near_wrong(pieces, reach), strict=True):
        is_wanted = is_near and not _has_standard_letters(piece.typed, alphabet)
        is_full = sum(len(x.typed) for x in (*found[-1], piece)) > MAX_TYPED
        # A phrase that opens a sentence gets a capital, unless all of it stays as typed.
        opens_line = bool(found[-1]) and found[-1][0] is pieces[0]
        must_stay = opens_line and all(x.stays for x in found[-1]) and pieces[0].typed[0].islower()
        if not is_wanted or is_full or (must_stay and not piece.stays):
            found.append([])
        if is_wanted and (found[-1] or _can_be_edge(piece)):
            found[-1].append(piece)
    for stretch in found:
        while stretch and not _can_be_edge(stretch[-1]):
            stretch.pop()
        if not all(piece.is_right for piece in stretch):
            yield stretch


def _near_wrong(pieces: Sequence[Piece], reach: int) -> list[bool]:
    words = [at for at, piece in enumerate(pieces) if piece.is_word]
    is_near = [False] * len(pieces)
    for at in (at for at, piece in enumerate(pieces) if not piece.is_right):
        before, after = words[: bisect_left(words, at)], words[bisect_right(words, at) :]
        # At a line's edge, the other side gives what this one lacks.
        near = [at, *before[-reach * (1 + (not after)) :], *after[: reach * (1 + (not before))]]
        is_near[min(near) : max(near) + 1] = [True] * (max(near) + 1 - min(near))
    return is_near


def _can_be_edge(piece: Piece) -> bool:
    """Punctuation that is right stays outside, where it still ends a sentence."""
    return piece.is_word or not (piece.is_right or piece.typed.isspace())


def _has_standard_letters(typed: str, alphabet: Alphabet) -> bool:
    """They are never converted, so no phrase has them."""
    letters = filter(str.isalpha, typed.lower())
    return not alphabet.same_script and any(letter in alphabet.standard for letter in letters)
