"""Goes the other way: types standard text as people would, by sampling the rules."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from g2g_ngram.convert.contents import Contents
from g2g_ngram.convert.digraphs import Digraphs
from g2g_ngram.convert.known_letters import BREATHINGS, LOOSE_MARK, NO_LETTER, KnownLetters
from g2g_ngram.convert.model import Model
from g2g_ngram.convert.schemes import chosen_style
from g2g_ngram.errors import InputError
from g2g_ngram.files.text import split_lines
from g2g_ngram.learn.arrays import Flags, Floats, Ints
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import END, START, Rule
from g2g_ngram.schema.layout import APOSTROPHE, MAX_CHUNK, OUTSIDE, SPACE

FULL_NOISE = 100
CONTEXT = 4  # letters, in the rulebook's order: after, before, second before, second after
MARGIN = MAX_CHUNK + 2  # blanks around a text, so that no window runs off it
NOTHING = 0xFFFFFFFF  # pads a piece of typed text
UNTOUCHED, COVERED = -1, 0  # in place of a piece: the letter stays, or the piece before types it


class Chunk(NamedTuple):
    """The ways to type some standard letters."""

    letters: bytes
    pieces: Ints
    contexts: Ints
    """Sorted. The empty context comes first."""
    probabilities: Floats  # by context, style and piece


class Typist:
    """Each line gets a writer of its own: one style, and one choice of letters to replace.

    `noise` is the percentage of a line's distinct letters that are replaced. The result depends
    on the seed and the text, not on how the text is cut into blocks. With `any_marks`, and in a
    scheme, letters with marks that the rules lack are typed too, and a mark parts a digraph.
    """

    def __init__(
        self,
        book: Rulebook,
        styles: dict[str, float],
        *,
        style: str | None = None,
        noise: float = FULL_NOISE,
        seed: int | list[int] = 0,
        question_mark: str = "?",
        any_marks: bool = False,
    ) -> None:
        given, (book, shares) = book, chosen_style(book, styles, style)
        self._known = KnownLetters(book.alphabet) if any_marks or book is not given else None
        self._parted = Digraphs(book).parted
        if not 0 <= noise <= FULL_NOISE:
            raise InputError(f"noise is from 0 to {FULL_NOISE}, not {noise}")
        self.noise = noise
        self._alphabet = book.alphabet
        # Marks that are typed otherwise after a typed letter.
        self._keys = dict.fromkeys("" if self._known is None else BREATHINGS, "'")
        self._keys[question_mark] = "?"
        self._shares = np.cumsum(shares) / sum(shares)
        self._by_line, self._by_letter = np.random.default_rng(seed).spawn(2)

        texts = list(dict.fromkeys(["", *(typed for typed, _ in book.units)]))
        self._pieces = np.stack(
            [_padded(map(case, texts)) for case in (str.lower, str.capitalize, str.upper)]
        )
        ways = defaultdict(list)
        for typed, standard in book.units:
            ways[standard].append(typed)
        numbers = {text: number for number, text in enumerate(texts)}
        self._chunks = [
            _chunk(book, standard, {typed: numbers[typed] for typed in ways[standard]}, len(shares))
            for standard in sorted(ways, key=len, reverse=True)
        ]
        self._is_replaceable = np.zeros(256, bool)
        self._is_replaceable[list(b"".join(chunk.letters for chunk in self._chunks))] = True
        self._is_replaceable[SPACE] = False

    @staticmethod
    def of_model(model: Model, **choices: Any) -> "Typist":
        """`choices` are the style, noise and seed."""
        manifest = model.folder.manifest
        book, question_mark = _with_contexts(model.contents), manifest["question_mark"]
        return Typist(
            book, manifest["styles"], question_mark=question_mark, any_marks=True, **choices
        )

    @staticmethod
    def of_mapping(mapping: Mapping, alphabet: Alphabet | None = None, **choices: Any) -> "Typist":
        return Typist(mapping.rulebook(alphabet), dict.fromkeys(mapping.styles, 1), **choices)

    def pairs(self, block: str) -> str:
        """Rows of typed TAB standard. A line with nothing on one of its sides makes none."""
        lines = [" ".join(x.split()) for x in split_lines(unicodedata.normalize("NFC", block))]
        typed = self.type("".join(line + "\n" for line in lines)).split("\n")
        rows = zip(map(str.strip, typed), lines, strict=False)
        return "".join("\t".join(row) + "\n" for row in rows if all(row))

    def type_many(self, texts: list[str]) -> list[str]:
        """Types each text. What is no string, such as a missing value, is passed through."""
        block = "".join([text + "\n" for text in texts if isinstance(text, str)])
        lines = iter(self.type(block).split("\n") if block else ())
        return [
            "\n".join(islice(lines, text.count("\n") + 1)) if isinstance(text, str) else text
            for text in texts
        ]

    def type(self, block: str) -> str:
        """Types whole lines. What no rule covers is copied."""
        text = " " * MARGIN + unicodedata.normalize("NFC", block) + " " * MARGIN
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        if self._known is not None:
            points = _without_loose_marks(points, self._known)
        letters, is_upper = _describe(points, self._alphabet, self._known)
        at = np.flatnonzero(self._is_replaceable[letters])
        line = np.searchsorted(np.flatnonzero(points == ord("\n")), at)
        lines = block.count("\n") + (not block.endswith("\n"))
        writers = self._by_line.random((lines, 1 + 256 * (self.noise < FULL_NOISE)), np.float32)
        style = np.zeros(len(points), np.uint8)
        style[at] = np.searchsorted(self._shares[:-1], writers[:, 0], "right")[line]
        draws = np.zeros((len(points), 2), np.float32)
        draws[at] = self._by_letter.random((len(at), 2), np.float32)
        if self.noise < FULL_NOISE:
            at = at[_chosen_letters(line, letters[at], writers[:, 1:], self.noise)]
        is_parted = np.zeros(len(points), bool)
        if self._known is not None:
            is_parted[1:] = _are_among(points, self._known, self._parted)
        piece, added = self._sample(letters, at, style, draws, is_parted)

        case = np.where(np.roll(is_upper, 1) | np.roll(is_upper, -1), 2, 1) * is_upper
        width = self._pieces.shape[1]
        typed = self._pieces.reshape(-1, MAX_CHUNK).take(case * width + np.maximum(piece, 0), 0)
        typed[:, 0] = np.where(piece == UNTOUCHED, points, typed[:, 0])
        after_typed = np.flatnonzero((piece == UNTOUCHED) & (np.roll(piece, 1) != UNTOUCHED))
        for mark, key in self._keys.items():
            typed[after_typed[points[after_typed] == ord(mark)], 0] = ord(key)
        if added.any():
            typed = np.hstack([self._pieces[case // 2 * 2, added], typed])
        typed = typed[MARGIN:-MARGIN].ravel()
        encoded: bytes = typed[typed != NOTHING].tobytes()
        return str(encoded, "utf-32-le", "surrogatepass")

    def _sample(
        self, letters: Ints, at: Ints, style: Ints, draws: Floats, is_parted: Flags
    ) -> tuple[Ints, Ints]:
        """For each character, the piece that types it and any piece that is added before it."""
        piece, added = np.full(len(letters), UNTOUCHED, np.int32), np.zeros(len(letters), np.int32)
        is_free = np.zeros(len(letters), bool)
        is_free[at] = True
        at = at[np.argsort(letters[at], kind="stable")]
        ends = np.searchsorted(letters[at], np.arange(257))
        for chunk in self._chunks:
            size = len(chunk.letters)
            found = at[ends[chunk.letters[0]] : ends[chunk.letters[0] + 1]] if size else at
            for step, letter in enumerate(chunk.letters):
                found = found[is_free[found + step] & (letters[found + step] == letter)]
                found = found[~is_parted[found + step]] if step else found
            found = found[np.diff(found, prepend=-size) >= size] if size > 1 else found
            bounds = chunk.probabilities[_rows(chunk, letters, found), style[found]].cumsum(axis=1)
            # A single letter must be typed somehow; a longer chunk may be typed letter by letter.
            total = bounds[:, -1] if size == 1 else np.maximum(bounds[:, -1], 1)
            drawn = draws[found, int(not size)] * total
            choice = (bounds <= drawn[:, None]).sum(axis=1)
            is_typed = choice < len(chunk.pieces)
            # What is left of a draw that chose nothing is as good as a new one.
            if size > 1:
                spent = bounds[~is_typed, -1]
                draws[found[~is_typed], 0] = (drawn[~is_typed] - spent) / (1 - spent + 1e-6)
            found = found[is_typed]
            for step in range(size):
                is_free[found + step], piece[found + step] = False, COVERED
            (piece if size else added)[found] = chunk.pieces[choice[is_typed]]
        return piece, added


def _with_contexts(contents: Contents) -> Rulebook:
    """The rules for units, and as their contexts what the windows of two show.

    Letters are typed all at once, not in turn, so a unit can heed only its standard neighbour.
    """
    book = contents.rulebook
    edited = {(rule.typed, rule.standard) for rule in contents.unit_rules if rule.origin}
    seen, expected = defaultdict[Rule, float](float), defaultdict[Rule, float](float)
    for window in contents.windows:
        if len(window.chain) != 2:
            continue
        first, second = window.chain
        unit, neighbour = (second, first) if first == START else (first, second)
        if unit not in edited and len(neighbour[1]) == 1:
            place = Rule(*unit, window.before, "" if window.before else neighbour[1])
            seen[place] += window.probability
            expected[place] += 1 if neighbour == END else book.stored_probability(neighbour)
    placed = {place: min(seen[place] / expected[place], 1) for place in seen}
    for standard, before, after in dict.fromkeys(place.window[1:] for place in seen):
        ways = [Rule(x, y, before, after) for x, y in book.units if y == standard]
        own = {x: book.stored_probability(x.window[:2]) for x in ways if x[:2] not in edited}
        # Spellings that no window shows here share what the others leave.
        left = max(1 - sum(placed.get(x, 0) for x in own), 0)
        share = left / max(1 - sum(own[x] for x in own if x in placed), left, 1e-9)
        placed |= {x: share * own[x] for x in own if x not in placed}
    rules = (place._replace(probability=value) for place, value in placed.items())
    return Rulebook(book.alphabet, [*rules, *contents.unit_rules])


def _padded(texts: Iterable[str]) -> Ints:
    return np.array([[*map(ord, x), *[NOTHING] * MAX_CHUNK][:MAX_CHUNK] for x in texts], "<u4")


def _context_key(context: bytes) -> int:
    return int.from_bytes(context, "little") | len(context) << 8 * CONTEXT


def _chunk(book: Rulebook, standard: str, pieces: dict[str, int], styles: int) -> Chunk:
    def by_style(typed: str, context: bytes) -> list[float]:
        own = book.fired(typed, standard, b"") or Rule(typed, standard)
        probability = (book.fired(typed, standard, context) or own).probability
        if own.styles and own.probability:
            return [probability * share / own.probability for share in own.styles]
        return [probability] * styles

    known = {context for typed in pieces for context in book.units[typed, standard]}
    contexts = sorted({b"", *known}, key=_context_key)
    return Chunk(
        book.alphabet.encode(standard),
        np.array(list(pieces.values())),
        np.array(list(map(_context_key, contexts))),
        np.array([[by_style(typed, x) for typed in pieces] for x in contexts]).transpose(0, 2, 1),
    )


def _rows(chunk: Chunk, letters: Ints, found: Ints) -> Ints:
    """The longest of the chunk's contexts that fits at each place."""
    rows, context = np.zeros(len(found), int), np.zeros(len(found), np.int64)
    size, longest = len(chunk.letters), chunk.contexts[-1] >> 8 * CONTEXT
    for place, step in enumerate((size, -1, -2, size + 1)[:longest]):
        letter = letters[found + step].astype(np.int64)
        if place > 1:
            letter[letters[found + step - np.sign(step)] == SPACE] = SPACE
        context |= letter << 8 * place
        keys = context | (place + 1) << 8 * CONTEXT
        nearest = np.searchsorted(chunk.contexts, keys, "right") - 1
        rows = np.where(chunk.contexts[nearest] == keys, nearest, rows)
    return rows


def _without_loose_marks(points: Ints, known: KnownLetters) -> Ints:
    """Drops the marks on standard letters that have no composed form with them."""
    seen = np.flatnonzero(np.bincount(points)).tolist()
    loose = [point for point in seen if known[point] == LOOSE_MARK]
    if not loose:
        return points
    is_loose = np.isin(points, loose)
    bearers = points[np.maximum.accumulate(np.arange(len(points)) * ~is_loose)]
    kept: Ints = points[~is_loose | np.isin(bearers, [x for x in seen if known[x] == NO_LETTER])]
    return kept


def _are_among(points: Ints, known: KnownLetters, pairs: frozenset[str]) -> Flags:
    """Whether each character and the next one are one of the pairs of known letters."""
    seen = np.flatnonzero(np.bincount(points))
    numbers = {x: number for number, x in enumerate(sorted({*"".join(pairs)}), 1)}
    number_of = np.zeros(seen[-1] + 1, np.uint8)
    number_of[seen] = [numbers.get(known[point], 0) for point in seen.tolist()]
    is_pair = np.zeros((len(numbers) + 1,) * 2, bool)
    for one, other in map(tuple, pairs):
        is_pair[numbers[one], numbers[other]] = True
    found: Flags = is_pair[number_of[points[:-1]], number_of[points[1:]]]
    return found


def _describe(points: Ints, alphabet: Alphabet, known: KnownLetters | None) -> tuple[Ints, Flags]:
    """Each character's folded letter, with SPACE for all that ends a word, and its case."""
    seen = np.flatnonzero(np.bincount(points))
    letters, is_upper = np.zeros(seen[-1] + 1, np.uint8), np.zeros(seen[-1] + 1, bool)
    for point in seen.tolist():
        character = chr(point)
        letter = alphabet.key(character)[0]
        if letter == OUTSIDE and known is not None:
            letter = alphabet.key(known[point])[0]
        is_letter = APOSTROPHE < letter < OUTSIDE and unicodedata.category(character)[0] in "LMC"
        letters[point], is_upper[point] = letter if is_letter else SPACE, character.istitle()
    return letters[points], is_upper[points]


def _chosen_letters(line: Ints, letters: Ints, lots: Floats, noise: float) -> Flags:
    """Whether each letter is among the share of its line's letters that drew the lowest lots."""
    is_present = np.zeros(lots.shape, bool)
    is_present[line, letters] = True
    places = np.where(is_present, lots, 2).argsort(axis=1).argsort(axis=1)
    wanted = np.rint(is_present.sum(axis=1) * noise / FULL_NOISE)
    chosen: Flags = places[line, letters] < wanted[line]
    return chosen
