"""N-gram models, for words, classes and letters."""
