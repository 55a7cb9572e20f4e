"""Splits text into tokens, for converting and for training alike."""

from libc.stdint cimport uint32_t, uint64_t

from ..schema cimport (
    AS_NOUN, AS_NUMBER, BLANK, COMBINING, DIGIT, ELISION_MARK, LETTER, LOWER, MAX_TYPED, NO_REASON,
    OUTSIDE, PAUSE_MARK, PROTECTED, QUESTION_MARK, STANDARD, STOP_MARK, TYPED, UPPER, WHOLE_ENTRY,
)
from ..tables.hash_table cimport look_up
from ..tables.script cimport (
    Char, Script, Text, describe, hash_exact, hash_on, hash_text, in_word, inside_word, role,
)
from .spans cimport Span, ends_line, find_span

cdef enum:
    PAST_LATIN = 0x370  # the first character after the Latin letters and their accents
    QUOTE_REACH = 200  # characters from a quote or a bracket to its other half
    SKIMMED = 32
    LONGEST_ABBREVIATION = 8
    LONGEST_ELIDED = 2  # letters; after a longer word, an apostrophe closes a quote

cdef uint32_t PLAIN_TYPED = LETTER | LOWER | TYPED  # nearly every character

include "fusing.pxi"


cdef class Judge:
    """Knows how likely a word is. This one, for standard text, finds all words alike."""

    cdef float estimate(self, const Token* word) except? 1 nogil:
        return 0


cdef class Cursor:
    cdef int open(self, str text, protected) except -1:
        """`protected` gives the starts and ends of spans to copy, in order and within lines."""
        self.source = Text(text)
        self.text = self.source.characters
        self.first = self.at = 0
        self.stop = self.source.length
        self.at_sentence_start = True
        self.protected.assign(2, self.stop)
        for offset in reversed(protected):
            if not 0 <= offset <= self.protected.back():
                raise ValueError("the protected spans are out of order")
            self.protected.push_back(offset)
        self.dead_ends.clear()
        self.questions_end = 0
        return 0


cdef inline Shape shape_of(int upper, int lower, int leading_upper) noexcept nogil:
    if not upper:
        return LOWER_CASE
    if not lower:
        return LONE_CAPITAL if upper == leading_upper == 1 else ALL_CAPITALS
    # "THelo" has one capital, typed as two; "ThELO" has one small letter, typed as two.
    if upper >= lower and upper > min(leading_upper, 2):
        return ALL_CAPITALS
    return TITLE_CASE if leading_upper else LOWER_CASE


cdef inline void read_word(
    const Script* script, const Char* text, Py_ssize_t at_least, Py_ssize_t limit, Token* token
) noexcept nogil:
    cdef Py_ssize_t at = token.start
    cdef uint32_t entry, traits = 0
    cdef int upper = 0, lower = 0, leading_upper = 0
    cdef uint64_t key = 0
    cdef bint mixes_scripts = False
    while at < limit:
        entry = describe(script, text[at])
        if entry & 0xFF == PLAIN_TYPED:
            traits |= entry
            lower += 1
        elif entry & 7 == LETTER:
            traits |= entry
            upper += entry & UPPER != 0
            lower += entry & LOWER != 0
            leading_upper += upper == at - token.start + 1
            if text[at] >= PAST_LATIN:
                mixes_scripts |= entry >> 8 == OUTSIDE and not entry & COMBINING
        elif entry & 7 != DIGIT and at >= at_least and not (
            entry & 7 == ELISION_MARK and traits and in_word(script, text[at - 1])
        ):
            break
        key = hash_on(key, entry >> 8, text[at])
        at += 1
    token.end = at
    token.key = key
    token.shape = shape_of(upper, lower, leading_upper)
    if not traits:
        token.kind = NUMBER
    elif at - token.start > MAX_TYPED:
        token.kind = FOREIGN_WORD
    elif traits & STANDARD:
        token.kind = STANDARD_WORD
        token.mode = AS_MIXED if traits & TYPED and not mixes_scripts else AS_STANDARD
    else:
        # The walk would take another script's letters for slips, and drop them.
        token.kind = TYPED_WORD if traits & TYPED and not mixes_scripts else FOREIGN_WORD


cdef void extend_word(
    const Script* script, const Char* text, Py_ssize_t limit, Token* token
) noexcept nogil:
    """Takes in what follows the punctuation after a word, where the two belong together."""
    cdef Py_ssize_t end = token.end + 1
    cdef uint32_t found
    if token.kind == NUMBER:
        while token.end + 1 < limit and text[token.end] in (c".", c",", c":") and (
            role(script, text[token.end + 1]) == DIGIT
        ):
            token.end += 1
            while token.end < limit and in_word(script, text[token.end]):
                token.end += 1
    elif script.compounds.size:
        while end < min(limit, token.start + MAX_TYPED) and in_word(script, text[end]):
            end += 1
        if look_up(
            &script.compounds, hash_text(script, text + token.start, end - token.start), &found
        ):
            read_word(script, text, end, limit, token)


cdef inline int read_span(
    const Script* script, Cursor cursor, Py_ssize_t start, Span* span
) except -1 nogil:
    cdef Char first = cursor.text[start]
    span.end = start
    # A symbol that people type for a letter begins a word.
    if first < 128 and in_word(script, first) and not (
        c"a" <= first | 0x20 <= c"z" or c"0" <= first <= c"9"
    ):
        return 0
    return find_span(script, cursor.text, cursor.first, start, cursor.stop, &cursor.dead_ends, span)


cdef inline int read_plain(const Script* script, Cursor cursor, Token* token) except -1 nogil:
    """Reads a word, a number or punctuation."""
    cdef const Char* text = cursor.text
    cdef Py_ssize_t end = token.start, limit = min(cursor.stop, cursor.protected.back())
    cdef int first_role = role(script, text[end])
    cdef Span face
    if in_word(script, text[end]) and not describe(script, text[end]) & COMBINING:
        read_word(script, text, end, limit, token)
        if token.end + 1 < limit and role(script, text[token.end]) != BLANK and (
            role(script, text[token.end + 1]) != BLANK
        ):
            extend_word(script, text, limit, token)
    elif first_role == STOP_MARK or first_role == QUESTION_MARK:
        token.kind = STOP
        while end < limit and role(script, text[end]) in (STOP_MARK, QUESTION_MARK):
            if role(script, text[end]) == QUESTION_MARK:
                if end > token.start and text[end] != text[end - 1]:
                    read_span(script, cursor, end, &face)
                    if face.end > end:
                        break
                token.kind = QUESTION
            end += 1
        token.end = end
    else:
        token.kind, token.end = PAUSE if first_role == PAUSE_MARK else ORNAMENT, end + 1
    return 0


cdef bint read_listed(
    const Script* script, Cursor cursor, Py_ssize_t least_end, Token* token
) noexcept nogil:
    """Reads the longest of the user's entries here, if it reaches `least_end`.

    A phrase becomes one word, whose key finds the user's rule for it.
    """
    cdef Py_ssize_t at = token.start
    cdef Py_ssize_t limit = min(cursor.stop, cursor.protected.back(), at + MAX_TYPED)
    cdef uint64_t key = 0
    cdef uint32_t found = 0
    cdef bint is_listed = token.kind <= FOREIGN_WORD and token.end >= least_end and look_up(
        &script.listed, token.key, &found
    ) and found == WHOLE_ENTRY
    while at < limit:
        key = hash_exact(key, cursor.text[at])
        at += 1
        if inside_word(script, cursor.text + at):
            continue
        if not look_up(&script.listed, key, &found):
            break
        if found == WHOLE_ENTRY and at >= max(least_end, token.end):
            token.kind, token.end, token.key, token.shape = TYPED_WORD, at, key, LOWER_CASE
            is_listed = True
    return is_listed


cdef inline int read_token(
    const Script* script, Cursor cursor, Judge judge, Token* token, Py_ssize_t* contested_end
) except -1 nogil:
    """A span with a cost is read as the tokens in it, up to `contested_end`."""
    cdef Span span
    while cursor.protected[cursor.protected.size() - 2] <= token.start:
        cursor.protected.resize(cursor.protected.size() - 2)
    if cursor.protected.back() <= token.start:
        token.kind, token.end = ADDRESS, cursor.protected[cursor.protected.size() - 2]
        token.reason = PROTECTED
        return 0
    if token.start < cursor.questions_end:
        token.kind, token.end = QUESTION, cursor.questions_end
        return 0
    span.end = token.start
    if token.start >= contested_end[0]:
        read_span(script, cursor, token.start, &span)
    if span.end == token.start or span.cost or script.listed.size:
        read_plain(script, cursor, token)
    if script.listed.size and read_listed(script, cursor, max(span.end, contested_end[0]), token):
        return 0
    if (span.end == token.start or span.cost) and token.start >= contested_end[0]:
        if may_fuse(script, cursor.text, token) and fuse(script, cursor, judge, token):
            return 0
        if cursor.has_dead_keys and token.kind == TYPED_WORD and span.end == token.start:
            part_question_key(script, cursor, judge, token)
    if span.end == token.start:
        return 0
    token.reason = span.reason
    token.span_kind = ADDRESS if span.role == AS_NOUN else (
        NUMBER if span.role == AS_NUMBER else ORNAMENT
    )
    if span.cost and span.end <= token.start + MAX_CONTESTED:
        token.span, token.span_cost, contested_end[0] = 1, span.cost, span.end
    else:
        token.kind, token.end, token.shape = token.span_kind, span.end, LOWER_CASE
    return 0


cdef bint is_bound_letter(const Script* script, Cursor cursor, const Token* token) noexcept nogil:
    """Whether a lone letter is an initial, a label, or part of something longer: `p.m`, `(g)`."""
    cdef const Char* text = cursor.text
    cdef Char before = text[token.start - 1] if token.start > cursor.first else c" "
    cdef Char earlier = text[token.start - 2] if token.start > cursor.first + 1 else c" "
    cdef Char after = text[token.end]
    cdef Py_ssize_t next_end = token.end + 1, at
    while next_end < min(cursor.stop, token.end + 4) and in_word(script, text[next_end]):
        next_end += 1
    cdef Py_ssize_t next_length = next_end - token.end - 1
    if in_word(script, earlier) and before in (c"-", c"/", c"+", c"=", c"."):
        return before != c"." or token.start < cursor.first + 3 or not in_word(
            script, text[token.start - 3]
        )
    if after == c".":
        return token.shape != LOWER_CASE or next_length == 1 or (
            next_length and text[next_end] == c"."
        )
    if before in (c"(", c"[", c'"', 0xAB) or role(script, before) == ELISION_MARK:
        return role(script, after) != BLANK
    if after == c")":
        for at in range(token.start - 1, max(token.start - QUOTE_REACH, cursor.first) - 1, -1):
            if text[at] == c"(" or ends_line(text[at]):
                return text[at] != c"("
        return True
    return after in (c"-", c"/", c"+") and next_length


cdef inline bint follows_initial(const vector[Token]& tokens, const Token* stop) noexcept nogil:
    if tokens.empty() or stop.end > stop.start + 1:
        return False
    cdef const Token* last = &tokens[tokens.size() - 1]
    return last.kind <= FOREIGN_WORD and last.start + 1 == last.end == stop.start


cdef inline bint follows_unit(const vector[Token]& tokens, const Token* stop) noexcept nogil:
    """As in "250 gr.", where the stop is as likely the unit's as the sentence's."""
    if tokens.empty():
        return False
    cdef const Token* last = &tokens[tokens.size() - 1]
    return last.span == 1 and last.span_kind == ORNAMENT and last.end == stop.start


cdef size_t dotted_start(
    const Script* script, const Char* text, const Token* tokens, size_t last
) noexcept nogil:
    """The first token of the abbreviation or acronym that may end with `last`; else `last`."""
    cdef size_t first = last, stop = last
    cdef const Token* piece
    if in_word(script, text[tokens[last].end]):
        return last
    while stop and text[tokens[stop].start] == c"." and tokens[stop].end == tokens[stop].start + 1:
        piece = tokens + stop - 1
        if piece.kind > FOREIGN_WORD or piece.end != tokens[stop].start or piece.mode == AS_FUSED:
            break
        if piece.end - piece.start > (LONGEST_ABBREVIATION if stop == last else LONGEST_PIECE):
            break
        first = stop - 1
        if first < 2 or tokens[first - 1].end != piece.start:
            break
        if piece.end - piece.start > LONGEST_PIECE:
            break
        stop = first - 1
    # One letter is an initial, after which a full stop ends no sentence anyway.
    return first if 1 < tokens[last].start - tokens[first].start < MAX_TYPED else last


cdef inline bint calls_for_capital(
    const Script* script, const Char* text, const Token* stop
) noexcept nogil:
    """People run on after an ellipsis, and after a full stop with no space behind it."""
    cdef Char last = text[stop.end - 1]
    if stop.kind == QUESTION or last not in (c".", 0x2026):
        return True
    return last == c"." and stop.end == stop.start + 1 and not in_word(script, text[stop.end])


cdef void settle_capitals(vector[Token]& tokens) noexcept nogil:
    """Capitals say little about a word if a word beside it is in capitals too."""
    cdef Token* previous = NULL
    cdef Token* token
    cdef size_t index
    for index in range(tokens.size()):
        token = &tokens[index]
        if token.kind > FOREIGN_WORD:
            continue
        if previous and min(previous.shape, token.shape) >= ALL_CAPITALS:
            previous.shape = token.shape = ALL_CAPITALS
            previous.among_capitals = token.among_capitals = True
        previous = token
    for index in range(tokens.size()):
        if tokens[index].shape == LONE_CAPITAL:
            tokens[index].shape = TITLE_CASE


cdef inline Token new_token(Py_ssize_t at, Kind kind) noexcept nogil:
    return Token(at, at, 0, kind, LOWER_CASE, False, False, AS_TYPED, NO_REASON, 0, 0, kind)


cdef int read_segment(
    const Script* script, Cursor cursor, Judge judge, vector[Token]& tokens
) except -1 nogil:
    """Reads up to the line's end, or less if it is long. The last token is an empty STOP."""
    cdef const Char* text = cursor.text
    cdef size_t sentence = 0, contested = 0
    cdef Py_ssize_t contested_end = 0
    cdef bint is_contested
    cdef bint has_capitals = False
    cdef Token token
    tokens.clear()
    cursor.has_dead_keys = False
    while not at_line_end(cursor):
        if role(script, text[cursor.at]) == BLANK:
            cursor.at += 1
            continue
        is_contested = cursor.at < contested_end
        if not is_contested and tokens.size() >= (
            SOFT_SEGMENT if sentence == tokens.size() else HARD_SEGMENT
        ):
            break
        token = new_token(cursor.at, ORNAMENT)
        read_token(script, cursor, judge, &token, &contested_end)
        cursor.at = token.end
        if is_contested:
            tokens[contested].span += 1
        else:
            contested = tokens.size()
        if token.kind == TYPED_WORD and token.end == token.start + 1:
            token.mode = AS_LONE_LETTER if is_bound_letter(script, cursor, &token) else AS_TYPED
        if token.kind <= NUMBER:
            token.opens_sentence = cursor.at_sentence_start
            cursor.at_sentence_start = False
            has_capitals |= token.shape >= ALL_CAPITALS
        elif token.kind == STOP and text[token.start] == c"." and follows_initial(tokens, &token):
            token.kind = ORNAMENT
        elif (token.kind == STOP or token.kind == QUESTION) and not (is_contested or token.span):
            sentence = tokens.size() + 1
            cursor.at_sentence_start |= calls_for_capital(script, text, &token) and not (
                text[token.start] == c"." and follows_unit(tokens, &token)
            )
        tokens.push_back(token)
    if has_capitals:
        settle_capitals(tokens)
    tokens.push_back(new_token(cursor.at, STOP))
    return 0


cdef Py_ssize_t skim_words(
    const Script* script, const Char* text, Py_ssize_t at, Py_ssize_t stop, vector[Token]& words
) except -1 nogil:
    """Reads the next few typed words that follow a blank, with no look at spans. Gives the end."""
    cdef Token token = new_token(at, ORNAMENT)
    words.clear()
    while at < stop and words.size() < SKIMMED:
        if describe(script, text[at]) & TYPED:
            token.start, token.mode = at, AS_TYPED
            read_word(script, text, at, stop, &token)
            at = token.end
            if token.kind == TYPED_WORD and token.shape != LONE_CAPITAL:
                words.push_back(token)
        while at < stop and role(script, text[at]) != BLANK:
            at += 1
        at += 1
    return at
