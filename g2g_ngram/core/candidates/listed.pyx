"""Compiles the user's words into a second lexicon."""

from libc.stdint cimport uint32_t
from libcpp.algorithm cimport sort
from libcpp.string cimport string
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from ..schema cimport (
    ACRONYM, CAPITAL_MASK, EVEN_CAPITAL, HOST, LOWER, MAX_TYPED, OUTSIDE, UPPER, Form,
)
from ..tables.arrays cimport Letter
from ..tables.model cimport Model, ModelTables
from ..tables.script cimport Char, Script, Text, code, describe
from .forms cimport find_form

from ..tables.trie import build_trie


cdef int case_flags(const Script* script, const Char* word, int length) noexcept nogil:
    cdef uint32_t traits = 0
    cdef int at
    for at in range(length):
        traits |= describe(script, word[at])
    if length > 1 and traits & UPPER and not traits & LOWER:
        return ACRONYM | CAPITAL_MASK
    return EVEN_CAPITAL + (2 if describe(script, word[0]) & UPPER else -2)


cdef Form listed_form(const Model* model, const Char* word, int length, string* key) noexcept nogil:
    """The word takes its place in the language models from the stored word, or from its ending."""
    cdef Form form = find_form(model, word, length)[0]
    cdef uint32_t marks = 0
    cdef Letter letter, folded
    cdef int at
    for at in range(length):
        letter = code(&model.script, word[at])
        folded = model.letters[letter].folded
        key.push_back(folded or OUTSIDE)
        if model.letters[folded].marked[1]:
            marks = marks << 2 | model.mark_of[letter]
    form.flags = form.flags & HOST * (marks == form.marks) | case_flags(&model.script, word, length)
    form.marks, form.rarity = marks, 0
    return form


def compile_lexicon(ModelTables tables, words):
    """The trie and the forms of `words`, which are in their usual case."""
    cdef Text text = Text("".join([word + "\n" for word in words]))
    cdef vector[pair[string, uint32_t]] keys
    cdef vector[Form] forms
    cdef Py_ssize_t start = 0, end
    cdef size_t index
    for end in range(text.length):
        if text.characters[end] == c"\n":
            keys.push_back(pair[string, uint32_t](string(), forms.size()))
            forms.push_back(listed_form(
                &tables.model, text.characters + start, min(end - start, MAX_TYPED),
                &keys.back().first,
            ))
            start = end + 1
    sort(keys.begin(), keys.end())
    trie = build_trie(
        [keys[index].first for index in range(keys.size())],
        [keys[index].second for index in range(keys.size())],
        [forms[keys[index].second].cost for index in range(keys.size())],
        shares=False,
    )
    return trie, (<char*>forms.data())[:forms.size() * sizeof(Form)]
