"""Finds the best path through a lattice: Viterbi search with a beam.

Hypotheses that have read the same tokens and end in the same context are merged, since whatever
follows scores the same after both. A trace is this same search with its links kept; a backward
pass over them then gives each edge its probability and the best path through it.
"""

from libc.math cimport exp, log1p
from libc.stdint cimport uint32_t
from libcpp.algorithm cimport nth_element, reverse

from ..candidates.entry cimport Cached
from ..candidates.scoring cimport weigh
from ..schema cimport (
    CLASSES, CLASSES_UNSEEN, CLASS_SHIFT, COST_STEPS, FOREIGN_FORM, FOREIGN_FREQUENCY, FOREIGN_RUN,
    HOST, KEPT_FOREIGN, LANGUAGE_MODEL, LEANS, SENTENCE_END, START_SYMBOL, WORD_MASK,
)
from ..tables.model cimport Model, form_at
from ..tables.ngrams cimport (
    Match, Ngrams, advance, continuation, prefetch_continuation, start_state, state_key,
)
from ..text.tokens cimport ADDRESS, QUESTION, STOP
from .lattice cimport Edge, Lattice, is_word

# A context's flags, beside HOST.
cdef enum:
    AT_START = 1
    AFTER_FOREIGN = 2

cdef enum:
    NEIGHBOURS = 4  # candidates of the token before, whose bigrams are fetched ahead

cdef float NEVER = -1e30


cdef inline void start_sentence(const Model* model, Context* context) noexcept nogil:
    start_state(&model.words, &context.words)
    start_state(&model.classes, &context.classes)
    context.flags = AT_START | context.flags & AFTER_FOREIGN


cdef inline bint same_context(const Context* one, const Context* other) noexcept nogil:
    return (
        state_key(&one.words) == state_key(&other.words)
        and state_key(&one.classes) == state_key(&other.classes) and one.flags == other.flags
    )


cdef inline uint32_t symbol_of(const Edge* edge, bint as_class) noexcept nogil:
    cdef uint32_t symbols = edge.candidate.symbols[0]
    return symbols >> CLASS_SHIFT if as_class else symbols & WORD_MASK


cdef void prefetch_bigrams(Lattice lattice, const Ngrams* model, bint as_class) noexcept nogil:
    cdef const Edge* edges = lattice.edges.data()
    cdef int index, before, start = 0, previous_start = 0
    cdef uint32_t symbol
    for index in range(<int>lattice.edges.size()):
        symbol = symbol_of(edges + index, as_class)
        if edges[index].token != edges[start].token:
            previous_start, start = start, index
        if not start or lattice.tokens[edges[previous_start].token].kind == STOP:
            prefetch_continuation(model, START_SYMBOL, symbol)
        for before in range(previous_start, min(start, previous_start + NEIGHBOURS)):
            prefetch_continuation(model, symbol_of(edges + before, as_class), symbol)


cdef void prefetch_trigrams(Lattice lattice, const Ngrams* model, bint as_class) noexcept nogil:
    """Those that go on from the path that is likeliest out of context."""
    cdef const Edge* edges = lattice.edges.data()
    cdef uint32_t earlier = START_SYMBOL, last = START_SYMBOL, bigram = 0
    cdef int index, token = -1
    for index in range(<int>lattice.edges.size()):
        if edges[index].token != token:
            token = edges[index].token
            bigram = continuation(model, earlier, last) if earlier < model.contexts else 0
            earlier = last
        if bigram:
            prefetch_continuation(model, bigram, symbol_of(edges + index, as_class))
        if not edges[index].deficit:
            last = symbol_of(edges + index, as_class)


cdef void prefetch_ngrams(Lattice lattice) noexcept nogil:
    """Asks for the whole segment's n-grams at once, or the search would wait for each in turn."""
    prefetch_bigrams(lattice, &lattice.model.words, False)
    prefetch_bigrams(lattice, &lattice.model.classes, True)
    prefetch_trigrams(lattice, &lattice.model.words, False)
    prefetch_trigrams(lattice, &lattice.model.classes, True)


cdef inline double log_add(double one, double other) noexcept nogil:
    return max(one, other) + log1p(exp(-abs(one - other)))


cdef class Search:
    def __cinit__(self):
        self.lattice = Lattice()

    cdef int run(self, bint traced) except -1 nogil:
        cdef Hypothesis first
        cdef const Edge* edge
        cdef int index
        prefetch_ngrams(self.lattice)
        first.context.flags = 0
        start_sentence(self.lattice.model, &first.context)
        first.score = 0
        first.previous = first.edge = -1
        self.hypotheses.assign(1, first)
        self.starts.assign(1, 0)
        self.bests.clear()
        self.floors.clear()
        self.links.clear()
        for index in range(<int>self.lattice.edges.size()):
            edge = &self.lattice.edges[index]
            if edge.token + edge.span == <int>self.starts.size():
                self.close_position()
            self.extend(index, traced)
        self.close_position()

        self.path.clear()
        index = self.hypotheses.size() - 1
        while index:
            self.path.push_back(self.hypotheses[index].edge)
            index = self.hypotheses[index].previous
        reverse(self.path.begin(), self.path.end())
        return self.look_back() if traced else 0

    cdef int close_position(self) except -1 nogil:
        cdef const Model* model = self.lattice.model
        cdef size_t start = self.starts.back(), stop = self.hypotheses.size(), index
        cdef size_t most = model.settings.hypotheses
        cdef float best = NEVER
        for index in range(start, stop):
            best = max(best, self.hypotheses[index].score)
        cdef float floor = best - model.settings.beam
        if stop - start > most:
            self.scratch.clear()
            for index in range(start, stop):
                self.scratch.push_back(-self.hypotheses[index].score)
            nth_element(self.scratch.begin(), self.scratch.begin() + most - 1, self.scratch.end())
            floor = max(floor, -self.scratch[most - 1])
        self.bests.push_back(best)
        self.floors.push_back(floor)
        self.starts.push_back(stop)
        return 0

    cdef int extend(self, int edge_index, bint traced) except -1 nogil:
        cdef const Edge* edge = &self.lattice.edges[edge_index]
        cdef float floor = max(
            self.floors[edge.token],
            self.bests[edge.token] + (edge.deficit - self.lattice.model.settings.link_margin),
        )
        cdef Hypothesis after
        cdef int source, target
        cdef float score
        for source in range(self.starts[edge.token], self.starts[edge.token + 1]):
            if self.hypotheses[source].score < floor or (
                edge.candidate.flags & LEANS and not self.hypotheses[source].context.flags & HOST
            ):
                continue
            after.context = self.hypotheses[source].context
            score = edge.score + self.score_link(&after.context, edge, NULL, NULL)
            after.score = self.hypotheses[source].score + score
            after.previous = source
            after.edge = edge_index
            for target in range(self.starts.back(), <int>self.hypotheses.size()):
                if same_context(&self.hypotheses[target].context, &after.context):
                    if after.score > self.hypotheses[target].score:
                        self.hypotheses[target] = after
                    break
            else:
                target = self.hypotheses.size()
                self.hypotheses.push_back(after)
            if traced:
                self.links.push_back(Link(source, target, edge_index, score))
        return 0

    cdef float score_link(
        self, Context* context, const Edge* edge, float* parts, uint32_t* orders
    ) noexcept nogil:
        """The terms that depend on the words before. Moves `context` past the edge."""
        cdef const Model* model = self.lattice.model
        cdef const Cached* candidate = edge.candidate
        cdef int kind = edge.kind, index, cost
        cdef uint32_t word_class
        cdef Match word_match, class_match
        cdef float score = 0, value
        # A link is no likelier after a foreign word, though both are the same symbol. A code of
        # one token is: "Diablo II".
        cdef bint is_out_of_context = kind == ADDRESS and context.flags & AFTER_FOREIGN and (
            self.lattice.tokens[edge.token].span != 1
        )
        if not candidate.word_count or (kind == STOP and context.flags & AT_START):
            context.flags &= ~HOST
        else:
            for index in range(candidate.word_count):
                value = advance(
                    &model.words, &context.words, candidate.symbols[index] & WORD_MASK, &word_match
                )
                if is_out_of_context:
                    value = -<float>form_at(model, 0, FOREIGN_FORM).cost / <float>COST_STEPS
                score += weigh(
                    model, parts, SENTENCE_END if kind == STOP else LANGUAGE_MODEL, value
                )
                if orders:
                    orders[index] = word_match.order
                word_class = candidate.symbols[index] >> CLASS_SHIFT
                if word_class < model.class_count:
                    value = advance(&model.classes, &context.classes, word_class, &class_match)
                    value += <float>model.class_costs[word_class] / <float>COST_STEPS
                    value *= not is_out_of_context
                    score += weigh(
                        model, parts, CLASSES if word_match.order > 1 else CLASSES_UNSEEN, value
                    )
            if candidate.source == KEPT_FOREIGN:
                cost = candidate.foreign_costs[context.flags & AFTER_FOREIGN != 0]
                if context.flags & AT_START:
                    cost = min(candidate.foreign_costs[0], candidate.foreign_costs[1])
                score += weigh(model, parts, FOREIGN_FREQUENCY, -<float>cost / <float>COST_STEPS)
                score += weigh(model, parts, FOREIGN_RUN, context.flags & AFTER_FOREIGN != 0)
                context.flags = AFTER_FOREIGN
            elif is_word(edge):
                context.flags = candidate.flags & HOST
            else:
                context.flags &= AFTER_FOREIGN
        if kind == STOP or kind == QUESTION:
            # After the last token every path must end in one hypothesis.
            if edge.token + 1 == <int>self.lattice.tokens.size():
                context.flags = 0
            start_sentence(model, context)
        return score

    cdef int look_back(self) except -1 nogil:
        cdef size_t count = self.hypotheses.size()
        cdef vector[double] before = vector[double](count, NEVER)
        cdef vector[double] after = vector[double](count, NEVER)
        cdef const Link* link
        cdef int index
        self.ahead.assign(count, NEVER)
        self.next_links.assign(count, -1)
        self.posteriors.assign(self.lattice.edges.size(), 0)
        before[0] = after[count - 1] = self.ahead[count - 1] = 0
        for index in range(<int>self.links.size()):
            link = &self.links[index]
            before[link.target] = log_add(before[link.target], before[link.source] + link.score)
        for index in range(<int>self.links.size() - 1, -1, -1):
            link = &self.links[index]
            if self.ahead[link.target] == NEVER:
                continue
            after[link.source] = log_add(after[link.source], after[link.target] + link.score)
            if self.ahead[link.target] + link.score >= self.ahead[link.source]:
                self.ahead[link.source] = self.ahead[link.target] + link.score
                self.next_links[link.source] = index
            self.posteriors[link.edge] += exp(
                before[link.source] + link.score + after[link.target] - before[count - 1]
            )
        return 0
