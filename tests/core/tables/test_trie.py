"""The packed trie, read back by the layout in trie.pxd, against the list that it was built from."""

import struct

from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.tables.trie import build_trie, trie_words

KEYS = st.lists(st.integers(4, 7), min_size=1, max_size=5).map(bytes)
WORDS = st.lists(st.tuples(KEYS, st.integers(0, 3), st.integers(0, 255)), min_size=1).map(sorted)


def packed(words):
    return list(struct.iter_unpack("<IB", build_trie(*map(list, zip(*words, strict=True)))))


def words_under(arcs, node, prefix=b""):
    found, bounds = [], []
    for link, bound in arcs[node:]:
        letter, target = link & 0xFF, link >> 9
        if letter:
            beyond = words_under(arcs, target, prefix + bytes([letter]))
            assert bound == min(cost for _, _, cost in beyond)
        else:
            beyond = [(prefix, target, bound)]
        found += beyond
        bounds.append(bound)
        if link & 0x100:
            break
    assert bounds == sorted(bounds)
    return found


@given(WORDS)
def test_it_holds_exactly_its_words_with_the_likeliest_first(words):
    arcs = packed(words)
    assert sorted(words_under(arcs, arcs[0][0] >> 9)) == words


def test_equal_endings_are_stored_once():
    one, two = (b"aending", 0, 9), (b"bending", 0, 9)
    assert len(packed([one, two])) == len(packed([one])) + 1


def test_no_words_take_no_room():
    assert build_trie([], [], []) == b""


@given(WORDS)
def test_the_words_are_listed_again_in_the_order_of_their_keys(words):
    keys, forms, costs = map(list, zip(*words, strict=True))
    listed_keys, listed_forms = trie_words(build_trie(keys, forms, costs))
    assert listed_keys == keys
    assert sorted(zip(listed_keys, listed_forms, strict=True)) == [word[:2] for word in words]
