"""The character tables, and the keys under which the kernels look words up."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.stdint cimport uint16_t, uint64_t

from ..schema cimport BLANK, SPACE, SYMBOL
from .arrays cimport items
from .hash_table cimport open_table


cdef class Text:
    """A string as code points that can be read without the GIL, with a NUL after the last."""

    def __cinit__(self, str text not None):
        self.characters = <Char*>PyUnicode_AsUCS4Copy(text)
        self.length = len(text)

    def __dealloc__(self):
        PyMem_Free(self.characters)


cdef int check_characters(const Script* script) except -1:
    """The tokenizer stops at these, and the cache tells joined tokens from words by the space."""
    cdef size_t character, spaces = 0
    for character in range(script.size):
        spaces += script.characters[character] >> 8 == SPACE
    if not (
        spaces == 1 and code(script, c" ") == SPACE and role(script, 0) == SYMBOL
        and role(script, c" ") == role(script, c"\n") == role(script, c"\r") == BLANK
    ):
        raise ValueError("the table of characters has no proper blanks")
    return 0


cdef class ScriptTables:
    def __cinit__(self, characters, compounds=b"", listed=b"", bint drops_vowels=False):
        self.script.drops_vowels = drops_vowels
        self.arrays = characters, compounds, listed
        self.script.characters = <const uint16_t*>items(
            characters, sizeof(uint16_t), &self.script.size
        )
        check_characters(&self.script)
        open_table(&self.script.compounds, compounds)
        open_table(&self.script.listed, listed)

    def word_key(self, str word):
        cdef Text text = Text(word)
        return hash_text(&self.script, text.characters, text.length)

    def phrase_keys(self, str phrase):
        """The key of each start of `phrase` at which the tokenizer looks it up, the whole last."""
        cdef Text text = Text(phrase)
        cdef uint64_t key = 0
        cdef Py_ssize_t at
        keys = []
        for at in range(text.length):
            key = hash_exact(key, text.characters[at])
            if not inside_word(&self.script, text.characters + at + 1):
                keys.append(key)
        return keys
