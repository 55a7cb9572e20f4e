"""The kernels' one door: text in, text or a trace out. Threads may share an Engine."""

from itertools import pairwise

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libcpp.vector cimport vector

from .candidates.cache cimport Cache
from .candidates.forms cimport find_form
from .decode.ahead cimport expand_ahead
from .decode.json_lines cimport write_json_line, write_json_tokens
from .decode.lattice cimport Options
from .decode.search cimport Search
from .decode.trace cimport best_paths, describe_tokens, variations
from .decode.writer cimport Writer
from .schema cimport Form
from .tables.model cimport ModelTables
from .tables.script cimport Text
from .text.tokens cimport Cursor, at_line_end, pass_line_end

from g2g_ngram.schema.options import PLAIN

cdef enum:
    # Characters between looks at Ctrl-C and at the cache's room.
    BATCH = 1 << 17
    # A text of this many characters has its new words expanded ahead, as many as the cache suits.
    LEAST_AHEAD = 1 << 14
    AHEAD_PER_SLOT = 2
    # A worker that has written more than this is not kept, to give its memory back.
    KEPT_BUFFER = 1 << 21


@cython.final
cdef class Worker:
    """The memory that one thread needs to convert a text."""

    cdef Search search
    cdef Writer writer
    cdef Writer json
    cdef Writer json_tokens
    cdef Cursor cursor
    cdef Py_ssize_t line_start
    cdef Py_ssize_t segment_start
    cdef Py_ssize_t expanded_to
    cdef bint has_spilt  # the first tokens of a long line are no longer in `json_tokens`
    cdef Py_ssize_t spill_place  # where in `json` they belong, once that line has ended

    def __cinit__(self, ModelTables tables):
        self.search = Search()
        self.search.lattice.bind(&tables.model)
        self.writer = Writer()
        self.writer.lattice = self.search.lattice
        self.cursor = Cursor()
        self.json = Writer()
        self.json_tokens = Writer()

    cdef int begin(self, str text, options) except -1:
        cdef Options* asked = &self.search.lattice.options
        asked.capitals = options.capitals
        asked.keep_punctuation = options.keep_punctuation
        asked.keep_abbreviations = options.keep_abbreviations
        asked.restore_accents = options.restore_accents
        protect = options.protected_spans
        self.cursor.open(text, protect(text) if protect else ())
        self.line_start = self.expanded_to = self.has_spilt = 0
        self.search.lattice.expanded[0] = -1
        self.writer.size = self.json.size = self.json_tokens.size = 0
        return 0

    cdef int convert_segment(self, bint traced) except -1 nogil:
        self.segment_start = self.cursor.at
        self.search.lattice.build(self.cursor)
        self.search.run(traced)
        return self.writer.write_path(self.search.path, self.segment_start)

    cdef int convert_batch(self, bint as_json) except -1 nogil:
        cdef Py_ssize_t stop = min(self.cursor.stop, self.cursor.at + BATCH), line_end, place
        cdef Py_ssize_t left = self.cursor.source.length - self.cursor.at
        if self.cursor.at >= self.expanded_to and left >= LEAST_AHEAD:
            self.expanded_to = self.cursor.at + min(
                left, AHEAD_PER_SLOT << self.search.lattice.cache.slot_bits
            )
            expand_ahead(self.search.lattice, self.cursor.text, self.cursor.at, self.expanded_to)
        while self.cursor.at < stop:
            self.convert_segment(as_json)
            if as_json:
                write_json_tokens(
                    self.json_tokens, self.search, self.writer, self.line_start, self.has_spilt
                )
            if at_line_end(self.cursor):
                line_end = self.cursor.at
                pass_line_end(self.cursor)
                self.line_start = self.cursor.at
                if as_json:
                    place = write_json_line(self.json, self.writer, self.json_tokens)
                    if self.has_spilt:
                        self.has_spilt, self.spill_place = False, place
                else:
                    self.writer.copy(self.cursor.text + line_end, self.cursor.at - line_end)
        return 0


@cython.final
cdef class Engine:
    cdef ModelTables tables
    cdef Cache cache
    cdef list idle

    def __cinit__(self, ModelTables tables not None):
        self.tables = tables
        self.cache = Cache(self.tables.model.settings.cache)
        self.idle = []

    cdef Worker hire(self, str text, options):
        cdef Worker worker = self.idle.pop() if self.idle else Worker(self.tables)
        worker.begin(text, options)
        return worker

    cdef int refresh(self, Worker worker) except -1:
        if self.cache.is_full():
            self.cache = Cache(self.tables.model.settings.cache)
        worker.search.lattice.cache = self.cache
        return PyErr_CheckSignals()

    cdef int dismiss(self, Worker worker) except -1:
        worker.cursor.source = None
        worker.search.lattice.cache = None
        if worker.writer.buffer.size() + worker.json.buffer.size() <= KEPT_BUFFER:
            self.idle.append(worker)
        return 0

    def convert(self, str text, options=PLAIN):
        """Converts any number of lines."""
        cdef Worker worker = self.hire(text, options)
        while worker.cursor.at < worker.cursor.stop:
            self.refresh(worker)
            with nogil:
                worker.convert_batch(False)
        output = worker.writer.text(0, worker.writer.size)
        self.dismiss(worker)
        return output

    def json_pieces(self, str text, options=PLAIN):
        """A line of JSON for each line, in pieces. A long line's tokens are held as UTF-8."""
        cdef Worker worker = self.hire(text, options)
        cdef Writer json = worker.json, tokens = worker.json_tokens
        pieces, spilt, ends = [], bytearray(), [0]
        while worker.cursor.at < worker.cursor.stop:
            self.refresh(worker)
            worker.spill_place = json.size = 0
            with nogil:
                worker.convert_batch(True)
            if worker.spill_place:
                pieces.append(json.text(0, worker.spill_place))
                pieces += [memoryview(spilt)[start:end] for start, end in pairwise(ends)]
                spilt, ends = bytearray(), [0]
            pieces.append(json.text(worker.spill_place, json.size))
            if tokens.size > BATCH:
                spilt += tokens.text(0, tokens.size).encode()
                ends.append(len(spilt))
                tokens.size, worker.has_spilt = 0, True
        self.dismiss(worker)
        return pieces

    def convert_each(self, list items, options=PLAIN):
        """Converts the strings among `items` in one crossing, and passes the rest through."""
        texts = [item for item in items if isinstance(item, str)]
        cdef Worker worker = self.hire("\n".join(texts), options)
        cdef vector[Py_ssize_t] lengths = [len(text) for text in texts]
        cdef vector[size_t] ends = vector[size_t](1, 0)
        cdef Cursor cursor = worker.cursor
        cdef Py_ssize_t pause
        cdef size_t done = 0
        cursor.stop = lengths[0] if texts else 0
        while done < lengths.size():
            self.refresh(worker)
            pause = cursor.at + BATCH
            with nogil:
                while done < lengths.size() and cursor.at < pause:
                    worker.convert_batch(False)
                    if cursor.at >= cursor.stop:
                        ends.push_back(worker.writer.size)
                        done += 1
                        if done < lengths.size():
                            cursor.first = cursor.at = cursor.stop + 1
                            cursor.stop = cursor.at + lengths[done]
                            cursor.at_sentence_start = True
        outputs = list(items)
        done = 0
        for place, item in enumerate(items):
            if isinstance(item, str):
                outputs[place] = worker.writer.text(ends[done], ends[done + 1])
                done += 1
        self.dismiss(worker)
        return outputs

    def segments(self, str line, options, view):
        """Traces one line, and gives what `view(segment)` makes of each segment of it."""
        cdef Worker worker = self.hire(line, options)
        cdef Segment segment = Segment()
        segment.worker = worker
        seen = []
        try:
            while not seen or not at_line_end(worker.cursor):
                self.refresh(worker)
                worker.writer.size = 0
                with nogil:
                    worker.convert_segment(True)
                segment.output = worker.writer.text(0, worker.writer.size)
                seen.append(view(segment))
        finally:
            segment.worker = None
        self.dismiss(worker)
        return seen

    def form_of(self, str word):
        """The stored form of a written word, or of its ending if the lexicon lacks it."""
        cdef Text text = Text(word)
        cdef const Form* form = find_form(
            &self.tables.model, text.characters, min(text.length, 255)
        )
        return (<const char*>form)[:sizeof(Form)]


@cython.final
cdef class Segment:
    """One traced search. It is valid only while Engine.segments shows it, for one question."""

    cdef Worker worker
    cdef readonly str output

    cdef Worker current(self):
        if self.worker is None:
            raise RuntimeError("this segment's search is over")
        return self.worker

    def styles(self):
        cdef Search search = self.current().search
        return [search.lattice.styles[style] for style in range(search.lattice.model.styles)]

    def tokens(self, bint with_candidates):
        cdef Worker worker = self.current()
        return describe_tokens(worker.search, worker.writer, with_candidates)

    def best(self, int count):
        cdef Worker worker = self.current()
        return best_paths(worker.search, worker.writer, worker.segment_start, count)

    def variations(self):
        cdef Worker worker = self.current()
        return variations(worker.search, worker.writer, worker.segment_start)
