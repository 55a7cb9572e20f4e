"""Splits text into tokens, for converting and for training alike."""

from cpython.unicode cimport PyUnicode_Substring
from libc.stdint cimport uint32_t

from .arrays cimport OUTSIDE
from .script cimport (
    BLANK, COMBINING, DIGIT, ELISION_MARK, LETTER, LOWER, PAUSE_MARK, QUESTION_MARK, STANDARD,
    STOP_MARK, SYMBOL, TYPED, UPPER, Role, ScriptTables, Text, describe, hash_on, hash_text,
    in_word, role,
)
from .table cimport look_up
from .verbatim cimport address_end, ornament_end

# The language model's words for what is not a word of the language, in the order of their ids.
MARKERS = ("<unk>", "<s>", "</s>", "<foreign>", "<number>", "<pause>", "<question>")
MAX_WORD_LENGTH = MAX_TYPED

cdef enum:
    PAST_LATIN = 0x370  # the first character after the Latin letters and their accents
    MAX_VERSION = 3  # characters before a version's first dot

cdef uint32_t PLAIN_TYPED = <int>LETTER | <int>LOWER | <int>TYPED  # nearly every character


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
    const Script* script, const Char* text, Py_ssize_t at_least, Token* token
) noexcept nogil:
    cdef Py_ssize_t at = token.start
    cdef uint32_t entry, traits = 0
    cdef int upper = 0, lower = 0, leading_upper = 0
    cdef uint64_t key = 0
    cdef bint mixes_scripts = False
    while True:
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
    else:
        # The walk would take another script's letters for slips, and drop them.
        token.kind = TYPED_WORD if traits & TYPED and not mixes_scripts else FOREIGN_WORD


cdef inline void take_number_parts(
    const Script* script, const Char* text, Token* token
) noexcept nogil:
    while text[token.end] in (c".", c",", c":") and role(script, text[token.end + 1]) == DIGIT:
        token.end += 1
        while in_word(script, text[token.end]):
            token.end += 1


cdef void extend_word(const Script* script, const Cursor* cursor, Token* token) noexcept nogil:
    """Takes in what follows the punctuation after a word, where the two belong together."""
    cdef const Char* text = cursor.text
    cdef Py_ssize_t end = address_end(script, text, token.start, cursor.stop)
    cdef uint32_t found
    if end > token.start:
        token.kind, token.end = ADDRESS, max(end, token.end)
    elif token.kind == NUMBER:
        take_number_parts(script, text, token)
    elif text[token.end] == c"." and (
        role(script, text[token.end - 1]) == role(script, text[token.end + 1]) == DIGIT
    ) and token.end <= token.start + MAX_VERSION:
        token.kind = NUMBER  # a version, as in "v2.3"
        take_number_parts(script, text, token)
    elif script.compounds.size:
        end = token.end + 1
        while end - token.start < MAX_TYPED and in_word(script, text[end]):
            end += 1
        if look_up(
            &script.compounds, hash_text(script, text + token.start, end - token.start), &found
        ):
            read_word(script, text, end, token)


cdef inline void read_token(
    const Script* script, const Cursor* cursor, Token* token
) noexcept nogil:
    cdef const Char* text = cursor.text
    cdef Py_ssize_t start = token.start, end = start
    cdef Char first = text[start]
    cdef Role first_role = role(script, first)
    if in_word(script, first) and not describe(script, first) & COMBINING:
        read_word(script, text, start, token)
        if token.end < cursor.stop and role(script, text[token.end]) != BLANK and (
            role(script, text[token.end + 1]) != BLANK and token.end + 1 < cursor.stop
        ):
            extend_word(script, cursor, token)
        if first | 0x20 == c"x" or token.end == start + 1:
            end = ornament_end(script, text, start, cursor.stop)
            if end >= token.end:
                token.kind, token.end = ORNAMENT, end
        return

    if first_role != STOP_MARK:
        token.kind, token.end = ORNAMENT, ornament_end(script, text, start, cursor.stop)
        if token.end > start:
            return
        if first_role == SYMBOL:
            token.kind, token.end = ADDRESS, address_end(script, text, start, cursor.stop)
            if token.end > start:
                return
    token.end = start + 1
    if first_role == STOP_MARK or first_role == QUESTION_MARK:
        token.kind = STOP
        while role(script, text[end]) in (STOP_MARK, QUESTION_MARK):
            if role(script, text[end]) == QUESTION_MARK:
                if end > start and ornament_end(script, text, end, cursor.stop) > end:
                    break
                token.kind = QUESTION
            end += 1
        token.end = end
    else:
        token.kind = PAUSE if first_role == PAUSE_MARK else ORNAMENT


cdef inline bint follows_initial(const vector[Token]& tokens, const Token* stop) noexcept nogil:
    if tokens.empty() or stop.end > stop.start + 1:
        return False
    cdef const Token* last = &tokens[tokens.size() - 1]
    return last.kind <= FOREIGN_WORD and last.start + 1 == last.end == stop.start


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


cdef int read_stretch(const Script* script, Cursor* cursor, vector[Token]& tokens) except -1 nogil:
    """Reads up to the line's end, or less if it is long. The last token is an empty STOP."""
    cdef const Char* text = cursor.text
    cdef size_t sentence = 0, index
    cdef bint has_capitals = False
    cdef Token token
    tokens.clear()
    while not at_line_end(cursor):
        if role(script, text[cursor.at]) == BLANK:
            cursor.at += 1
            continue
        if tokens.size() >= (SOFT_STRETCH if sentence == tokens.size() else HARD_STRETCH):
            break
        token = Token(cursor.at, cursor.at, 0, ORNAMENT, LOWER_CASE, False, False, False)
        read_token(script, cursor, &token)
        cursor.at = token.end
        if token.kind <= NUMBER:
            token.opens_sentence = cursor.at_sentence_start
            cursor.at_sentence_start = False
            has_capitals |= token.shape >= ALL_CAPITALS
        elif token.kind == STOP and text[token.start] == c"." and follows_initial(tokens, &token):
            token.kind = ORNAMENT
        elif token.kind == STOP or token.kind == QUESTION:
            if token.kind == QUESTION:
                for index in range(sentence, tokens.size()):
                    tokens[index].in_question = True
            sentence = tokens.size() + 1
            cursor.at_sentence_start |= calls_for_capital(script, text, &token)
        tokens.push_back(token)
    if has_capitals:
        settle_capitals(tokens)
    tokens.push_back(Token(cursor.at, cursor.at, 0, STOP, LOWER_CASE, False, False, False))
    return 0


def word_spans(ScriptTables tables, str line):
    """The (start, end) of each word in `line`."""
    cdef Text source = Text(line)
    cdef Cursor cursor = Cursor(source.characters, 0, source.length, True)
    cdef vector[Token] tokens
    cdef Token token
    spans = []
    while not at_line_end(&cursor):
        read_stretch(&tables.script, &cursor, tokens)
        for token in tokens:
            if token.kind <= FOREIGN_WORD:
                spans.append((token.start, token.end))
    return spans


def number_words(ScriptTables tables, str text, dict ids):
    """The ids of `text`'s words as sentences, each between the ids of "<s>" and "</s>".

    `ids` starts with MARKERS and grows by each new word, in the case that it is written in.
    """
    cdef Text source = Text(text)
    cdef Cursor cursor = Cursor(source.characters, 0, source.length, True)
    cdef vector[Token] tokens
    cdef vector[uint32_t] found
    cdef Token token
    cdef bint is_open = False
    cdef uint32_t start = ids["<s>"], end = ids["</s>"], question = ids["<question>"]
    marker_of = {ADDRESS: ids["<foreign>"], NUMBER: ids["<number>"], PAUSE: ids["<pause>"]}
    while cursor.at < cursor.stop:
        read_stretch(&tables.script, &cursor, tokens)
        for token in tokens:
            if token.kind <= PAUSE and not is_open:
                found.push_back(start)
                is_open = True
            if token.kind <= FOREIGN_WORD:
                word = PyUnicode_Substring(text, token.start, token.end)
                known = ids.get(word)
                found.push_back(ids.setdefault(word, len(ids)) if known is None else known)
            elif token.kind <= PAUSE:
                found.push_back(marker_of[token.kind])
            elif token.kind != ORNAMENT and is_open:
                if token.kind == QUESTION:
                    found.push_back(question)
                found.push_back(end)
                is_open = False
        if at_line_end(&cursor):
            pass_line_end(&cursor)
    return (<char*>found.data())[:found.size() * sizeof(uint32_t)]
