"""Finds the spans that hold letters and yet are never converted.

Each function gives the end of such a span at `start`, or `start`. A failed search reads at most
LOOKAHEAD characters, which keeps tokenizing linear.
"""

from libc.stdint cimport uint32_t
from libc.string cimport strchr

from .script cimport BLANK, DIGIT, STANDARD, describe, extension_key, in_word, role
from .table cimport look_up
from .tokens cimport ends_line

cdef enum:
    LOOKAHEAD = 128
    UUID_LENGTH = 36


cdef inline bint among(Char character, const char* choices) noexcept nogil:
    return 0 < character < 128 and strchr(choices, character) != NULL


cdef inline bint is_ascii_letter(Char character) noexcept nogil:
    return c"a" <= character | 0x20 <= c"z"


cdef inline Char peek(const Char* text, Py_ssize_t at, Py_ssize_t stop) noexcept nogil:
    return text[at] if 0 <= at < stop else c" "


cdef Py_ssize_t run_end(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t stop, const char* joiners
) noexcept nogil:
    """The end of words that `joiners` hold together."""
    cdef Py_ssize_t end = at
    while at < stop and (in_word(script, text[at]) or among(text[at], joiners)):
        at += 1
        if in_word(script, text[at - 1]) or text[at - 1] == c"_":
            end = at
    return end


cdef Py_ssize_t link_end(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t stop
) noexcept nogil:
    """A link runs to the next blank, less the sentence's own punctuation."""
    cdef Py_ssize_t end = at
    while at < stop and role(script, text[at]) != BLANK and not among(text[at], b'<>"'):
        at += 1
        if not among(text[at - 1], b".,;:!?)]'"):
            end = at
    return end


cdef inline bint spells(
    const Char* text, Py_ssize_t start, Py_ssize_t end, const char* word
) noexcept nogil:
    """Whether the span is the lower-case ASCII `word`, in any case."""
    while start < end and word[0] and text[start] | 0x20 == <Char>word[0]:
        start += 1
        word += 1
    return start == end and not word[0]


cdef Py_ssize_t digits_end(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t stop
) noexcept nogil:
    while at < stop and role(script, text[at]) == DIGIT:
        at += 1
    return at


cdef Py_ssize_t dotted_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t word, Py_ssize_t near
) noexcept nogil:
    """Host and file names, whose first word ends at `word`."""
    cdef Py_ssize_t at = word, end = start, part
    cdef uint32_t found
    while True:
        if peek(text, at, near) == c"(":  # a copy, as in "notes(1).pdf"
            part = digits_end(script, text, at + 1, near)
            if part > at + 1 and peek(text, part, near) == c")":
                at = part + 1
        if not among(peek(text, at, near), b".-/\\"):
            return end
        part = at + 1
        if not in_word(script, peek(text, part, near)):
            return end
        at = run_end(script, text, part, near, b"_")
        if text[part - 1] != c".":
            continue
        if look_up(&script.extensions, extension_key(text + part, at - part), &found):
            end = at
        # Any country's two letters will do before a path, as in "t.me/news".
        elif (
            at == part + 2 and is_ascii_letter(text[part]) and is_ascii_letter(text[part + 1])
            and peek(text, at, near) == c"/" and in_word(script, peek(text, at + 1, near))
        ):
            end = at


cdef Py_ssize_t name_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """URLs, e-mail addresses, host and file names, and identifiers, from their first letter."""
    cdef Py_ssize_t near = min(stop, start + LOOKAHEAD)
    cdef Py_ssize_t word = run_end(script, text, start, near, b"_"), at, end
    cdef Char after = peek(text, word, stop)
    if after == c":" and (
        peek(text, word + 1, stop) == peek(text, word + 2, stop) == c"/"
        or (word == start + 1 and peek(text, word + 1, stop) == c"\\")
        or spells(text, start, word, b"mailto")
    ):
        return link_end(script, text, word, stop)
    if after == c"." and spells(text, start, word, b"www"):
        return link_end(script, text, word, stop)

    at = run_end(script, text, start, near, b"._+-%")
    if peek(text, at, stop) == c"@" and in_word(script, peek(text, at + 1, stop)):
        return run_end(script, text, at + 1, stop, b".-_")
    if peek(text, at, stop) == c":":  # a host, a port and a path
        end = digits_end(script, text, at + 1, near)
        if end > at + 3 and peek(text, end, stop) == c"/":
            return link_end(script, text, end, stop)
    if at >= start + UUID_LENGTH and c"-" == text[start + 8] == text[start + 13] == (
        text[start + 18]
    ) == text[start + 23]:
        return at

    end = dotted_end(script, text, start, word, near)
    if end > start:
        after = peek(text, end, stop)
        if among(after, b"/?:#") and role(script, peek(text, end + 1, stop)) != BLANK:
            return link_end(script, text, end, stop)
        return end

    for at in range(start + 1, word - 1):
        if text[at] == c"_" and in_word(script, text[at + 1]):
            return run_end(script, text, start, stop, b"_")
    return start


cdef Py_ssize_t address_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """Names of things on the network or the disk, which stand in a sentence as nouns do."""
    cdef Char first = text[start], second = peek(text, start + 1, stop)
    if in_word(script, first):
        return name_end(script, text, start, stop)
    if first == second == c"\\" and in_word(script, peek(text, start + 2, stop)):
        return link_end(script, text, start, stop)
    if not (in_word(script, second) or second == c"_"):
        return start
    if first == c"@":
        return run_end(script, text, start + 1, stop, b"_.")
    if first == c"#":
        return run_end(script, text, start + 1, stop, b"_")
    if among(first, b"/\\") and (
        role(script, peek(text, start - 1, stop)) == BLANK or among(text[start - 1], b"~.(\"'")
    ) and not describe(script, second) & STANDARD:
        return link_end(script, text, start, stop)
    return start


cdef Py_ssize_t face_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    cdef Char first = text[start], mouth
    cdef Py_ssize_t at = start + 1
    cdef const char* mouths
    if among(first, b":;="):
        at += among(peek(text, at, stop), b"-'^")
        # After a word, ";)" is a question in brackets.
        if first == c";" and in_word(script, peek(text, start - 1, stop)):
            mouths = b"DPp"
        else:
            mouths = b"DdPpOoSsVvXxBbCc3()/*|"
    elif among(first, b"xX"):
        mouths = b"DdPp" if first == c"x" else b"Dd"
    elif first == c"<":
        mouths = b"3"
    elif among(first, b"oO0T") and among(peek(text, at, stop), b"._"):
        at += 1
        mouths = b"T" if first == c"T" else b"oO"
    else:
        return start
    mouth = peek(text, at, stop)
    if not among(mouth, mouths):
        return start
    while at < min(stop, start + LOOKAHEAD) and text[at] == mouth:
        at += 1
    if in_word(script, mouth) and in_word(script, peek(text, at, stop)):
        return start
    return at


cdef Py_ssize_t markup_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """HTML tags and entities, and :emoji: codes."""
    cdef Py_ssize_t near = min(stop, start + LOOKAHEAD), at = start + 1, name
    cdef Char first = text[start]
    cdef bint has_attribute = False
    at += peek(text, at, stop) == (c"/" if first == c"<" else c"#")
    if not (is_ascii_letter(peek(text, at, stop)) or role(script, peek(text, at, stop)) == DIGIT):
        return start
    name = run_end(script, text, at, near, b"_")
    if first == c"&":
        return name + 1 if peek(text, name, stop) == c";" and name > at + 1 else start
    if first == c":":
        if in_word(script, peek(text, start - 1, stop)) or peek(text, name, stop) != c":":
            return start
        return name + 1
    if peek(text, start - 1, stop) == c"<":  # <<word>> is a quotation
        return start
    at = name
    while at < near and not (among(text[at], b"<>") or ends_line(text[at])):
        has_attribute |= text[at] == c"="
        at += 1
    return at + 1 if peek(text, at, stop) == c">" and (has_attribute or at <= name + 2) else start


cdef Py_ssize_t ornament_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """Emoticons and markup, which the sentence flows around."""
    cdef Py_ssize_t end = start
    if text[start] == 0x1B and peek(text, start + 1, stop) == c"[":  # a terminal's colour code
        end += 2
        while end < start + LOOKAHEAD and among(peek(text, end, stop), b"0123456789;"):
            end += 1
        return end + is_ascii_letter(peek(text, end, stop))
    if among(text[start], b"<&:"):
        end = markup_end(script, text, start, stop)
    return end if end > start else face_end(script, text, start, stop)
