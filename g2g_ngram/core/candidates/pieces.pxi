# New words from known pieces: a prefix before a word, and an ending after a stem.
# Part of walk.pyx, whose recursion must stay in one module.

from libc.stdint cimport uint32_t

from ..schema cimport (
    ENDING_AFFIX, JOIN_PIECES, LEANS, MAX_AFFIX, MIN_STEM, NO_LETTER, PREFIX_AFFIX, Form,
)
from ..tables.model cimport Model, form_at, is_name
from ..tables.trie cimport Arc, Trie, follow, next_arc, root, target
from .candidate cimport MAX_WALKED, Expansion, Path
from .forms cimport form_by_ending


cdef void begin_piece(
    Walk* walk, Stage stage, uint32_t node, int at, float cost, int piece_cost
) noexcept nogil:
    """Walks on from `node` of the next piece's trie. `piece_cost` is that of the one before."""
    cdef Path* path = &walk.path
    cdef Trie trie = walk.trie
    cdef Stage earlier = walk.stage
    cdef int stem_start = walk.stem_start
    walk.trie = walk.model.lexicons[0].trie if stage == IN_STEM else walk.model.affixes
    walk.stage, walk.stem_start = stage, path.length
    path.piece_cost += piece_cost
    take(walk, JOIN_PIECES, 0, NO_LETTER, node, at, cost)
    path.piece_cost -= piece_cost
    walk.trie, walk.stage, walk.stem_start = trie, earlier, stem_start


cdef void end_stem(Walk* walk, const Arc* arc, int at, float cost) noexcept nogil:
    """A stem is a start that several words share. It is as likely as the likeliest of them."""
    cdef const Arc* endings = follow(&walk.model.affixes, root(&walk.model.affixes), ENDING_AFFIX)
    if endings and walk.path.length >= walk.stem_start + MIN_STEM and next_arc(&walk.trie, arc):
        cost += walk.word_weight * arc.bound
        begin_piece(walk, IN_ENDING, target(endings), at, cost, arc.bound)


cdef void end_piece(Walk* walk, const Arc* arc, int at, float cost) noexcept nogil:
    cdef const Model* model = walk.model
    cdef Path* path = &walk.path
    if walk.stage == IN_PREFIX:
        begin_piece(walk, IN_STEM, root(&model.lexicons[0].trie), at, cost, arc.bound)
        return
    if at < walk.expansion.length:
        return
    cdef const Form* form = form_at(model, 0, target(arc))
    if walk.stage == IN_ENDING:
        form = form_by_ending(model, &model.endings, path.letters, path.length)
    elif not walk.stem_start or path.length < walk.stem_start + MIN_STEM or (
        form.flags & LEANS or is_name(form)
    ):
        return
    # The word model will charge for the form again.
    path.piece_cost += arc.bound - form.cost
    path.has_own_marks = walk.stage == IN_STEM
    accept(walk, form, cost)
    path.piece_cost -= arc.bound - form.cost


cdef void build_words(Expansion* expansion, float margin) noexcept nogil:
    """Adds candidates that the lexicon lacks, but whose pieces it shows."""
    cdef const Model* model = expansion.model
    cdef const Arc* prefixes = follow(&model.affixes, root(&model.affixes), PREFIX_AFFIX)
    cdef Walk state
    cdef int at
    if not model.affixes.size:
        return
    begin_walk(&state, expansion, 0, 0, margin)
    state.stage, state.room = IN_STEM, MAX_WALKED + 3 * SPARE_ROOM
    for at in range(expansion.length):
        state.prospects[at].letters |= 1
        state.prospects[at].has_detour |= at + MAX_AFFIX >= expansion.length
    visit(&state, root(&state.trie), 0, 0)
    if prefixes:
        state.stage, state.trie = IN_PREFIX, model.affixes
        visit(&state, target(prefixes), 0, 0)
