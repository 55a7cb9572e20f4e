"""Turns a path into text: case, stress and punctuation. All between the tokens is copied."""

from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..candidates.entry cimport Cached, letters_of
from ..schema cimport (
    ACRONYM, APOSTROPHE, CAPITALS_AS_TYPED, CAPITALS_ON_SENTENCES, DIGIT, DIGITS, FROM_LISTED_RULE,
    FROM_SPELLING, FROM_WORD_RULE, KEPT_FOREIGN, LEANS, LOWER, MAX_TYPED, OTHER_LANGUAGE, OUTSIDE,
    QUESTION_SIGN, SECOND_STRESS, SENTENCE_CAPITAL, SPACE, TYPED_CAPITAL, TYPED_CAPITALS, UPPER,
    USUAL_CASE, CapitalRule, LetterForms, WordRule,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Lexicon, Model
from ..tables.script cimport Char, Script, code, describe, in_word, role
from ..text.tokens cimport (
    ALL_CAPITALS, AS_UNMARKED, FOREIGN_WORD, NUMBER, ORNAMENT, PAUSE, QUESTION, STOP, TITLE_CASE,
    Token, is_closed,
)
from .lattice cimport Edge, Lattice, is_dotted, keeps_standard


cdef void add_stress(const Model* model, Char* word, size_t length) noexcept nogil:
    cdef Letter stressed = 0, plain
    while length and not stressed:
        length -= 1
        plain = model.letters[code(&model.script, word[length])].folded
        stressed = model.letters[plain].marked[1]
    if stressed:
        word[length] = model.letters[stressed].lower


cdef inline bint capitalise(const Model* model, Char* character) noexcept nogil:
    cdef uint32_t entry = describe(&model.script, character[0])
    if not entry & LOWER or entry >> 8 == OUTSIDE:
        return False
    character[0] = model.letters[entry >> 8].title
    return True


cdef void write_capitals(const Model* model, Char* word, size_t length) noexcept nogil:
    cdef Letter before = SPACE, letter, after
    cdef const CapitalRule* rule
    cdef size_t at, index
    for at in range(length):
        letter = code(&model.script, word[at])
        after = code(&model.script, word[at + 1]) if at + 1 < length else SPACE
        if APOSTROPHE < letter < OUTSIDE:
            word[at] = model.letters[letter].capital
        for index in range(model.capital_rule_count):
            rule = &model.capital_rules[index]
            if rule.letter == letter and rule.before in (0, before) and rule.after in (0, after):
                word[at] = rule.capital
        before = letter


cdef bint write_usual_case(
    const Model* model, const Cached* candidate, Char* text, size_t length
) noexcept nogil:
    cdef bint changed = False
    cdef int word = 0
    cdef size_t at
    if candidate.flags & ACRONYM and candidate.word_count == 1:
        write_capitals(model, text, length)
        return True
    for at in range(length):
        if at == 0 or text[at - 1] == c" ":
            if candidate.capitals >> min(word, 7) & 1:
                changed |= capitalise(model, text + at)
            word += 1
    return changed


cdef bint has_typed_accent(Lattice lattice, const Token* token) noexcept nogil:
    """Whether an apostrophe before a capital is its accent, as on a typewriter, and no quote."""
    cdef const Script* script = &lattice.model.script
    if token == lattice.tokens.data() or (token - 1).end != token.start:
        return False
    return code(script, lattice.text[token.start - 1]) == APOSTROPHE and not is_closed(
        script, lattice.text, token.start - 1, lattice.tokens.back().start
    )


cdef inline Char standard_mark(
    const Model* model, const Char* text, const Token* token, Char mark
) noexcept nogil:
    """An ellipsis stays, and so does the stop of an initial or one inside a name."""
    cdef int index
    if mark == c"?":
        return model.question_mark if token.kind == QUESTION else mark
    if mark == c"." and (
        token.kind != STOP or token.end > token.start + 1 or in_word(&model.script, text[token.end])
    ):
        return mark
    for index in range(model.punctuation_count):
        if model.punctuation[index][0] == mark:
            return model.punctuation[index][1]
    return mark


cdef Char standard_zero(Lattice lattice, const vector[int]& path) noexcept nogil:
    """What 0 becomes, if any word was converted. Unicode has the other digits after it."""
    cdef const Edge* edge
    cdef size_t index
    for index in range(0 if lattice.options.keep_punctuation else path.size()):
        edge = &lattice.edges[path[index]]
        if edge.kind <= FOREIGN_WORD and edge.candidate.source < KEPT_FOREIGN and (
            not keeps_standard(lattice, edge)
        ):
            return standard_mark(lattice.model, lattice.text, NULL, c"0")
    return c"0"


cdef class Writer:
    cdef Char* room(self, size_t count) except NULL nogil:
        if self.size + count >= self.buffer.size():
            self.buffer.resize(self.size + count + self.size // 2 + 256)
        return self.buffer.data() + self.size

    cdef int copy(self, const Char* text, size_t count) except -1 nogil:
        memcpy(self.room(count), text, count * sizeof(Char))
        self.size += count
        return 0

    cdef str text(self, size_t start, size_t end):
        cdef size_t at
        for at in range(start, end):
            if self.buffer[at] > 0x10FFFF:  # only a damaged model holds such a letter
                self.buffer[at] = 0xFFFD
        return PyUnicode_FromKindAndData(
            PyUnicode_4BYTE_KIND, self.buffer.data() + start, end - start
        )

    cdef int write_path(self, const vector[int]& path, Py_ssize_t start) except -1 nogil:
        """Writes the segment that begins at `start` of the input."""
        cdef const Model* model = self.lattice.model
        cdef const Edge* edges = self.lattice.edges.data()
        cdef const Edge* edge
        cdef const Token* token
        cdef Piece piece
        cdef size_t index, at
        cdef Char mark, zero = standard_zero(self.lattice, path)
        # Punctuation follows its sentence's language: it changes if any word was converted.
        cdef bint converted = False, sentence_has_words = False, goes_on = False
        self.pieces.resize(path.size())
        for index in range(path.size()):
            edge = &edges[path[index]]
            token = &self.lattice.tokens[edge.token]
            self.copy(self.lattice.text + start, token.start - start)
            start = self.lattice.tokens[edge.token + edge.span - 1].end
            piece.start = self.size
            piece.writing = self.write_edge(
                edge, index + 1 < path.size() and edges[path[index + 1]].candidate.flags & LEANS,
                goes_on,
            )
            piece.end = self.size
            if zero != c"0" and not edge.reason and (
                edge.kind == NUMBER
                or edge.kind <= FOREIGN_WORD and edge.candidate.source < KEPT_FOREIGN
            ):
                for at in range(piece.start, piece.end):
                    if c"0" <= self.buffer[at] <= c"9":
                        self.buffer[at] += zero - c"0"
            if edge.kind != PAUSE and edge.kind != ORNAMENT:
                goes_on = is_dotted(self.lattice, edge)
            if edge.kind <= FOREIGN_WORD:
                converted = (
                    edge.candidate.source < KEPT_FOREIGN and not keeps_standard(self.lattice, edge)
                ) or (
                    converted and sentence_has_words and edge.reason != OTHER_LANGUAGE
                )
                sentence_has_words = True
            elif edge.kind >= PAUSE and not edge.reason:
                sentence_has_words &= edge.kind != STOP and edge.kind != QUESTION
                for at in range(piece.start, piece.end):
                    mark = self.buffer[at]
                    if edge.kind == QUESTION and in_word(&model.script, mark):
                        mark = model.question_mark
                    elif converted and not self.lattice.options.keep_punctuation:
                        mark = standard_mark(model, self.lattice.text, token, mark)
                    piece.writing |= (mark != self.buffer[at]) << <int>QUESTION_SIGN
                    self.buffer[at] = mark
            self.pieces[index] = piece
        return 0

    cdef int write_marks(self, const Edge* edge, bint stressed) except -1 nogil:
        """Copies a standard word, and puts the candidate's accents on it."""
        cdef const Model* model = self.lattice.model
        cdef const Token* token = &self.lattice.tokens[edge.token]
        cdef const Letter* letters = letters_of(edge.candidate)
        cdef size_t length = token[edge.span - 1].end - token.start, at = 0, index
        cdef const LetterForms* forms
        self.copy(self.lattice.text + token.start, length)
        cdef Char* word = self.buffer.data() + self.size - length
        for index in range(edge.candidate.length):
            forms = &model.letters[letters[index]]
            if not model.is_vowel[forms.folded]:
                continue
            while at < length and code(&model.script, word[at]) != forms.folded:
                at += 1
            if at < length and model.mark_of[letters[index]]:
                word[at] = forms.title if describe(&model.script, word[at]) & UPPER else forms.lower
            at += 1
        if stressed:
            add_stress(model, word, length)
        return stressed << <int>SECOND_STRESS

    cdef int write_case(self, const Token* token, Char* word, size_t length) noexcept nogil:
        """Gives a word the capitals that it was typed with."""
        cdef const Model* model = self.lattice.model
        if token.shape == ALL_CAPITALS:
            write_capitals(model, word, length)
            return 1 << <int>TYPED_CAPITALS
        if token.shape != TITLE_CASE or not length or not capitalise(model, word):
            return 0
        if model.has_apostrophe_accent and has_typed_accent(self.lattice, token):
            word[0] = model.letters[code(&model.script, word[0])].capital
        return 1 << <int>TYPED_CAPITAL

    cdef int write_edge(self, const Edge* edge, bint stressed, bint goes_on) except -1 nogil:
        """Writes one candidate, and gives its writing.

        `goes_on` says that the full stop before it is an abbreviation's.
        """
        cdef const Model* model = self.lattice.model
        cdef const Cached* candidate = edge.candidate
        cdef const Token* token = &self.lattice.tokens[edge.token]
        cdef size_t start = self.size, end
        cdef int writing = 0, piece
        if token.mode == AS_UNMARKED and candidate.source <= FROM_SPELLING:
            return self.write_marks(edge, stressed)
        if candidate.source >= KEPT_FOREIGN or (
            keeps_standard(self.lattice, edge) and candidate.source != FROM_LISTED_RULE
        ):
            return self.copy(
                self.lattice.text + token.start, token[edge.span - 1].end - token.start
            )
        self.spell_out(edge)
        cdef Char* word = self.buffer.data() + start
        cdef size_t length = self.size - start
        if not length:
            return 0
        if stressed and token.shape != ALL_CAPITALS:
            add_stress(model, word, length)
            writing |= 1 << <int>SECOND_STRESS
        if is_dotted(self.lattice, edge):
            start = 0
            for piece in range(0, edge.span, 2):
                end = start
                while end < length and word[end] != c".":
                    end += 1
                writing |= self.write_case(token + piece, word + start, end - start)
                start = min(end + 1, length)
        else:
            writing |= self.write_case(token, word, length)
        if token.shape == ALL_CAPITALS:
            return writing
        if self.lattice.options.capitals == CAPITALS_AS_TYPED:
            return writing
        if candidate.source != FROM_LISTED_RULE and (
            candidate.capitals or candidate.flags & ACRONYM
        ):
            writing |= write_usual_case(model, candidate, word, length) << <int>USUAL_CASE
        if token.opens_sentence and not goes_on and (
            self.lattice.options.capitals == CAPITALS_ON_SENTENCES and capitalise(model, word)
        ):
            writing |= 1 << <int>SENTENCE_CAPITAL
        return writing

    cdef int spell_out(self, const Edge* edge) except -1 nogil:
        cdef const Model* model = self.lattice.model
        cdef const Cached* candidate = edge.candidate
        cdef const Letter* letters = letters_of(candidate)
        cdef const Lexicon* lexicon
        cdef const WordRule* rule
        cdef uint32_t index
        if candidate.source == FROM_WORD_RULE or candidate.source == FROM_LISTED_RULE:
            lexicon = &model.lexicons[candidate.source == FROM_LISTED_RULE]
            memcpy(&index, letters, sizeof(index))
            rule = &lexicon.word_rules[index]
            if self.lattice.options.keep_abbreviations:
                return self.copy(lexicon.texts + rule.text + rule.length, rule.literal_length)
            return self.copy(lexicon.texts + rule.text, rule.length)

        # Digits, apostrophes and letters outside the alphabet are written as they were typed.
        cdef const Char* first = self.lattice.text + self.lattice.tokens[edge.token].start
        cdef const Char* typed = first
        cdef const Char* end = (
            self.lattice.text + self.lattice.tokens[edge.token + edge.span - 1].end
        )
        cdef const Char* match
        cdef Char* out = self.room(candidate.length + 2 * MAX_TYPED)
        cdef Letter letter
        cdef bint is_apart = False  # a number or a typed apostrophe has just been written
        for index in range(candidate.length):
            letter = letters[index]
            # These spaces were not typed, and only set punctuation or a number apart.
            if letter == SPACE and self.lattice.options.keep_punctuation and (
                is_apart or (index + 1 < candidate.length and letters[index + 1] <= APOSTROPHE)
            ):
                continue
            is_apart = letter == DIGITS
            if letter == DIGITS:
                if 0 < index == candidate.length - 1:
                    typed = end
                    while role(&model.script, (typed - 1)[0]) == DIGIT and typed > first + 1:
                        typed -= 1
                while typed < end and role(&model.script, typed[0]) == DIGIT:
                    out[0] = typed[0]
                    out += 1
                    typed += 1
                continue
            out[0] = model.letters[letter].lower
            if letter == APOSTROPHE or letter == OUTSIDE:
                match = typed
                while match < end and code(&model.script, match[0]) != letter:
                    match += 1
                if match < end:
                    out[0] = match[0]
                    typed = match + 1
                    is_apart = letter == APOSTROPHE
            out += 1
        self.size = out - self.buffer.data()
        return 0
