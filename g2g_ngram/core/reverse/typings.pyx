"""Finds the likeliest ways to type a text.

The ways form a graph: a node is a place in the text with the window of units that ends there, and
an arc is a unit, with a weight for each style. A typing's probability is summed over the styles
and over every path that spells it, so the best paths are not the answer. The search is best-first
over typed prefixes instead. Each carries all the paths that spell it, and a bound that no typing
which continues it can exceed. Whole typings therefore leave the queue in their true order.
"""

cimport cython
from libc.math cimport exp, log
from libc.stdint cimport uint32_t
from libc.string cimport memcmp
from libcpp.queue cimport priority_queue
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from ..candidates.unit_costs cimport window_cost
from ..schema cimport END_SYMBOL, FORBIDDEN, MAX_CHUNK, MAX_STYLES, NO_COST, RULE_STEPS
from ..tables.model cimport ModelTables
from ..tables.ngrams cimport Match, State, advance, start_state, state_key

cdef enum:
    # At most this many prefixes of one length are extended, plus so many for each typing that is
    # asked for. That keeps the work linear in a long text with very many equally likely typings.
    WIDTH = 512
    WIDTH_PER_TYPING = 16
    LONGEST_UNIT = 3 * MAX_CHUNK  # a letter's capital may be three

cdef struct ByStyle:
    double of[MAX_STYLES]

cdef struct Way:
    uint32_t symbol
    bint is_fixed  # its probability holds, whatever the window
    double log_probability
    ByStyle factors
    int length
    uint32_t letters[LONGEST_UNIT]

cdef struct Arc:
    int target
    int start  # with `end`, its typed letters in Graph.letters
    int end
    ByStyle weights

cdef struct Node:
    State window
    int rank  # arcs lead to higher ranks
    int first  # with `last`, its arcs
    int last
    ByStyle onward  # the weight of all that follows in its word; later, the bound

# Paths that have typed Graph.letters up to `at`, on their way to a node.
cdef struct Paths:
    int target
    int at
    int end
    ByStyle weights

cdef struct Prefix:
    int parent
    uint32_t letter
    int length
    int first  # with `last`, its paths
    int last


@cython.final
cdef class Ways:
    """The units that type each run of standard letters, and any windows that price them."""

    cdef ModelTables tables
    cdef vector[vector[Way]] groups
    cdef vector[double] shares
    cdef double rules_weight, sequence_weight, unit_weight

    def __cinit__(self, ModelTables tables, shares, weights):
        if not 0 < len(shares) <= MAX_STYLES:
            raise ValueError(f"there are from 1 to {MAX_STYLES} styles")
        self.tables, self.shares = tables, shares
        self.rules_weight, self.sequence_weight, self.unit_weight = weights

    def add(self, ways):
        """Numbers a group of (typed, symbol, probability, is_fixed, factor for each style)."""
        cdef vector[Way] group
        cdef Way way
        cdef size_t at
        for typed, way.symbol, probability, way.is_fixed, factors in ways:
            if len(typed) > LONGEST_UNIT:
                raise ValueError("a unit is too long")
            way.log_probability, way.length = log(probability), len(typed)
            for at in range(<size_t>way.length):
                way.letters[at] = ord(typed[at])
            for at in range(self.shares.size()):
                way.factors.of[at] = factors[at]
            group.push_back(way)
        self.groups.push_back(group)
        return self.groups.size() - 1

    def likeliest(self, words, size_t k):
        """Up to `k` (typed, probability) for words as `Graph.add_word` takes them."""
        cdef Graph graph = Graph(self)
        for places, wholes in words:
            graph.add_word(places, wholes)
        graph.set_bounds()
        return Search(graph).run(k)

    cdef double weight(self, State* window, const Way* way, double apart) noexcept:
        """As converting prices a unit, or with no `way` a word's end. Moves the window on."""
        cdef Match match
        cdef double sequence = 0, rules = 0
        cdef int cost = NO_COST
        if self.tables is not None:
            sequence = advance(
                &self.tables.model.sequence, window, way.symbol if way else END_SYMBOL, &match
            )
            cost = window_cost(&self.tables.model, match, NO_COST)
        if way and (way.is_fixed or cost == NO_COST):
            rules = way.log_probability + apart
        elif cost == FORBIDDEN:
            return 0
        elif cost != NO_COST:
            rules = -<double>cost / <double>RULE_STEPS
        return exp(self.rules_weight * rules + self.sequence_weight * sequence + self.unit_weight)


@cython.final
cdef class Graph:
    cdef Ways ways
    cdef int styles
    cdef vector[Node] nodes
    cdef vector[Arc] arcs
    cdef vector[uint32_t] letters
    cdef vector[int] ranked  # the nodes that have arcs
    cdef int final

    def __cinit__(self, Ways ways):
        self.ways, self.styles = ways, ways.shares.size()
        self.final = self.new_node()

    cdef int new_node(self) except -1:
        cdef Node node
        cdef int style
        node.window.length = node.first = node.last = 0
        node.rank = 0x7FFFFFFF
        if self.ways.tables is not None:
            start_state(&self.ways.tables.model.sequence, &node.window)
        for style in range(MAX_STYLES):
            node.onward.of[style] = 1
        self.nodes.push_back(node)
        return self.nodes.size() - 1

    cdef int node_in(self, vector[int]& slot, const State* window) except -1:
        cdef int node
        for node in slot:
            if state_key(&self.nodes[node].window) == state_key(window):
                return node
        node = self.new_node()
        self.nodes[node].window = window[0]
        slot.push_back(node)
        return node

    cdef int add_arc(self, int target, double weight, const Way* way) except -1:
        cdef Arc arc
        cdef int at
        arc.target, arc.start = target, self.letters.size()
        for at in range(way.length if way else 0):
            self.letters.push_back(way.letters[at])
        arc.end = self.letters.size()
        for at in range(self.styles):
            arc.weights.of[at] = weight * way.factors.of[at] if way else weight
        self.arcs.push_back(arc)
        return 0

    cdef int add_word(self, list places, wholes) except -1:
        """`places` has, for each letter and for the end, the (group, letters, log cost of the cut)
        that start there. `wholes` are (typed, probability), and the rules share what they leave.
        """
        # A place has two slots. The second follows an added letter, and allows no other.
        cdef vector[vector[int]] slots = vector[vector[int]](2 * len(places))
        cdef size_t slot, size, group, index, first_rank = self.ranked.size()
        cdef int node, start = self.final, first_arc = self.arcs.size()
        cdef double apart, weight, left = 1
        cdef const Way* way
        cdef State window
        cdef Py_UCS4 letter
        self.final = self.new_node()
        for typed, weight in wholes:
            self.add_arc(self.final, weight, NULL)
            for letter in <str?>typed:
                self.letters.push_back(letter)
            self.arcs[self.arcs.size() - 1].end = self.letters.size()
            left -= weight
        slots.at(0).push_back(start)
        for slot in range(slots.size()):
            for node in slots[slot]:
                self.nodes[node].rank, self.nodes[node].first = self.ranked.size(), self.arcs.size()
                self.ranked.push_back(node)
                for group, size, apart in places[slot // 2]:
                    for index in range(self.ways.groups.at(group).size()):
                        way, window = &self.ways.groups[group][index], self.nodes[node].window
                        weight = self.ways.weight(&window, way, apart)
                        if weight and (size or not slot % 2):
                            self.add_arc(
                                self.node_in(slots.at(slot // 2 * 2 + (2 * size or 1)), &window),
                                weight,
                                way,
                            )
                if slot + 2 >= slots.size():
                    window = self.nodes[node].window
                    self.add_arc(self.final, self.ways.weight(&window, NULL, 0), NULL)
                self.nodes[node].last = self.arcs.size()
        self.scale_word(first_rank, left)
        self.nodes[start].first = first_arc
        return 0

    cdef void scale_word(self, size_t first_rank, double total) noexcept:
        """Makes the paths through the last word sum to `total` in each style."""
        cdef Node* node = NULL
        cdef size_t rank
        cdef int arc, style
        for rank in range(self.ranked.size(), first_rank, -1):
            node = &self.nodes[self.ranked[rank - 1]]
            for style in range(self.styles):
                node.onward.of[style] = 0
                for arc in range(node.first, node.last):
                    node.onward.of[style] += self.through(&self.arcs[arc], style)
        for arc in range(node.first, node.last):
            for style in range(self.styles):
                if node.onward.of[style]:
                    self.arcs[arc].weights.of[style] *= max(total, 0.0) / node.onward.of[style]

    cdef inline double through(self, const Arc* arc, int style) noexcept:
        return arc.weights.of[style] * self.nodes[arc.target].onward.of[style]

    cdef inline bint begins(self, const Arc* arc, const Arc* longer) noexcept:
        cdef int length = arc.end - arc.start
        return not length or length <= longer.end - longer.start and not memcmp(
            &self.letters[arc.start], &self.letters[longer.start], length * sizeof(uint32_t)
        )

    cdef void set_bounds(self) noexcept:
        """One typing can leave a node by several arcs only if each begins the longest of them."""
        cdef Node* node
        cdef ByStyle together
        cdef size_t rank
        cdef int longest, arc, style
        for rank in range(self.ranked.size(), 0, -1):
            node = &self.nodes[self.ranked[rank - 1]]
            for style in range(self.styles):
                node.onward.of[style] = 0
            for longest in range(node.first, node.last):
                for style in range(self.styles):
                    together.of[style] = 0
                for arc in range(node.first, node.last):
                    if self.begins(&self.arcs[arc], &self.arcs[longest]):
                        for style in range(self.styles):
                            together.of[style] += self.through(&self.arcs[arc], style)
                for style in range(self.styles):
                    node.onward.of[style] = max(node.onward.of[style], together.of[style])


@cython.final
cdef class Search:
    cdef Graph graph
    cdef vector[Prefix] prefixes
    cdef vector[Paths] paths
    cdef vector[Paths] arrived  # of the prefix being extended: one for each node
    cdef vector[Paths] under_way  # and those that have more of an arc to type
    # A bound with a prefix's number, or a whole typing's probability with ~number.
    cdef priority_queue[pair[double, int]] queue

    def __cinit__(self, Graph graph):
        cdef Paths start
        cdef int style
        self.graph = graph
        start.target = start.at = start.end = 0
        for style in range(graph.styles):
            start.weights.of[style] = graph.ways.shares[style]
        self.paths.push_back(start)
        self.prefixes.push_back(Prefix(0, 0, 0, 0, 1))
        self.queue.push(pair[double, int](1, 0))

    cdef list run(self, size_t k):
        cdef vector[size_t] extended = vector[size_t](self.graph.letters.size() + 1)
        cdef list found = []
        cdef double score
        cdef int number
        while not self.queue.empty() and <size_t>len(found) < k:
            score, number = self.queue.top().first, self.queue.top().second
            self.queue.pop()
            if number < 0:
                found.append((self.text_of(~number), min(score, 1.0)))
            elif extended[self.prefixes[number].length] < WIDTH + WIDTH_PER_TYPING * k:
                extended[self.prefixes[number].length] += 1
                self.follow_arcs(number)
                self.branch(number)
        return found

    cdef str text_of(self, int number):
        cdef vector[uint32_t] text = vector[uint32_t](self.prefixes[number].length)
        while number:
            text[self.prefixes[number].length - 1] = self.prefixes[number].letter
            number = self.prefixes[number].parent
        return (<char*>text.data())[:text.size() * sizeof(uint32_t)].decode(
            "utf-32-le", "surrogatepass"
        )

    cdef int take(self, const Paths* paths) except -1:
        cdef size_t index
        cdef int style
        if paths.at < paths.end:
            self.under_way.push_back(paths[0])
            return 0
        for index in range(self.arrived.size()):
            if self.arrived[index].target == paths.target:
                for style in range(self.graph.styles):
                    self.arrived[index].weights.of[style] += paths.weights.of[style]
                return 0
        self.arrived.push_back(paths[0])
        return 0

    cdef Paths earliest_arrived(self) noexcept:
        """Nodes are left in order, so that each has all its paths by then."""
        cdef const Node* nodes = self.graph.nodes.data()
        cdef size_t index, first = 0
        for index in range(self.arrived.size()):
            if nodes[self.arrived[index].target].rank < nodes[self.arrived[first].target].rank:
                first = index
        cdef Paths earliest = self.arrived[first]
        self.arrived[first] = self.arrived.back()
        self.arrived.pop_back()
        return earliest

    cdef double bound(self, const Paths* paths) noexcept:
        cdef double total = 0
        cdef int style
        for style in range(self.graph.styles):
            total += paths.weights.of[style] * self.graph.nodes[paths.target].onward.of[style]
        return total

    cdef int follow_arcs(self, int number) except -1:
        """Moves a prefix's paths on until each has a letter to type, or is at the end."""
        cdef Paths here, onward
        cdef const Arc* arc
        cdef int index, style
        for index in range(self.prefixes[number].first, self.prefixes[number].last):
            self.take(&self.paths[index])
        while not self.arrived.empty():
            here = self.earliest_arrived()
            if here.target == self.graph.final and self.bound(&here):
                self.queue.push(pair[double, int](self.bound(&here), ~number))
            for index in range(
                self.graph.nodes[here.target].first, self.graph.nodes[here.target].last
            ):
                arc = &self.graph.arcs[index]
                onward.target, onward.at, onward.end = arc.target, arc.start, arc.end
                for style in range(self.graph.styles):
                    onward.weights.of[style] = here.weights.of[style] * arc.weights.of[style]
                self.take(&onward)
        return 0

    cdef int branch(self, int number) except -1:
        """Queues a longer prefix for each letter that may come next."""
        cdef Prefix longer
        cdef size_t index, kept
        cdef double total
        longer.parent, longer.length = number, self.prefixes[number].length + 1
        while not self.under_way.empty():
            longer.letter = self.graph.letters[self.under_way[0].at]
            longer.first, total, kept = self.paths.size(), 0, 0
            for index in range(self.under_way.size()):
                if self.graph.letters[self.under_way[index].at] == longer.letter:
                    self.under_way[index].at += 1
                    self.paths.push_back(self.under_way[index])
                    total += self.bound(&self.under_way[index])
                else:
                    self.under_way[kept] = self.under_way[index]
                    kept += 1
            self.under_way.resize(kept)
            longer.last = self.paths.size()
            if total:
                self.queue.push(pair[double, int](total, self.prefixes.size()))
                self.prefixes.push_back(longer)
        return 0
