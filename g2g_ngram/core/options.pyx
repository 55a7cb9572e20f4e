"""The options of a conversion as the engine takes them."""

# The fields of Options, and a function that gives the offsets of a text's protected spans.
KernelOptions = tuple
PLAIN = SENTENCES, False, False, None
