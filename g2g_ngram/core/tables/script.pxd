# What the kernels know about characters.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from ..schema cimport OUTSIDE
from .arrays cimport Letter
from .hash_table cimport Table

ctypedef uint32_t Char

cdef struct Script:
    const uint16_t* characters
    size_t size
    Table compounds  # hashes of words with punctuation inside
    Table listed  # the user's words and phrases, by hash_text and hash_exact
    Char dead_keys[2]  # typed before a letter, for its first and its second mark
    Char question_key  # a letter's key that has the question mark, on the layout with those
    bint drops_vowels  # an apostrophe at a word's start may stand for a vowel


cdef class ScriptTables:
    cdef Script script
    cdef object arrays


cdef inline uint32_t describe(const Script* script, Char character) noexcept nogil:
    return script.characters[character] if character < script.size else OUTSIDE << 8


cdef inline int role(const Script* script, Char character) noexcept nogil:
    return describe(script, character) & 7


cdef inline Letter code(const Script* script, Char character) noexcept nogil:
    return describe(script, character) >> 8


cdef inline bint in_word(const Script* script, Char character) noexcept nogil:
    return describe(script, character) & 6 == 2


cdef inline bint inside_word(const Script* script, const Char* place) noexcept nogil:
    return in_word(script, place[0]) and in_word(script, (place - 1)[0])


cdef inline int key_mark(const Script* script, Char character) noexcept nogil:
    if not character:
        return 0
    return (character == script.dead_keys[0]) | (character == script.dead_keys[1]) << 1


cdef inline uint64_t hash_on(uint64_t key, Letter letter, Char character) noexcept nogil:
    key = (key + 1 + (character << 8 if letter == OUTSIDE else letter)) * 0x9E3779B97F4A7C15ULL
    return key ^ (key >> 29)


cdef inline uint64_t hash_text(
    const Script* script, const Char* text, Py_ssize_t length
) noexcept nogil:
    """Equal for texts that differ only in case."""
    cdef uint64_t key = 0
    cdef Py_ssize_t at
    for at in range(length):
        key = hash_on(key, code(script, text[at]), text[at])
    return key


cdef inline uint64_t hash_exact(uint64_t key, Char character) noexcept nogil:
    """For a phrase, in which case counts."""
    return hash_on(key, OUTSIDE, character)


cdef class Text:
    cdef Char* characters
    cdef Py_ssize_t length
