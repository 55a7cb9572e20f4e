"""A recipe, and the files that it names."""
