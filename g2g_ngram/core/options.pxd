# What the caller asks of one conversion. convert/options.py describes each.

cpdef enum Capitals:
    SENTENCES
    NAMES
    TYPED

cdef struct Options:
    int capitals
    bint keep_punctuation
    bint keep_abbreviations
