"""How a language is spelt, as data: the `[orthography]` table of a recipe."""
