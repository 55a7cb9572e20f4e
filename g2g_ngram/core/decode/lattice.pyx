"""Lays out the candidates of a segment of tokens, scored for the message that they stand in."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..candidates.cache cimport cached, prefetch_entry, slot_of
from ..candidates.candidate cimport Candidate
from ..candidates.entry cimport (
    BY_MARKS, BY_SHAPES, HAS_CUES, CacheEntry, Cached, candidates_of, entry_words, fill_entry,
)
from ..candidates.expand cimport expand
from ..candidates.scoring cimport weigh
from ..candidates.spell cimport close_speller, open_speller
from ..schema cimport (
    ACRONYM, CAPITAL_MASK, CASE, COMMON_WORD, COPIED, COPIED_SPAN, CUES, END_FORM, FOREIGN_CASE,
    FOREIGN_COMPANY, FOREIGN_FORM, FOREIGN_NAME, FROM_SPELLING, JOIN, KEPT_FOREIGN, KEPT_WORD,
    LEANS, LONE_HABIT, MAX_STYLES, MAX_TYPED, NO_REASON, NUMBER_FORM, OTHER_LANGUAGE, OUTSIDE,
    PAUSE_FORM, QUESTION_FORM, STYLE, WORD_MASK,
)
from ..tables.arrays cimport prefetch, rough_log
from ..tables.model cimport Model, form_at
from ..tables.ngrams cimport prefetch_symbol
from ..tables.script cimport code, hash_text
from ..text.tokens cimport (
    ADDRESS, ALL_CAPITALS, AS_DOTTED, AS_FUSED, AS_JOINED, AS_LONE_LETTER, FOREIGN_WORD,
    LONGEST_PIECE, LOWER_CASE, NUMBER, ORNAMENT, PAUSE, QUESTION, STANDARD_WORD, STOP, TYPED_WORD,
    Cursor, Judge, Token, dotted_start, read_segment,
)
from .copies cimport copy_score, is_known_word
from .cues cimport NO_SYMBOL, cue_score
from .joins cimport may_be_one_word
from .languages cimport best_other_gain, mark_other_languages
from .unmarked cimport find_unmarked

cdef enum:
    COMPANY = 3  # tokens to either side
    HABIT_REACH = 12

cdef float COMMON_NAME = 14.5  # the most that one costs
cdef float SURE_STYLE = 0.8
# Any two words make an unknown one, so that is poor evidence for a dead key between them.
cdef float FUSED_UNKNOWN = 8


cdef inline bint spells_name(const CacheEntry* entry) noexcept nogil:
    cdef const Cached* candidates = candidates_of(entry)
    cdef int rank
    for rank in range(entry.count):
        if candidates[rank].source != KEPT_FOREIGN:
            return (
                candidates[rank].group == COMMON_WORD and candidates[rank].capitals
                and candidates[rank].estimate > -COMMON_NAME
                and not candidates[rank].flags & ACRONYM
            )
    return False


cdef class Lattice(Judge):
    def __dealloc__(self):
        close_speller(&self.expansion)

    cdef int bind(self, const Model* model) except -1:
        cdef int kind, form
        self.model = self.expansion.model = model
        open_speller(&self.expansion)
        self.markers[<int>ORNAMENT].source = COPIED
        self.markers[<int>ORNAMENT].group = KEPT_WORD
        for kind, form in (
            (FOREIGN_WORD, FOREIGN_FORM), (ADDRESS, FOREIGN_FORM), (NUMBER, NUMBER_FORM),
            (PAUSE, PAUSE_FORM), (STOP, END_FORM), (QUESTION, QUESTION_FORM),
        ):
            self.markers[kind].source = COPIED
            self.markers[kind].group = KEPT_WORD
            self.markers[kind].word_count = 1
            self.markers[kind].symbols[0] = form_at(model, 0, form).symbols
        return 0

    cdef int build(self, Cursor cursor) except -1 nogil:
        cdef size_t index, copied = 0
        cdef bint ends_copy
        cdef const Token* token
        cdef const Cached* best
        self.text = cursor.text
        self.expansion.keep_abbreviations = self.options.keep_abbreviations
        self.uncached.clear()
        self.edges.clear()
        read_segment(&self.model.script, cursor, self, self.tokens)
        if self.options.restore_accents:
            find_unmarked(self.model, self.text, self.tokens)
        self.entries.resize(self.tokens.size())
        self.likeliest.resize(self.tokens.size())
        for index in range(self.tokens.size()):
            prefetch(&self.cache.slots[slot_of(self.cache, self.tokens[index].key)])
        for index in range(self.tokens.size()):
            prefetch_entry(self.cache, self.tokens[index].key)
        for index in range(self.tokens.size()):
            token = &self.tokens[index]
            self.entries[index] = self.entry_for(token) if token.kind <= STANDARD_WORD else NULL
            best = &self.markers[token.kind]
            if self.entries[index]:
                best = candidates_of(self.entries[index])
            self.likeliest[index] = best.symbols[0] & WORD_MASK if best.word_count else NO_SYMBOL
        mark_other_languages(self.model, self.tokens, self.entries, self.infer_styles())
        for index in range(self.tokens.size()):
            token = &self.tokens[index]
            ends_copy = copied < index == copied + self.tokens[copied].span - 1
            if self.entries[index]:
                # The alternative to a host name is running text, in which its ending is a word.
                self.add_edges(
                    self.entries[index], index, 1, ends_copy and is_known_word(self.entries[index])
                )
                if token.mode <= AS_LONE_LETTER and self.model.settings.join > 1:
                    self.add_joins(index)
            else:
                self.edges.push_back(Edge(
                    &self.markers[token.kind], 0, 0, 0, 0, index, 1, 0, token.kind,
                    NO_REASON if token.span else token.reason,
                ))
                if self.text[token.start] == c"." and code(&self.model.script, c".") != OUTSIDE:
                    self.add_dotted(index)
            if token.span == 1:
                self.add_copy(index)
            elif token.span:
                copied = index
            if ends_copy:
                self.add_copy(copied)
        return 0

    cdef int add_copy(self, size_t first) except -1 nogil:
        cdef const Token* token = &self.tokens[first]
        cdef Edge edge = Edge(
            &self.markers[token.span_kind], 0, 0, 0,
            copy_score(self.model, token, &self.entries[first]), first, token.span, 0,
            token.span_kind, token.reason,
        )
        edge.score = self.score_edge(&edge, NULL)
        if token.span == 1 and self.entries[first] and (
            candidates_of(self.entries[first]).estimate - edge.score
            > self.model.settings.link_margin
        ):
            return 0
        self.edges.push_back(edge)
        return 0

    cdef Token spanning(self, size_t first, size_t span) noexcept nogil:
        """Several tokens as one word."""
        cdef Token token = self.tokens[first]
        cdef const Token* last = &self.tokens[first + span - 1]
        if span > 1:
            token.end = last.end
            token.key = hash_text(
                &self.model.script, self.text + token.start, token.end - token.start
            )
            token.mode = AS_JOINED if last.kind == TYPED_WORD else AS_DOTTED
        return token

    cdef float estimate(self, const Token* word) except? 1 nogil:
        cdef const CacheEntry* entry = self.entry_for(word) if word.kind == TYPED_WORD else NULL
        if not entry or not entry.count:
            return -1e30
        return candidates_of(entry).estimate - FUSED_UNKNOWN * (
            word.mode == AS_FUSED and candidates_of(entry).source == FROM_SPELLING
        )

    cdef void expand_token(self, const Token* token) noexcept nogil:
        self.expanded[0], self.expanded[1] = token.start, token.end
        expand(&self.expansion, self.text, token)

    cdef const CacheEntry* entry_for(self, const Token* token) except NULL nogil:
        cdef uint64_t key = key_of(token, &self.options)
        cdef const CacheEntry* known = cached(self.cache, key)
        if known:
            return known
        self.expand_token(token)
        cdef size_t words = entry_words(&self.expansion)
        cdef CacheEntry* entry = self.cache.allocate(words)
        cdef bint is_shared = entry != NULL
        if not is_shared:
            self.uncached.push_back(vector[uint64_t](words))
            entry = <CacheEntry*>self.uncached[self.uncached.size() - 1].data()
        fill_entry(entry, key, &self.expansion)
        if entry.count:
            entry.other_gain = best_other_gain(
                self.model, entry, token.key, token.end - token.start
            )
        if is_shared:
            self.cache.publish(entry)
        return entry

    cdef const Candidate* candidate_of(self, const Edge* edge) noexcept nogil:
        """The details that the cache leaves out, found again by the same expansion."""
        if not is_word(edge):
            return NULL
        cdef Token token = self.spanning(edge.token, edge.span)
        if self.expanded[0] != token.start or self.expanded[1] != token.end:
            self.expand_token(&token)
        return self.expansion.ranked[edge.rank]

    cdef int infer_styles(self) noexcept nogil:
        """Gives the style that the segment is surely in, or -1."""
        cdef int evidence[MAX_STYLES]
        cdef int style, most = -2147483647, sure = -1
        cdef float total = 0
        cdef size_t index
        for style in range(MAX_STYLES):
            evidence[style] = 0
            self.styles[style] = 0
        for index in range(self.entries.size()):
            if self.entries[index]:
                for style in range(MAX_STYLES):
                    evidence[style] += self.entries[index].evidence[style]
        for style in range(self.model.styles):
            most = max(most, evidence[style])
        for style in range(self.model.styles):
            self.styles[style] = self.model.style_priors[style] * self.model.exp_steps[
                <uint8_t>max(evidence[style] - most, -127)
            ]
            total += self.styles[style]
        for style in range(self.model.styles):
            self.styles[style] /= total
            sure = style if self.styles[style] > SURE_STYLE else sure
        return sure

    cdef int add_edges(
        self, const CacheEntry* entry, size_t first, size_t span, bint must_convert
    ) except -1 nogil:
        cdef const Model* model = self.model
        cdef size_t start = self.edges.size(), index, kept = start
        cdef float styles[MAX_STYLES]
        cdef float total = 0, mixed, best = -1e30
        cdef bint has_choice = model.styles and (entry.styles_differ or span > 1)
        cdef int style
        cdef uint32_t rank
        cdef Edge edge
        if has_choice:
            # The token's own evidence is taken out: it must not vouch for itself.
            for style in range(MAX_STYLES):
                styles[style] = self.styles[style] * model.exp_steps[
                    <uint8_t>-entry.evidence[style] if span == 1 else 0
                ]
                total += styles[style]
        for rank in range(entry.count):
            if must_convert and candidates_of(entry)[rank].source == KEPT_FOREIGN:
                continue
            edge = Edge(
                &candidates_of(entry)[rank], 0, 0, 0, 0, first, span, rank, self.tokens[first].kind,
                NO_REASON,
            )
            if has_choice:
                mixed = 0
                for style in range(MAX_STYLES):
                    mixed += styles[style] * model.exp_steps[<uint8_t>edge.candidate.styles[style]]
                edge.style = rough_log(mixed / total)
            edge.score = self.score_edge(&edge, NULL)
            edge.deficit = edge.candidate.score - edge.candidate.estimate - edge.score
            if not edge.candidate.flags & LEANS:
                best = max(best, -edge.deficit)
            self.edges.push_back(edge)
        for index in range(start, self.edges.size()):
            edge = self.edges[index]
            edge.deficit += best
            if not edge.deficit > model.settings.link_margin:
                prefetch_symbol(&model.words, edge.candidate.symbols[0] & WORD_MASK)
                self.edges[kept] = edge
                kept += 1
        self.edges.resize(kept)
        return 0

    cdef int add_joins(self, size_t last) except -1 nogil:
        """Adds candidates of the tokens up to `last` as one word, where there may be one."""
        cdef const Model* model = self.model
        cdef size_t first = last
        cdef float apart = -candidates_of(self.entries[last]).estimate
        cdef const Token* token
        cdef Token joined
        while first and last - first + 1 < <size_t>model.settings.join:
            first -= 1
            token = &self.tokens[first]
            if (
                token.mode > AS_LONE_LETTER or token.kind != TYPED_WORD
                or (token.shape == ALL_CAPITALS) != (token[1].shape == ALL_CAPITALS)
                or token.end + 1 != self.tokens[first + 1].start
                or self.text[token.end] != c" " or self.tokens[last].end - token.start > MAX_TYPED
            ):
                break
            apart += model.weights[<int>JOIN] - candidates_of(self.entries[first]).estimate
            if not model.takes_space[code(&model.script, self.text[token.end - 1])] and (
                first + 1 < last
                or self.entries[first].open_cost > apart + model.settings.join_margin
                or not may_be_one_word(model, &self.entries[first])
            ):
                break
            joined = self.spanning(first, last - first + 1)
            self.add_edges(self.entry_for(&joined), first, last - first + 1, False)
        return 0

    cdef int add_dotted(self, size_t last) except -1 nogil:
        """Adds candidates of the full stop at `last` with the pieces before it, as one word."""
        cdef size_t first = dotted_start(&self.model.script, self.text, self.tokens.data(), last)
        cdef const Token* token = &self.tokens[first]
        cdef Token dotted
        if not self.entries[first] or token.reason == OTHER_LANGUAGE:
            return 0
        # Most full stops end a sentence, and a long word that is known is no abbreviation.
        if token.end - token.start > LONGEST_PIECE and is_known_word(self.entries[first]):
            return 0
        dotted = self.spanning(first, last - first + 1)
        return self.add_edges(self.entry_for(&dotted), first, last - first + 1, False)

    cdef bint is_lone_habit(self, const Edge* edge) noexcept nogil:
        cdef int habits = edge.candidate.traits & (BY_MARKS | BY_SHAPES), index
        cdef int token = edge.token, count = self.tokens.size()
        if not habits or edge.kind == STANDARD_WORD:
            return False
        for index in range(max(token - HABIT_REACH, 0), min(token + HABIT_REACH + 1, count)):
            if index != token and self.entries[index] and (
                candidates_of(self.entries[index]).traits & habits
            ):
                return False
        return True

    cdef float foreign_company(self, int token) noexcept nogil:
        """Near 1 if the words around a token look foreign by themselves, near 0 if only some do."""
        cdef int index, words = 0, foreign = 0, count = self.tokens.size()
        for index in range(max(token - COMPANY, 0), min(token + COMPANY + 1, count)):
            if index != token and self.tokens[index].kind <= FOREIGN_WORD:
                words += 1
                foreign += (
                    not self.entries[index]
                    or candidates_of(self.entries[index]).source == KEPT_FOREIGN
                )
        return <float>(foreign * foreign) / max(words * words, 4)

    cdef float score_edge(self, const Edge* edge, float* parts) noexcept nogil:
        """The candidate's own score, and the parts that depend on the line, which `parts` notes."""
        cdef const Model* model = self.model
        cdef const Cached* candidate = edge.candidate
        cdef const Token* token = &self.tokens[edge.token]
        cdef bint has_capital = token.shape != LOWER_CASE
        cdef float score = candidate.score + weigh(model, parts, STYLE, edge.style)
        if candidate.source == COPIED:
            return score + weigh(model, parts, COPIED_SPAN, edge.copied)
        if candidate.source == KEPT_FOREIGN:
            score += weigh(model, parts, FOREIGN_COMPANY, self.foreign_company(edge.token))
            score += weigh(model, parts, FOREIGN_NAME, spells_name(self.entries[edge.token]))
        if candidate.traits & HAS_CUES:
            score += weigh(model, parts, CUES, cue_score(
                model, candidate.symbols[0] & WORD_MASK, self.likeliest, edge.token
            ))
        if candidate.traits & (BY_MARKS | BY_SHAPES):
            score += weigh(model, parts, LONE_HABIT, self.is_lone_habit(edge))
        if has_capital and (token.opens_sentence or token.among_capitals):
            return score
        if candidate.source == KEPT_FOREIGN:
            return score + weigh(model, parts, FOREIGN_CASE, has_capital)
        # Without the endings of names, nothing says how an unknown word is written.
        if candidate.source == FROM_SPELLING and not model.name_endings.size:
            return score
        return score + weigh(
            model, parts, CASE, model.case_scores[has_capital][candidate.flags & CAPITAL_MASK]
        )
