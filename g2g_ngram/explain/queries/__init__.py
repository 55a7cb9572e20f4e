"""Questions about a model or a text. Each answer is a plain record."""
