"""Text into tokens, with the spans that are copied."""
