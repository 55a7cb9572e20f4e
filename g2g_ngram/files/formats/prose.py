"""Converting prose that markup cuts into pieces, as the sentences that a reader sees.

The pieces of a passage are joined and converted as one text, which is then cut at the same places.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.escapes import Escaping

Seam = str | None
"""What a reader sees in the place of some markup."""
NOTHING: Seam = ""
SPACE: Seam = " "
THING: Seam = " {x} "
"""Code, a formula or the like. Every model copies this placeholder, and takes it for a noun."""
END: Seam = None
"""The end of a passage."""

# Comes through conversion as it is, and unlike a space it cannot be part of a word's output.
WORD_GAP = " \t"
CUTS_TRIED = 8  # on each side of the even one


def convert_marked_up(
    parts: list[str], seams: Sequence[Seam], convert_many: ConvertMany, escaping: Escaping | None
) -> str:
    """`parts` are text and markup in turn, from text to markup. Each markup has its seam."""
    sources = parts[::2]
    if escaping is None:
        parts[::2] = convert_pieces(sources, seams, convert_many)
    else:
        texts = [source and escaping.read(source) for source in sources]
        outputs = convert_pieces(texts, seams, convert_many)
        parts[::2] = [
            source if output == typed else escaping.write(source, typed, output)
            for source, typed, output in zip(sources, texts, outputs, strict=True)
        ]
    return "".join(parts)


def convert_pieces(texts: list[str], seams: Sequence[Seam], convert_many: ConvertMany) -> list[str]:
    """Each text is followed by its seam, and the last seam is `END`.

    >>> capitalize = lambda texts: [text.capitalize() for text in texts]
    >>> convert_pieces(["a", "b", "c", "d"], [NOTHING, SPACE, END, END], capitalize)
    ['A', 'b', 'c', 'D']
    """
    seen = [""] * (2 * len(texts))
    seen[::2] = texts
    seen[1::2] = [seam or "" for seam in seams]
    passages = list(_passages(seen, seams))
    outputs = convert_many([typed for _, _, typed in passages]) if passages else []
    for (start, end, typed), output in zip(passages, outputs, strict=True):
        if end == start + 1:
            seen[start] = output
        elif output != typed:
            seen[start:end] = _cut_alike(seen[start:end], typed, output, convert_many)
    return seen[::2]


def _passages(seen: list[str], seams: Sequence[Seam]) -> Iterator[tuple[int, int, str]]:
    """The slices of `seen` that hold any text, without empty ends, and what they say."""
    start = 0
    for end in [2 * at + 1 for at, seam in enumerate(seams) if seam is END]:
        after = end + 1
        typed = seen[start] if end == start + 1 else "".join(seen[start:end])
        if typed and not typed.isspace():
            while not seen[start]:
                start += 1
            while not seen[end - 1]:
                end -= 1
            yield start, end, typed
        start = after


def _cut_alike(
    pieces: list[str], typed: str, output: str, convert_many: ConvertMany
) -> Sequence[str]:
    words, outputs = typed.split(" "), output.split(" ")
    if len(outputs) == len(words):
        return _cut_by_words(pieces, words, outputs, convert_many)
    # An abbreviation became two words, say. Which one shows when the gaps are marked.
    outputs = convert_many([WORD_GAP.join(words)])[0].split(WORD_GAP)
    if len(outputs) != len(words):
        return convert_many(pieces)
    marked = _cut_by_words(pieces, words, outputs, convert_many)
    # The marks hide phrases, such as protected ones, so only the cuts are taken from that reading.
    cut = marked if "".join(marked) == output else _cut_like(marked, output)
    has_seams = all(
        new == old for old, new in zip(pieces, cut, strict=True) if old in (SPACE, THING)
    )
    return cut if has_seams else marked


def _cut_like(pieces: list[str], text: str) -> list[str]:
    """`text` in as many pieces as a text that is much like it."""
    from rapidfuzz.distance.Levenshtein import opcodes

    whole = "".join(pieces)
    places = [
        min(step.dest_start + offset, step.dest_end)
        for step in opcodes(whole, text)
        for offset in range(step.src_end - step.src_start)
    ] + [len(text)]
    cuts = [0]
    for end in accumulate(map(len, pieces)):
        # Letters that a word gains at its start belong after the cut.
        is_word_start = 0 < end < len(whole) and whole[end - 1] == " "
        cuts.append(min(places[end - 1] + 1, places[end]) if is_word_start else places[end])
    return [text[start:end] for start, end in pairwise(cuts)]


def _cut_by_words(
    pieces: list[str], words: list[str], outputs: list[str], convert_many: ConvertMany
) -> list[str]:
    """`pieces` spell `words`, and each of those became one of `outputs`."""
    output = " ".join(outputs)
    letters_before = [0, *accumulate(map(len, outputs))]
    converted = []
    word = inside = start = 0
    for piece in pieces:
        if " " in piece:
            word += piece.count(" ")
            inside = len(piece) - piece.rindex(" ") - 1
        elif piece:
            inside += len(piece)
        else:
            converted.append("")
            continue
        end = letters_before[word] + word
        if inside == len(words[word]):
            end += len(outputs[word])
        elif inside:
            end = max(start, end + _cut_in_word(words[word], inside, outputs[word], convert_many))
        converted.append(output[start:end])
        start = end
    return converted


def _cut_in_word(typed: str, at: int, output: str, convert_many: ConvertMany) -> int:
    """The place in `output` that answers to `at` in `typed`, which has no spaces."""
    head, tail = typed[:at], typed[at:]
    if typed == output:
        return at
    if not any(map(str.isalnum, tail)):
        return max(len(output) - len(tail), 0)
    for mark, is_in_head in ((head[-1], True), (tail[0], False)):
        if not mark.isalnum() and typed.count(mark) == output.count(mark):
            rest = output.split(mark, head.count(mark) + (not is_in_head))[-1]
            # Emphasis in Markdown must not start with the space that an apostrophe gains.
            return len(output) - (len(rest.lstrip(" ")) if is_in_head else len(rest) + 1)
    if len(typed) == len(output):
        return at
    even = round(at * len(output) / len(typed))
    places = range(max(even - CUTS_TRIED, 0), min(even + CUTS_TRIED, len(output)) + 1)
    # At the right place, the typed head and the rest of the output are the same word again.
    probes = convert_many([head + output[place:] for place in places])
    fitting = [
        x for x, probe in zip(places, probes, strict=True) if probe.lower() == output.lower()
    ]
    return _likeliest_cut(convert_many([head, tail]), output, fitting or places, even)


def _likeliest_cut(halves: Sequence[str], output: str, places: Sequence[int], even: int) -> int:
    """Where the two sides are most like what the halves of the word become on their own."""
    from rapidfuzz.distance.Levenshtein import distance

    head, tail, whole = (
        [unicodedata.normalize("NFD", letter)[0].casefold() for letter in text]
        for text in (*halves, output)
    )
    return min(
        places,
        key=lambda at: (distance(head, whole[:at]) + distance(tail, whole[at:]), abs(at - even)),
    )
