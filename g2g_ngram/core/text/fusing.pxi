# Punctuation that is typed as part of a word: dead keys, and the apostrophe of a dropped vowel.
# Part of tokens.pyx. The same marks also part words, so a Judge says which reading is likelier.

from ..schema cimport BLANK, ELISION_MARK, LETTER, MAX_TYPED, TYPED, UPPER
from ..tables.script cimport Char, Script, describe, hash_text, in_word, key_mark, role
from .spans cimport ends_line

# What a mark of punctuation costs, with no blank on the side where one belongs.
cdef float STRAY_MARK = 4


cdef bint is_closed(
    const Script* script, const Char* text, Py_ssize_t quote, Py_ssize_t stop
) noexcept nogil:
    """Whether a later apostrophe of the line closes this one, as a quote."""
    cdef Py_ssize_t at, word = quote + 1
    for at in range(quote + 1, min(stop, quote + QUOTE_REACH)):
        if ends_line(text[at]):
            break
        if role(script, text[at]) == ELISION_MARK and not in_word(script, text[at + 1]) and (
            word == quote + 1 or not 0 < at - word <= LONGEST_ELIDED
        ):
            return True
        if not in_word(script, text[at]):
            word = at + 1
    return False


cdef Py_ssize_t keyed_end(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t limit
) noexcept nogil:
    """The end of a run of letters that have dead keys before them, or `start` if there is none."""
    cdef Py_ssize_t at, end = start
    cdef int keys = 0
    cdef bint has_key = False
    for at in range(start, limit):
        if key_mark(script, text[at]) and keys < 2:
            keys += 1
        elif not in_word(script, text[at]) or (keys and not describe(script, text[at]) & TYPED):
            break
        elif keys and end > start and describe(script, text[at]) & UPPER:
            break
        else:
            has_key |= keys > 0
            keys, end = 0, at + 1
    return end if has_key else start


cdef Token word_at(
    const Script* script, const Char* text, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """The text as one word, whatever punctuation it has."""
    cdef Token token = new_token(start, TYPED_WORD)
    cdef Py_ssize_t at
    while token.start < end and not in_word(script, text[token.start]):
        token.start += 1
    read_word(script, text, end, end, &token)
    token.start, token.key = start, hash_text(script, text + start, end - start)
    for at in range(start, end):
        if not in_word(script, text[at]):
            token.mode = AS_FUSED
    return token


cdef float estimate_apart(
    const Script* script, const Char* text, const Token* whole, Judge judge
) except? 1 nogil:
    cdef Py_ssize_t start = whole.start, end
    cdef float total = 0
    cdef Token part
    while start < whole.end:
        end = start
        while end < whole.end and in_word(script, text[end]):
            end += 1
        if end > start:
            part = word_at(script, text, start, end)
            total += judge.estimate(&part) if part.kind == TYPED_WORD else 0
        total -= STRAY_MARK * (end < whole.end)
        start = end + 1
    return total


cdef int part_question_key(
    const Script* script, Cursor cursor, Judge judge, Token* token
) except -1 nogil:
    """Ends the word before the key of the question mark, unless that reads better as a letter."""
    cdef Py_ssize_t end = token.end
    while end > token.start + 1 and cursor.text[end - 1] == script.question_key:
        end -= 1
    cdef Token shorter = word_at(script, cursor.text, token.start, end)
    if end < token.end and shorter.kind == TYPED_WORD and (
        judge.estimate(&shorter) - STRAY_MARK > judge.estimate(token)
    ):
        cursor.questions_end, token[0] = token.end, shorter
    return 0


cdef inline bint may_fuse(
    const Script* script, const Char* text, const Token* token
) noexcept nogil:
    if token.kind == TYPED_WORD:
        return key_mark(script, text[token.end])
    return token.kind > NUMBER and (
        key_mark(script, text[token.start]) or role(script, text[token.start]) == ELISION_MARK
    )


cdef bint fuse(const Script* script, Cursor cursor, Judge judge, Token* token) except -1 nogil:
    """Makes the token one word with its punctuation, if that is the likelier reading."""
    cdef const Char* text = cursor.text
    cdef Py_ssize_t start = token.start
    cdef Py_ssize_t limit = min(cursor.stop, cursor.protected.back(), start + MAX_TYPED)
    cdef Py_ssize_t end = keyed_end(script, text, start, limit)
    cdef bint has_keys = end > start
    cdef Token whole
    if token.kind != TYPED_WORD and start > cursor.first and not (
        role(script, text[start - 1]) == BLANK or text[start - 1] in (c"(", c'"', 0xAB)
    ):
        return False
    if script.drops_vowels and role(script, text[start]) == ELISION_MARK:
        end = start + 1
        while end < limit and role(script, text[end]) == LETTER:
            end += 1
        if end < start + 3 or is_closed(script, text, start, cursor.stop):
            return False
    if end == start or in_word(script, text[end]):
        return False
    whole = word_at(script, text, start, end)
    # Before a capital, an apostrophe may be its accent.
    if whole.kind > FOREIGN_WORD or (whole.shape == TITLE_CASE and not has_keys):
        return False
    if has_keys and whole.kind == TYPED_WORD:
        part_question_key(script, cursor, judge, &whole)
    if not judge.estimate(&whole) > estimate_apart(script, text, &whole, judge):
        cursor.questions_end = 0
        return False
    cursor.has_dead_keys |= has_keys
    token[0] = whole
    return True
