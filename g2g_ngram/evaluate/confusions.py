"""Errors sorted by kind, with the commonest confusions of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby, zip_longest
from typing import NamedTuple, Protocol

from rapidfuzz.distance import LCSseq, Levenshtein

from g2g_ngram.evaluate.metrics import split_words
from g2g_ngram.evaluate.pieces import is_word, split_pieces
from g2g_ngram.files.small_tables.scripts import script_of

# Words that were split or joined may be misspelt as well, but not beyond this.
BOUNDARY_SIMILARITY = 0.7


class Kind(StrEnum):
    ACCENT = "accent only"
    HOMOPHONE = "homophone"
    CASE = "case"
    FOREIGN = "foreign against standard"
    UNKNOWN = "unknown word"
    BOUNDARY = "word boundary"
    PUNCTUATION = "punctuation"
    OTHER = "other"


class Confusion(NamedTuple):
    output: str
    reference: str


class Speller(Protocol):
    """What sorting errors needs to know about a language. A `Model` is one."""

    def knows(self, word: str, /) -> bool: ...
    def fold(self, text: str, /) -> str: ...
    def sound_alike(self, a: str, b: str, /) -> bool: ...


def errors_by_kind(
    outputs: Sequence[str], references: Sequence[Sequence[str]], speller: Speller
) -> dict[Kind, Counter[Confusion]]:
    """The errors of each output against its nearest reference, the largest kind first."""
    found: dict[Kind, Counter[Confusion]] = {kind: Counter() for kind in Kind}
    for output, wanted in zip(outputs, references, strict=True):
        for kind, confusion in _line_errors(output, _nearest(output, wanted), speller):
            found[kind][confusion] += 1
    return dict(sorted(found.items(), key=lambda item: -item[1].total()))


def _nearest(output: str, references: Sequence[str]) -> str:
    words = split_words(output)
    return min(references, key=lambda text: Levenshtein.distance(words, split_words(text)))


def _line_errors(output: str, reference: str, speller: Speller) -> Iterator[tuple[Kind, Confusion]]:
    ours, theirs = split_pieces(output), split_pieces(reference)
    # Words are matched first: a shared comma must not keep two of them from being compared.
    our_words, their_words = list(filter(is_word, ours)), list(filter(is_word, theirs))
    for our_gap, their_gap in _gaps(our_words, their_words):
        for found, wanted in _counterparts(our_gap, their_gap, speller):
            if found != wanted:
                yield _kind(found, wanted, speller), Confusion(" ".join(found), " ".join(wanted))
    folded = ([speller.fold(p) if is_word(p) else p for p in side] for side in (ours, theirs))
    for gap in _gaps(*folded):
        our_marks, their_marks = map(_marks, gap)
        for found, wanted in _gaps(our_marks, their_marks):
            # Paired from the end, where sentences close.
            for marks in zip_longest(found[::-1], wanted[::-1], fillvalue=""):
                yield Kind.PUNCTUATION, Confusion(*marks)


def _marks(pieces: list[str]) -> list[str]:
    """The punctuation among `pieces`. A repeated mark, such as an ellipsis, counts once."""
    return ["".join(run) for piece, run in groupby(pieces) if piece and not is_word(piece)]


def _gaps(ours: list[str], theirs: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """What each side holds between the runs that they share."""
    our_end = their_end = 0
    for run in LCSseq.editops(ours, theirs).as_matching_blocks():
        if run.a > our_end or run.b > their_end:
            yield ours[our_end : run.a], theirs[their_end : run.b]
        our_end, their_end = run.a + run.size, run.b + run.size


def _counterparts(
    ours: list[str], theirs: list[str], speller: Speller
) -> Iterator[tuple[list[str], list[str]]]:
    """Cut two runs of words wherever an alignment of their letters matches a space to a space."""
    our_text, their_text = (" ".join(map(speller.fold, side)) for side in (ours, theirs))
    our_cut = their_cut = 0
    for run in Levenshtein.editops(our_text, their_text).as_matching_blocks():
        for offset in range(run.size):
            if our_text[run.a + offset] == " ":
                our_next = our_text.count(" ", 0, run.a + offset) + 1
                their_next = their_text.count(" ", 0, run.b + offset) + 1
                yield ours[our_cut:our_next], theirs[their_cut:their_next]
                our_cut, their_cut = our_next, their_next
    yield ours[our_cut:], theirs[their_cut:]


def _kind(found: list[str], wanted: list[str], speller: Speller) -> Kind:
    if not found or not wanted:
        return Kind.OTHER
    ours, theirs = "".join(found), "".join(wanted)
    if len({_script(ours), _script(theirs)} - {None}) == 2:
        return Kind.FOREIGN
    if len(found) > 1 or len(wanted) > 1:
        similarity = Levenshtein.normalized_similarity(speller.fold(ours), speller.fold(theirs))
        return Kind.BOUNDARY if similarity >= BOUNDARY_SIMILARITY else Kind.OTHER
    if ours.lower() == theirs.lower():
        return Kind.CASE
    if speller.fold(ours) == speller.fold(theirs):
        # Words in capitals may be written without their accents.
        capitals = ours.isupper() != theirs.isupper() and len(ours) > 1
        return Kind.CASE if capitals else Kind.ACCENT
    if _script(theirs) and not speller.knows(theirs):
        return Kind.UNKNOWN
    return Kind.HOMOPHONE if speller.sound_alike(ours, theirs) else Kind.OTHER


def _script(word: str) -> str | None:
    letter = next(filter(str.isalpha, word), None)
    return letter and script_of(letter)
