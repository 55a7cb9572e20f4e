"""Counts the n-grams that an output shares with its references, as BLEU and chrF need."""

from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from ..tables.hash_table cimport scramble

# An n-gram's key is the slot of its first n - 1 symbols, plus 1, << 32 | its last symbol.
cdef struct Slot:
    uint64_t key
    int times  # in the output
    int here  # in the reference being read
    int shared

cdef uint32_t UNSEEN = 0xFFFFFFFFU


cdef int read_symbols(sequence, dict numbers, vector[uint32_t]& symbols) except -1:
    cdef Py_UCS4 letter
    symbols.reserve(len(sequence))
    if isinstance(sequence, str):
        for letter in <str>sequence:
            symbols.push_back(letter)
    else:
        for word in sequence:
            symbols.push_back(numbers.setdefault(word, len(numbers)))
    return 0


cdef size_t drop_shared_ends(vector[vector[uint32_t]]& texts, size_t kept) noexcept:
    """Cuts off what all texts begin or end with, but for `kept` symbols on each side.

    Each symbol that is cut takes one shared n-gram of every order with it. Gives their number.
    """
    cdef size_t shortest = texts[0].size(), head, tail, at, index
    for index in range(texts.size()):
        shortest = min(shortest, texts[index].size())
    head = shortest
    for index in range(1, texts.size()):
        at = 0
        while at < head and texts[index][at] == texts[0][at]:
            at += 1
        head = at
    tail = shortest - head
    for index in range(1, texts.size()):
        at = 0
        while at < tail and (
            texts[index][texts[index].size() - 1 - at] == texts[0][texts[0].size() - 1 - at]
        ):
            at += 1
        tail = at
    head, tail = head - min(head, kept), tail - min(tail, kept)
    for index in range(texts.size()):
        texts[index].erase(texts[index].end() - tail, texts[index].end())
        texts[index].erase(texts[index].begin(), texts[index].begin() + head)
    return head + tail


cdef inline Slot* slot_of(vector[Slot]& slots, uint64_t key) noexcept:
    cdef size_t mask = slots.size() - 1, at = scramble(key) & mask
    while slots[at].key and slots[at].key != key:
        at = (at + 1) & mask
    return &slots[at]


def shared_ngrams(output, references, size_t orders):
    """For each n from 1 to `orders`, how many of the output's n-grams a reference has.

    Each counts at most as often as one reference has it. A text is a str, or a list of words.
    """
    cdef vector[vector[uint32_t]] texts = vector[vector[uint32_t]](1 + len(references)), begun
    cdef vector[Slot] slots
    cdef Slot* slot
    cdef size_t index, order, at, size = 8, total
    cdef uint64_t key
    cdef dict numbers = {}
    if output in references:
        return [len(output) - min(<Py_ssize_t>order, len(output)) for order in range(orders)]
    for index, text in enumerate([output, *references]):
        read_symbols(text, numbers, texts[index])
    cdef size_t dropped = drop_shared_ends(texts, orders - 1)
    while size < 2 * texts[0].size():
        size *= 2
    begun.resize(texts.size())
    for index in range(texts.size()):
        begun[index].assign(texts[index].size(), 0)
    counts = []
    for order in range(orders):
        slots.assign(size, Slot(0, 0, 0, 0))
        total = dropped
        for index in range(texts.size()):
            for at in range(size if index > 1 else 0):
                slots[at].here = 0
            for at in range(texts[index].size() - min(order, texts[index].size())):
                if begun[index][at] == UNSEEN:
                    continue
                key = <uint64_t>(begun[index][at] + 1) << 32 | texts[index][at + order]
                slot = slot_of(slots, key)
                if not index:
                    slot.key = key
                    slot.times += 1
                elif slot.key:
                    slot.here += 1
                    if slot.shared < slot.here <= slot.times:
                        slot.shared += 1
                        total += 1
                begun[index][at] = slot - slots.data() if slot.key else UNSEEN
        counts.append(total)
    return counts
