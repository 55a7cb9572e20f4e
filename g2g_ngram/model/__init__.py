"""The stored format: manifest, alphabet, rules, lexicon and language models."""
