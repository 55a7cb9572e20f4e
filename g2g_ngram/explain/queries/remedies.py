"""Finds a line for a word list that brings out a wanted word and harms nothing else.

A listed word or a fixed spelling acts wherever it is typed. That is right for a word that the model
could only guess at, but it would spoil every other use of a common one. For those the entry takes
in a neighbour, and so holds only for that phrase. No entry is offered until it has been tried.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.options import Options
from g2g_ngram.convert.result import Result, Token
from g2g_ngram.errors import InputError
from g2g_ngram.explain.queries.wanted import Place, Spellings, in_capitals
from g2g_ngram.model.edits import PLAIN_APOSTROPHES, ListedWord

NEIGHBOURS = ((1, 0), (0, 1), (1, 1))  # before and after
SENTENCE_START = re.compile(r"(?:^|[.!?;…])\W*$")


class Remedy(NamedTuple):
    line: str = ""
    caution: str = ""


def find_remedy(model: Model, result: Result, place: Place, options: Options) -> Remedy:
    spellings = Spellings(model)
    # Capitals that are asked for on a known word belong to the text, and not in a list.
    usual = spellings.usual(place.wanted)
    is_shouted = in_capitals(place.wanted) and all(map(spellings.known, place.wanted.split()))
    forms = [usual] if is_shouted else list(dict.fromkeys([usual, place.wanted]))
    if any(x.isupper() and y.islower() for x, y in zip(usual, place.wanted, strict=False)):
        # The lexicon has a name where a common word is asked for.
        forms = [place.wanted]
    is_first = "sentence capital" in place.tokens[0].writing or bool(
        SENTENCE_START.search(result.typed[: place.start])
    )
    is_common = all(map(_is_common, place.tokens))
    entries = _entries(model, result, place, forms, is_common)
    pattern = _unchanged_around(result, place, may_repeat=not is_common)
    for listed, is_everywhere in entries:
        try:
            match = pattern.fullmatch(model.edited([listed]).convert(result.typed, options=options))
        except InputError:
            continue
        if not match or match[1] == place.output:
            continue
        if _will_do(spellings, match[1], place, is_shouted, is_first):
            caution = (
                f"Mind that it may change every {place.typed}, even where {place.output} is right."
            )
            line = f"{listed.typed}\t{listed.word}".lstrip()
            return Remedy(line, caution if is_everywhere and is_common else "")
    return Remedy()


def _will_do(
    spellings: Spellings, written: str, place: Place, is_shouted: bool, is_first: bool
) -> bool:
    """Whether it is the wanted text, but for a sentence's first capital or text in capitals."""
    if written == place.wanted:
        return True
    if spellings.alike(place.output, place.wanted) or not spellings.alike(written, place.wanted):
        return False
    if is_shouted or (in_capitals(place.typed) and in_capitals(written)):
        return True
    written, wanted = (text.translate(PLAIN_APOSTROPHES) for text in (written, place.wanted))
    return written == wanted or (is_first and written == wanted[0].upper() + wanted[1:])


def _is_common(token: Token) -> bool:
    """Whether the token is the plain spelling of a word that other texts will need as it is."""
    winner = token.candidates[0]
    if winner.source == "foreign":
        return "foreign_unlisted" not in winner.parts
    return winner.source == "copied" or (winner.is_plain_word and "rare" not in winner.parts)


def _entries(
    model: Model, result: Result, place: Place, forms: list[str], is_common: bool
) -> Iterator[tuple[ListedWord, bool]]:
    """The mildest first, each with whether it acts on a word wherever that is typed."""
    cased = list(dict.fromkeys([*(_as_typed(model, place, form) for form in forms), *forms]))
    if len(place.tokens) > 1:
        yield from ((ListedWord(form, place.typed), False) for form in cased)
    single_stress = Spellings(model).single_stress
    if any(single_stress(text) != text for text in (place.wanted, place.output)):
        # A second accent depends on the next word, so no entry may leave that word out.
        yield from ((x, False) for x in _phrases(result, place, cased, NEIGHBOURS[1:]))
        return
    phrases = [(x, False) for x in _phrases(result, place, cased, NEIGHBOURS)]
    words = [(ListedWord(form), True) for form in forms]
    fixed = [(ListedWord(form, place.typed), True) for form in forms]
    if len(place.tokens) > 1 or (is_common and phrases):
        yield from phrases
    else:
        yield from words + fixed + phrases


def _phrases(
    result: Result,
    place: Place,
    forms: list[str],
    shapes: tuple[tuple[int, int], ...],
) -> Iterator[ListedWord]:
    """The place with its neighbours, the surest first: an entry fixes their spelling too."""
    line, tokens = result.typed, result.tokens
    first = next(at for at, token in enumerate(tokens) if token.start == place.start)
    stop = first + len(place.tokens)
    sides = [
        (tokens[first - before : first], tokens[stop : stop + after])
        for before, after in shapes
        if before <= first and stop + after <= len(tokens)
    ]

    def doubt(side: tuple[list[Token], list[Token]]) -> tuple[bool, float]:
        around = side[0] + side[1]
        return any(x.language == "other" for x in around), sum(1 - x.confidence for x in around)

    def written(token: Token) -> str:
        """The same phrase may stand inside a sentence."""
        is_added = "sentence capital" in token.writing
        return token.output[0].lower() + token.output[1:] if is_added else token.output

    for before, after in sorted(sides, key=doubt):
        head = "".join(written(x) + line[x.end : place.start] for x in before)
        tail = "".join(line[place.end : x.start] + written(x) for x in after)
        span = [*before, *place.tokens, *after]
        for form in forms:
            yield ListedWord(head + form + tail, line[span[0].start : span[-1].end])


def _as_typed(model: Model, place: Place, form: str) -> str:
    """A phrase holds only in the case in which it is typed, so it keeps those capitals."""
    writing, typed, wanted = place.tokens[0].writing, place.typed, place.wanted
    if in_capitals(typed) and ("typed capitals" in writing or in_capitals(wanted)):
        return wanted if in_capitals(wanted) else model.fold(form).upper()
    if typed[0].isupper() and ("typed capital" in writing or wanted[0].isupper()):
        return form[0].upper() + form[1:]
    return form


def _unchanged_around(result: Result, place: Place, may_repeat: bool) -> re.Pattern[str]:
    """Matches the line's output with anything at the place, which is its one group."""
    pieces, done = [], 0
    for token in result.tokens:
        if place.start < token.start < place.end:
            done = token.end
            continue
        pieces.append(re.escape(result.typed[done : token.start]))
        done = token.end
        if token.start == place.start:
            pieces.append("(.+?)")
        elif may_repeat and token.typed.lower() == place.typed.lower():
            pieces.append(f"(?:{re.escape(token.output)}|(?i:{re.escape(place.wanted)}))")
        else:
            pieces.append(re.escape(token.output))
    return re.compile("".join(pieces) + re.escape(result.typed[done:].rstrip("\r\n")) + r"[\r\n]*")
