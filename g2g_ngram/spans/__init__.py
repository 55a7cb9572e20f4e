"""The spans that are copied: their patterns, and the compiler that the build runs on them."""
