"""The words of a text, for training and for the user's lists."""

from cpython.unicode cimport PyUnicode_Substring
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from ..tables.script cimport ScriptTables
from .tokens cimport (
    ADDRESS, FOREIGN_WORD, NUMBER, ORNAMENT, PAUSE, QUESTION, Cursor, Judge, Token, at_line_end,
    dotted_start, pass_line_end, read_segment,
)


def word_spans(ScriptTables tables, str line):
    """The (start, end) of each word in `line`."""
    cdef Cursor cursor = Cursor()
    cdef vector[Token] tokens
    cdef Token token
    cdef Judge judge = Judge()
    spans = []
    cursor.open(line, ())
    while not at_line_end(cursor):
        read_segment(&tables.script, cursor, judge, tokens)
        for token in tokens:
            if token.kind <= FOREIGN_WORD:
                spans.append((token.start, token.end))
    return spans


def number_words(ScriptTables tables, str text, dict ids, bint with_dots):
    """The ids of `text`'s words as sentences, each between the ids of "<s>" and "</s>".

    `ids` starts with MARKERS and grows by each new word, in the case that it is written in.
    `with_dots` leaves a word its full stops, where they could be those of an abbreviation.
    """
    cdef Cursor cursor = Cursor()
    cdef vector[Token] tokens
    cdef vector[uint32_t] found
    cdef vector[size_t] places  # by token: of its id in `found`
    cdef Token token
    cdef size_t index, first
    cdef bint is_open = False
    cdef int skipped = 0
    cdef uint32_t start = ids["<s>"], end = ids["</s>"], question = ids["<question>"]
    marker_of = {ADDRESS: ids["<foreign>"], NUMBER: ids["<number>"], PAUSE: ids["<pause>"]}
    cdef Judge judge = Judge()
    cursor.open(text, ())
    while cursor.at < cursor.stop:
        read_segment(&tables.script, cursor, judge, tokens)
        places.resize(tokens.size())
        for index in range(tokens.size()):
            token = tokens[index]
            places[index] = 0
            # Standard text needs no search to tell that a host name is none of its sentences.
            if skipped:
                skipped -= 1
                continue
            if token.span > 1:
                token.kind, skipped = token.span_kind, token.span - 1
            if token.kind <= PAUSE and not is_open:
                found.push_back(start)
                is_open = True
            places[index] = found.size()
            first = dotted_start(&tables.script, cursor.text, tokens.data(), index)
            # At a line's end, nothing tells an abbreviation of one piece from a word.
            if with_dots and places[first] and first + (index + 2 == tokens.size()) < index:
                found.resize(places[first])
                token.kind, token.start, is_open = FOREIGN_WORD, tokens[first].start, True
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
        if at_line_end(cursor):
            pass_line_end(cursor)
    return (<char*>found.data())[:found.size() * sizeof(uint32_t)]
