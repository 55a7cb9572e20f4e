"""Text in, a result with source offsets out."""
