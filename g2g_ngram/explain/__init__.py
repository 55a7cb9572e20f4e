"""Views of a result and of a model's rules, as plain records, terminal text and HTML."""
