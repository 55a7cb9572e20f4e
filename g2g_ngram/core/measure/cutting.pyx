"""Cuts words finer, with no Python work for those that are only letters and digits."""


def cut_words(list words not None, cut):
    """The words, with each that has another character replaced by the parts that `cut` gives."""
    cdef list parts = []
    cdef Py_UCS4 letter
    for word in words:
        for letter in <str?>word:
            if not letter.isalnum():
                parts.extend(cut(word))
                break
        else:
            parts.append(word)
    return parts
