"""A loaded model's read-only arrays: characters, hash tables, the trie and n-grams."""
