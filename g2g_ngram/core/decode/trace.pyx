"""Reads a finished, traced search out as Python values. Nothing here decides anything."""

from functools import cache
from heapq import heappop, heappush

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport reverse
from libcpp.vector cimport vector

from ..candidates.candidate cimport MAX_WORDS, Candidate, Step
from ..schema cimport GIVEN_WORD, LEANS, MAX_ORDER, PART_COUNT, START_SYMBOL, TOKEN_PARTS, WORD_MASK
from ..text.tokens cimport ORNAMENT, PAUSE, QUESTION, STOP
from .confidence cimport agreement, confidence, language_of
from .lattice cimport Edge, is_dotted, is_word
from .search cimport Context, Link, Search
from .writer cimport Piece, Writer

cdef float NEVER = -1e29


@cache
def trace_records():
    """Imported late, as plain converting needs none of them."""
    from g2g_ngram.schema import trace

    return trace


cdef inline float score_through(Search search, const Link* link) noexcept:
    return search.hypotheses[link.source].score + link.score + search.ahead[link.target]


cdef vector[int] best_links(Search search) except *:
    """By edge, the link on the best path through it; -1 if no path to the end has the edge."""
    cdef vector[int] best = vector[int](search.lattice.edges.size(), -1)
    cdef const Link* link
    cdef int index
    for index in range(<int>search.links.size()):
        link = &search.links[index]
        if search.ahead[link.target] > NEVER and (
            best[link.edge] < 0
            or score_through(search, link) > score_through(search, &search.links[best[link.edge]])
        ):
            best[link.edge] = index
    return best


cdef int path_through(Search search, const Link* link, vector[int]& path) except -1:
    cdef int at = link.source
    path.assign(1, link.edge)
    while at:
        path.push_back(search.hypotheses[at].edge)
        at = search.hypotheses[at].previous
    reverse(path.begin(), path.end())
    return finish_path(search, link.target, path)


cdef int finish_path(Search search, int hypothesis, vector[int]& path) except -1:
    while search.next_links[hypothesis] >= 0:
        path.push_back(search.links[search.next_links[hypothesis]].edge)
        hypothesis = search.links[search.next_links[hypothesis]].target
    return 0


cdef str text_of(Writer writer, const vector[int]& path, Py_ssize_t start):
    writer.size = 0
    writer.write_path(path, start)
    return writer.text(0, writer.size)


cdef void edge_parts(Search search, const Edge* edge, float* parts) noexcept:
    cdef const Candidate* candidate = search.lattice.candidate_of(edge)
    memset(parts, 0, PART_COUNT * sizeof(float))
    if candidate:
        memcpy(parts, candidate.parts, TOKEN_PARTS * sizeof(float))
    search.lattice.score_edge(edge, parts)


cdef list history(Search search, int hypothesis):
    """The language model's words before a hypothesis, as far back as any model sees."""
    cdef const Edge* edge
    cdef int index
    cdef size_t length = MAX_ORDER - 1
    cdef list words = []
    while <size_t>len(words) < length:
        edge = &search.lattice.edges[max(search.hypotheses[hypothesis].edge, 0)]
        if not hypothesis or edge.kind in (STOP, QUESTION):
            words.append(START_SYMBOL)
            break
        for index in range(edge.candidate.word_count - 1, -1, -1):
            words.append(edge.candidate.symbols[index] & WORD_MASK)
        hypothesis = search.hypotheses[hypothesis].previous
    return words[:length][::-1]


cdef bint follows_dotted(Search search, int hypothesis) noexcept:
    cdef const Edge* edge
    while hypothesis:
        edge = &search.lattice.edges[search.hypotheses[hypothesis].edge]
        if edge.kind != PAUSE and edge.kind != ORNAMENT:
            return is_dotted(search.lattice, edge)
        hypothesis = search.hypotheses[hypothesis].previous
    return False


cdef object describe_candidate(Search search, Writer writer, const Link* link, records):
    cdef const Edge* edge = &search.lattice.edges[link.edge]
    cdef Context context = search.hypotheses[link.source].context
    cdef float parts[PART_COUNT]
    cdef uint32_t orders[MAX_WORDS]
    cdef const Step* step
    cdef int index, following = search.next_links[link.target]
    cdef size_t start = writer.size
    memset(orders, 0, sizeof(orders))
    edge_parts(search, edge, parts)
    search.score_link(&context, edge, parts, orders)
    writer.write_edge(
        edge,
        following >= 0
        and search.lattice.edges[search.links[following].edge].candidate.flags & LEANS,
        follows_dotted(search, link.source),
    )
    text = writer.text(start, writer.size)
    writer.size = start

    cdef const Candidate* candidate = search.lattice.candidate_of(edge)
    steps = []
    for index in range(candidate.path.step_count if candidate else 0):
        step = &candidate.path.steps[index]
        steps.append(records.TracedStep(
            step.operation, step.typed_length, step.standard_length, step.window, step.context
        ))
    return records.TracedCandidate(
        text,
        search.lattice.tokens[edge.token].start,
        search.lattice.tokens[edge.token + edge.span - 1].end,
        edge.candidate.source,
        edge.reason,
        search.posteriors[link.edge],
        link.score,
        score_through(search, link),
        parts,
        steps,
        candidate.path.last_window if steps else 0,
        (<const char*>candidate.path.letters)[:candidate.path.length] if candidate else b"",
        history(search, link.source),
        [
            (edge.candidate.symbols[index] & WORD_MASK, orders[index])
            for index in range(edge.candidate.word_count)
        ],
    )


cdef list describe_tokens(Search search, Writer writer, bint with_candidates):
    """The tokens of the best path, which `writer` has just written."""
    records = trace_records()
    cdef vector[int] links
    cdef const Edge* edge
    cdef Piece piece
    cdef size_t step
    cdef int index
    cdef list described = [], offered = []
    if with_candidates:
        links = best_links(search)
        offered = [{} for _ in range(search.lattice.tokens.size())]
        for index in range(<int>links.size()):
            if links[index] >= 0:
                offered[search.lattice.edges[index].token][index] = describe_candidate(
                    search, writer, &search.links[links[index]], records
                )
    for step in range(search.path.size() - 1):
        index = search.path[step]
        edge = &search.lattice.edges[index]
        piece = writer.pieces[step]
        described.append(tuple.__new__(records.TracedToken, (
            search.lattice.tokens[edge.token].start,
            search.lattice.tokens[edge.token + edge.span - 1].end,
            writer.text(piece.start, piece.end),
            confidence(search, step),
            <int>language_of(search, edge),
            piece.writing,
            edge.candidate.group if is_word(edge) else <int>GIVEN_WORD,
            agreement(search, step),
            [offered[edge.token].pop(index), *offered[edge.token].values()] if offered else (),
        )))
    return described


cdef list best_paths(Search search, Writer writer, Py_ssize_t start, int count):
    """The best (text, score) pairs with distinct texts.

    Every path is the best way to the end after its last detour, so each path taken from the heap
    adds the detours that branch off that way.
    """
    cdef vector[vector[int]] leaving = vector[vector[int]](search.hypotheses.size())
    cdef vector[int] path
    cdef const Link* link
    cdef int index, at, _
    cdef double loss
    for index in range(<int>search.links.size()):
        if search.ahead[search.links[index].target] > NEVER:
            leaving[search.links[index].source].push_back(index)
    best = search.hypotheses.back().score
    found = {text_of(writer, search.path, start): best}
    heap = [(0.0, ())]
    # Paths that differ only in what capitals hide give one text, so the tries are bounded.
    for _ in range(8 * count):
        if not heap or len(found) >= count:
            break
        loss, detours = heappop(heap)
        path.clear()
        at = taken = 0
        while search.next_links[at] >= 0:
            link = &search.links[search.next_links[at]]
            if taken == len(detours):
                for index in leaving[at]:
                    if index != search.next_links[at]:
                        heappush(heap, (
                            loss + search.ahead[at] - search.links[index].score
                            - search.ahead[search.links[index].target],
                            (*detours, index),
                        ))
            elif search.links[<int>detours[taken]].source == at:
                link = &search.links[<int>detours[taken]]
                taken += 1
            path.push_back(link.edge)
            at = link.target
        found.setdefault(text_of(writer, path, start), best - max(loss, 0))
    return list(found.items())


cdef list variations(Search search, Writer writer, Py_ssize_t start):
    """For each token with a choice, the best path through each of its candidates.

    Gives (texts, parts) for a token: the whole segment's, with PART_COUNT floats a path.
    """
    cdef vector[int] links = best_links(search), path
    cdef vector[float] fixed = vector[float](links.size() * PART_COUNT)
    cdef float parts[PART_COUNT]
    cdef const Edge* edge
    cdef Context context
    cdef int index, step, part
    cdef list groups = [[] for _ in range(search.lattice.tokens.size())]
    for index in range(<int>links.size()):
        if links[index] >= 0:
            edge = &search.lattice.edges[index]
            edge_parts(search, edge, &fixed[index * PART_COUNT])
            for step in range(edge.span):
                groups[edge.token + step].append(index)
    found = []
    for group in groups:
        if len(group) < 2:
            continue
        texts, rows = [], []
        for index in group:
            path_through(search, &search.links[links[index]], path)
            context = search.hypotheses[0].context
            memset(parts, 0, sizeof(parts))
            for step in path:
                for part in range(PART_COUNT):
                    parts[part] += fixed[step * PART_COUNT + part]
                search.score_link(&context, &search.lattice.edges[step], parts, NULL)
            texts.append(text_of(writer, path, start))
            rows.append((<char*>parts)[:sizeof(parts)])
        found.append((texts, b"".join(rows)))
    return found
