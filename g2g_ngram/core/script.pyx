"""The character tables, and the keys under which the kernels look words up."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy

from .arrays cimport items
from .table cimport open_table


cdef class Text:
    """A string as code points that can be read without the GIL, with a NUL after the last."""

    def __cinit__(self, str text not None):
        self.characters = <Char*>PyUnicode_AsUCS4Copy(text)
        self.length = len(text)

    def __dealloc__(self):
        PyMem_Free(self.characters)


cdef class ScriptTables:
    def __cinit__(self, characters, compounds=b"", extensions=b""):
        self.arrays = characters, compounds, extensions
        self.script.characters = <const uint16_t*>items(
            characters, sizeof(uint16_t), &self.script.size
        )
        open_table(&self.script.compounds, compounds)
        open_table(&self.script.extensions, extensions)

    def word_key(self, str word):
        cdef Text text = Text(word)
        return hash_text(&self.script, text.characters, text.length)


def key_of_extension(str extension):
    cdef Text text = Text(extension)
    return extension_key(text.characters, text.length)
